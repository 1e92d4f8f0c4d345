"""No edit loses what is in a file: changes made elsewhere, encodings, links and broken files."""

import os

import pytest

from heartstrings.bridge.variant import decode, encode
from heartstrings.errors import HeartstringsError
from tests.editor.game import CAST, ROOT, Game


def test_a_change_elsewhere_to_the_same_key_is_never_overwritten(game):
    seen = game.service.overview()["revision"]
    theirs = ROOT.replace('"Mira"', '"Myra"')
    game.root.write_bytes(theirs.encode())
    with pytest.raises(HeartstringsError, match="another editor"):
        game.edit("set", "characters.mira.name", "Mine", seen)
    game.edit("set", "characters.mira.home", "mill", seen)
    assert game.texts()[0] == theirs + 'home = "mill"\n'


def test_undo_keeps_a_later_change_elsewhere_or_else_refuses(game):
    patches = game.edit("set", "characters.mira.name", "Mi")
    game.root.write_bytes(f"# Mine.\n{game.texts()[0]}[flags]\nx = 1\n".encode())
    game.service.patch(patches, True)
    assert game.texts()[0] == f"# Mine.\n{ROOT}[flags]\nx = 1\n"
    game.root.write_bytes(ROOT.replace('"Mira"', '"Myra"').encode())
    with pytest.raises(HeartstringsError, match="cannot be redone"):
        game.service.patch(patches, False)
    assert "Myra" in game.texts()[0]


def test_a_bom_and_crlf_outlive_an_edit_and_its_undo(tmp_path):
    saved = "\ufeff[characters.mira]\r\n"
    game = Game(tmp_path, saved)
    patches = game.edit("set", "characters.mira.name", "Mira")
    assert game.texts()[0] == saved + 'name = "Mira"\r\n'
    game.service.patch(decode(encode(patches)), True)
    assert game.texts()[0] == saved


def test_if_one_file_is_read_only_no_file_changes(game):
    game.root.chmod(0o444)
    with pytest.raises(HeartstringsError, match="read-only"):
        game.edit("rename", "characters.tom", "thomas")
    assert game.texts() == (ROOT, CAST)


@pytest.mark.skipif(os.name == "nt", reason="Links need a privilege on Windows.")
def test_a_linked_file_stays_a_link(game, tmp_path):
    game.cast.symlink_to(game.cast.rename(tmp_path / "shared.toml"))
    game.edit("set", "characters.tom.name", "Tim")
    assert game.cast.is_symlink() and "Tim" in (tmp_path / "shared.toml").read_text()


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        (b"[characters.mira]\nname = Mira\n", "not valid TOML", 2),
        (b'\n\nname = "Ren\xe9e"\n', "not UTF-8", 3),
        (b'\nextends = "gone.toml"\n', "cannot read", 2),
    ],
)
def test_a_broken_file_is_explained_and_left_alone(tmp_path, text, cause, line):
    game = Game(tmp_path, text)
    [note] = game.service.overview()["notes"]
    assert cause in note.message and note.line == line
    with pytest.raises(HeartstringsError, match=cause):
        game.edit("add", "characters.ana")
    assert game.root.read_bytes() == text


def test_creating_rules_never_replaces_a_file(game):
    with pytest.raises(HeartstringsError, match="cannot be created"):
        game.service.create("res://rules.toml", "classic")
    assert game.texts() == (ROOT, CAST)
