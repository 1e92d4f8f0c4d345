import json
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from heartstrings.cli.main import app
from tests.core.helpers import world_with

BOBBY = "x'); DROP TABLE characters; --"


def run(*args):
    return CliRunner().invoke(app, [str(arg) for arg in args])


@pytest.fixture
def save(tmp_path):
    world = world_with("[dimensions.state]\nmax = 7", "mira", BOBBY)
    world.perform("share_secret", "mira", notes=BOBBY)
    world.perform("flirt", BOBBY)
    world.save(tmp_path / "game.save")
    return tmp_path / "game.save"


@pytest.fixture
def database(save, tmp_path):
    for _ in range(2):  # An earlier export is replaced.
        assert run("export-sqlite", save, tmp_path / "game.db").exit_code == 0
    with closing(sqlite3.connect(tmp_path / "game.db")) as database:
        database.execute("PRAGMA foreign_keys = ON")
        yield database


def test_the_export_has_every_table_and_text_stays_text(database):
    row = database.execute("SELECT * FROM relationships WHERE who = 'mira'").fetchone()
    assert row == (1, "mira", "player", 15, 5, 10, 0, 0, 0, "stranger", '["stranger"]', 480, 480)
    activity, changes, notes = database.execute(
        "SELECT activity, changes, notes FROM interactions WHERE relationship = 1"
    ).fetchone()
    assert (activity, notes) == ("share_secret", BOBBY)
    assert json.loads(changes) == {"friendship": 15, "romance": 5, "trust": 10}


def test_the_export_checks_ranges_and_cascades_deletes(database):
    for change in "rivalry = -1", "state_value = 8", "who = 'nobody'":
        with pytest.raises(sqlite3.IntegrityError):
            database.execute(f"UPDATE relationships SET {change}")
    database.execute("DELETE FROM characters WHERE id = ?", [BOBBY])
    assert database.execute("SELECT activity FROM interactions").fetchall() == [("share_secret",)]


def test_the_export_overwrites_nothing_else(save):
    before = save.read_bytes()
    assert "is no export" in str(run("export-sqlite", save, save).exception)
    assert save.read_bytes() == before


def test_the_template_for_translators_has_labels_and_reasons(tmp_path):
    assert run("pot", "village", tmp_path / "game.pot").exit_code == 0
    text = (tmp_path / "game.pot").read_text(encoding="utf-8")
    for phrase in "Close friend", "romance", "{actor} insulted {target}", "Time apart":
        assert f'msgid "{phrase}"\n' in text


def test_pot_reads_rules_that_extend_a_res_path(tmp_path):
    (tmp_path / "project.godot").touch()
    (tmp_path / "game.toml").write_text('extends = "res://part.toml"')
    (tmp_path / "part.toml").write_text('activities.bow.label = "Take a bow"')
    assert run("pot", tmp_path / "game.toml", tmp_path / "game.pot").exit_code == 0
    assert 'msgid "Take a bow"' in (tmp_path / "game.pot").read_text("utf-8")
