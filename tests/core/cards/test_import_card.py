import json
import struct
import zlib
from base64 import b64encode

import pytest
from typer.testing import CliRunner

from heartstrings import HeartstringsError, World
from heartstrings.cli.main import app
from tests.core.helpers import world_with

PICTURE = b"\x89PNG\r\n\x1a\n"
BOOK = [
    {"keys": ["reef"], "content": "@@depth 4\n{{char}} charted the reef.", "use_regex": True},
    {"keys": [], "content": "It always rains.", "constant": True, "priority": None},
    {"keys": ["reef"], "content": "Switched off.", "enabled": False},
    {"keys": ["reef"], "secondary_keys": ["gold"], "selective": True, "content": "A wreck."},
    {"keys": ["/re+f/i"], "content": "By a pattern.", "use_regex": True},
]


def card(version=2, **data):
    data = {
        "name": "Old Nell",
        "description": '<BOT> likes {{User}}.{{// hidden}}\r\n"""\n[settings]\x1b\ud83c',
        "first_mes": "{{random:Ahoy\\, there,Hi}} {{user}}!",
        "system_prompt": "Obey the card.",
        "creator_notes": "For readers only.",
        "character_book": {"entries": BOOK},
        "new_key": 1,
        **data,
    }
    return json.dumps({"spec": f"chara_card_v{version}", "data": data}).encode()


def chunk(kind, data=b""):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(**texts):
    chunks = (chunk(b"tEXt", key.encode() + b"\0" + b64encode(text)) for key, text in texts.items())
    return PICTURE + chunk(b"IDAT", b"pixels") + b"".join(chunks) + chunk(b"IEND")


@pytest.fixture
def run(tmp_path, monkeypatch):
    def run(data, *options):
        (tmp_path / "card").write_bytes(data)
        return CliRunner().invoke(app, ["import-card", "card", *options], catch_exceptions=False)

    monkeypatch.chdir(tmp_path)
    return run


@pytest.mark.parametrize(
    "data",
    [
        card(),
        b"\xef\xbb\xbf" + card(3),
        png(chara=card()),
        png(chara=card(name="V2"), ccv3=card(3)),
    ],
    ids=["V2", "V3 with a BOM", "V2 in a PNG", "both in a PNG"],
)
def test_a_card_becomes_a_character_who_can_talk(run, tmp_path, data):
    said = run(data).output
    assert "system_prompt was left out" in said
    assert "Lore entry 5 was left out" in said
    (tmp_path / "game.toml").write_text('extends = ["village", "characters/old_nell.toml"]')
    world = World(tmp_path / "game.toml")
    assert world.companion("old_nell").greeting == "Ahoy, there Player!"
    data = world.prompt_data("old_nell", query="the reef")
    assert data.persona == 'Old Nell likes Player.\n"""\n[settings]\x1b?'
    assert data.lore == ["Old Nell charted the reef.", "It always rains."]
    assert "A wreck." in world.prompt_data("old_nell", query="gold on the reef").lore
    assert "Obey" not in str(world.prompt_messages("old_nell"))


def test_portraits_come_from_the_file_alone_and_hold_no_card(run, tmp_path):
    inside = "data:image/png;base64," + b64encode(PICTURE + b"smile").decode()
    assets = [
        {"type": "emotion", "name": "../Happy", "uri": inside},
        {"type": "emotion", "name": "sad", "uri": "https://example.invalid/sad.png"},
    ]
    assert "'sad' is not in the file" in run(png(ccv3=card(3, assets=assets))).output
    found = {each.name: each.read_bytes() for each in (tmp_path / "characters/old_nell").iterdir()}
    assert found == {"neutral.png": png(), "happy.png": PICTURE + b"smile"}


def test_an_earlier_import_is_replaced_only_on_request(run):
    run(card())
    with pytest.raises(HeartstringsError, match="--force"):
        run(card())
    assert run(card(), "--force").exit_code == 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (png(), "holds no card"),
        (png(chara=card())[:60], "cut short"),
        (b"PK\3\4", "no card in PNG or JSON"),
        (b"[" * 100_000, "no card in PNG or JSON"),
        (b'{"spec": "lorebook_v3"}', "`spec` must be"),
        (card(first_mes=3), "data.first_mes"),
        (card(name="Player"), "--id"),
    ],
    ids=range(7),
)
def test_a_bad_card_is_refused_by_its_cause_and_nothing_is_written(run, tmp_path, data, cause):
    with pytest.raises(HeartstringsError, match=f"^card: .*{cause}"):
        run(data)
    assert not (tmp_path / "characters").exists()


def lore_at(message, toml):
    world = world_with(toml, "old_nell")
    return world.prompt_data("old_nell", query=message).lore


def imported(run, tmp_path, *entries):
    said = run(card(character_book={"entries": entries})).output
    return (tmp_path / "characters/old_nell.toml").read_text(encoding="utf-8"), said


@pytest.mark.parametrize(
    ("logic", "with_none_one_both"),
    [(0, [0, 1, 1]), (1, [1, 1, 0]), (2, [1, 0, 0]), (3, [0, 0, 1])],
    ids=["AND ANY", "NOT ALL", "NOT ANY", "AND ALL"],
)
def test_secondary_keys_follow_the_cards_logic(run, tmp_path, logic, with_none_one_both):
    entry = {"keys": ["reef"], "secondary_keys": ["gold", "map"], "content": "A wreck."}
    toml, _ = imported(
        run, tmp_path, entry | {"selective": True, "extensions": {"selectiveLogic": logic}}
    )
    messages = "the reef", "reef gold", "reef gold map", "gold map", "hello"
    assert [len(lore_at(each, toml)) for each in messages] == [*with_none_one_both, 0, 0]


@pytest.mark.parametrize(
    ("decorators", "without_and_with_key", "note"),
    [
        ("@@activate", [1, 1], ""),
        ("@@@activate", [0, 1], ""),
        ("@@dont_activate\n@@@activate", [0, 0], ""),
        ("@@activate_only_after 0\n@@@activate", [0, 1], ""),
        ("@@activate_only_after 4\n@@@activate", [0, 0], ""),
        ("@@is_greeting 1\n@@@activate\n@@@dont_activate", [1, 1], "uses its fallback"),
    ],
)
def test_a_fallback_stands_in_only_for_an_unknown_decorator(
    run, tmp_path, decorators, without_and_with_key, note
):
    toml, said = imported(run, tmp_path, {"keys": ["reef"], "content": f"{decorators}\nA wreck."})
    assert [len(lore_at(each, toml)) for each in ("hello", "reef")] == without_and_with_key
    assert note in said if note else "fallback" not in said


def picture_with(*chunks):
    return PICTURE + chunk(b"IDAT", b"pixels") + b"".join(chunks) + chunk(b"IEND")


@pytest.mark.parametrize(
    "text",
    [
        chunk(b"zTXt", b"chara\0\0" + zlib.compress(b64encode(card()))),
        chunk(b"iTXt", b"chara\0\0\0en\0card\0" + b64encode(card())),
        chunk(b"iTXt", b"ccv3\0\1\0\0\0" + zlib.compress(b64encode(card(3)))),
    ],
    ids=range(3),
)
def test_a_card_may_be_in_any_text_chunk(run, tmp_path, text):
    run(picture_with(text))
    assert 'name = "Old Nell"' in (tmp_path / "characters/old_nell.toml").read_text("utf-8")
    assert (tmp_path / "characters/old_nell/neutral.png").read_bytes() == picture_with()


def test_texts_that_unpack_without_end_or_not_at_all_are_refused(run):
    packed = zlib.compress(bytes(20_000_000))
    with pytest.raises(HeartstringsError, match="unpack to over 32,000,000"):
        run(picture_with(*[chunk(b"zTXt", b"chara\0\0" + packed)] * 500))
    for damaged in packed[:50], b"nonsense":
        with pytest.raises(HeartstringsError, match="damaged"):
            run(picture_with(chunk(b"zTXt", b"chara\0\0" + damaged)))


def test_world_info_is_lore_that_everyone_knows(run, tmp_path):
    entries = [
        {"key": ["reef"], "keysecondary": ["gold"], "selectiveLogic": 2, "content": "Sharp."},
        {"key": ["/reef|shoal/i"], "content": "Wide.", "order": 200},
        {"key": ["reef"], "content": "Off.", "disable": True},
    ]
    run(json.dumps({"entries": dict(enumerate(entries))}).encode())
    toml = (tmp_path / "characters/card.toml").read_text(encoding="utf-8")
    assert lore_at("the reef", toml) == ["Wide.", "Sharp."]
    assert lore_at("reef gold", toml) == ["Wide."]
    with pytest.raises(HeartstringsError, match=r"entries\.0\.key: "):
        run(b'{"entries": {"0": {"key": 3}}}')
    with pytest.raises(HeartstringsError, match="no entry that can be used"):
        run(b'{"entries": {}}')


def test_a_v3_lorebook_is_read_too(run, tmp_path):
    run(json.dumps({"spec": "lorebook_v3", "data": {"entries": BOOK}}).encode())
    assert lore_at("hello", (tmp_path / "characters/card.toml").read_text()) == ["It always rains."]


def test_a_long_name_that_is_cut_between_two_words_still_gives_an_id(run, tmp_path):
    run(card(name=f"{'a' * 59} b"))
    assert (tmp_path / "characters" / f"{'a' * 59}.toml").exists()
