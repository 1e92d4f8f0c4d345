import sqlite3
from contextlib import closing

import pytest

from heartstrings import HeartstringsError, World
from heartstrings.saves.snapshots import restore
from heartstrings.saves.sqlite import export_sqlite
from heartstrings.world import SYSTEMS
from tests.core.helpers import (
    STILL,
    events,
    feel,
    make_partner,
    patched,
    reasons,
    village_with,
    world_with,
)

CAST = f"""{STILL}
[characters]
edda = {{ name = "Edda", age = 60, home = "mill", bonds.spouse_of = ["bram"] }}
bram = {{ name = "Bram", age = 62, home = "mill" }}
mira = {{ name = "Mira", age = 30, home = "mill", parents = ["edda", "bram"] }}
otto = {{ name = "Otto", feels.edda.friendship = -60 }}
"""


def test_the_dead_stay_in_feelings_and_family_and_those_who_loved_them_grieve():
    world = village_with(CAST)
    love = world.value("bram", "romance", "edda")
    assert events(world.die("edda", cause="a fever"), "character_died") == [("edda", "a fever")]
    world = World.restore(world.snapshot())
    assert "edda" not in world.characters() + world.at_location("mill")
    assert (world.is_alive("edda"), world.the_dead(), world.age("edda")) == (False, ["edda"], 60)
    assert [world.check("grieving", id) for id in ("bram", "mira", "otto")] == [True, True, False]
    assert (world.emotion("mira", "edda"), world.remembers("mira", "mourned", "edda")) == (
        "sad",
        True,
    )
    assert world.news()[0].text == world.life_story("mira")[-1].text == "Edda died of a fever at 60"
    world.advance_days(400)
    assert world.value("bram", "romance", "edda") == love > 0
    assert not world.check("grieving", "bram")
    assert [(each.who, each.alive) for each in world.family("mira")] == [
        ("edda", False),
        ("bram", True),
    ]


def test_the_dead_do_nothing_and_no_patch_brings_them_back():
    world = village_with(CAST)
    world.die("edda")
    for outcome in (
        world.perform("friendly_chat", "edda"),
        world.give("cake", "mira", "edda"),
        world.die("edda"),
    ):
        assert (outcome.ok, outcome.reason) == (False, "Edda has died")
    assert world.available("edda") == []
    for call in (
        lambda: world.chat("edda", "Hello"),
        lambda: world.move("edda", "mill"),
        lambda: world.adjust("edda", "trust", 1),
    ):
        with pytest.raises(HeartstringsError, match='"edda" has died'):
            call()
    with pytest.raises(HeartstringsError, match="already"):
        world.add_character("edda")
    assert not patched(world, f'extends = "village"\n{CAST}\nnew = {{}}').is_alive("edda")


def test_the_dead_keep_what_they_last_felt_for_the_player_and_none_of_the_chat():
    world = village_with()
    make_partner(world)
    world.chat("mira", "I have never told anyone, but my nickname is Pumpernickel.")
    before = (
        world.relationship("mira").values,
        world.state("mira"),
        reasons(world, "mira", "romance"),
    )
    assert not [each for each in events(world.die("mira"), "state_unlocked") if each[0] == "mira"]
    world = World.restore(world.snapshot())
    assert (
        world.relationship("mira").values,
        world.state("mira"),
        reasons(world, "mira", "romance"),
    ) == before
    assert not [each for each in world.happenings() if "Pumpernickel" in each.text]


def test_a_widow_waits():
    world = village_with(CAST)
    world.die("edda")
    world.advance_days(world.rules.life.widow_days - 1)
    assert world.why_not("flirt", "bram") == "Bram is still in mourning"
    assert not world.can_form("bram", "lover_of")
    world.advance_days(1)
    assert world.can("flirt", "bram") and world.can_form("bram", "lover_of")


def test_only_the_mortal_die_unprompted():
    world = village_with("""
        life.hazards = [{ cause = "plague", chance = 1 }]
        characters = { mira.age = 99, tom.mortal = true }
    """)
    assert events(world.advance_days(1500), "character_died") == [("tom", "plague")]


def test_in_village_nobody_ages_marries_or_dies_unprompted():
    world = village_with()
    world.populate(30)
    ages = {id: world.age(id) for id in world.characters()}
    world.advance_days(500)
    assert {id: world.age(id) for id in world.characters()} == ages
    assert world.bond_counts()["spouse_of"] == 0


@pytest.mark.parametrize("dead", [True, False])
def test_an_heir_takes_over_and_is_judged_partly_by_the_parent(dead):
    world = village_with(STILL, "mira", "otto")
    world.update_character("player", name="Robin")
    world.add_child("wren", ["player"], name="Wren", age=20)
    world.add_bond("wren", "follower_of", "otto")
    feel(world, "mira", friendship=50, romance=50, trust=-100)
    if dead:
        world.die("player")
        world = World.restore(world.snapshot())
    assert events(world.succeed("wren"), "player_succeeded") == [("player", "wren", "player_1")]
    for each in world, World.restore(world.snapshot()):
        assert each.character("player").name == each.character("wren").name == "Wren"
        assert [each.value("mira", id) for id in ("friendship", "romance", "trust")] == [20, 0, -40]
        assert reasons(each, "mira", "friendship") == ["Heir of Robin: +20"]
        assert each.value("mira", "friendship", "player_1") >= 50
        assert (each.family("player")[0].who, each.is_alive("player_1")) == ("player_1", not dead)
        assert each.has_bond("otto", "follower_of", "player")
        assert each.perform("friendly_chat", "mira").ok
    assert world.succeed("otto").ok and not world.character("wren").player


def test_minor_records_of_the_dead_are_folded_and_the_crowds_dead_are_forgotten():
    world = village_with(f"life = {{ fold_years = 1, forget_years = 3 }}\n{STILL}", "mira")
    world.populate(1)
    world.advance_days(1)
    world.add_bond("villager_1", "lover_of", "mira")
    for id in "villager_1", "mira":
        world.die(id)
    assert world.life_story("villager_1")[0].kind == "bond_formed"
    world.advance_days(2 * 112)
    assert [each.kind for each in world.life_story("villager_1")] == ["died"]
    world.advance_days(2 * 112)
    assert world.the_dead() == World.restore(world.snapshot()).the_dead() == ["mira"]


def test_a_database_holds_the_dead_whom_others_remember(tmp_path):
    world = village_with(CAST)
    world.die("edda")
    export_sqlite(restore(world.snapshot(), None, SYSTEMS), tmp_path / "a.db")
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        assert database.execute("SELECT id FROM characters WHERE died").fetchall() == [("edda",)]


def test_a_change_in_what_is_felt_for_the_dead_does_not_start_it_decaying():
    world = village_with(CAST)
    world.die("edda")
    world.adjust("otto", "friendship", 90, "edda")
    world.advance_days(40)
    assert world.value("otto", "friendship", "edda") == 30


@pytest.mark.parametrize("dies", [True, False])
def test_approaches_that_are_held_off_stay_so_for_the_heir(dies):
    world = village_with(CAST)
    world.hold_approaches()
    if dies:
        world.die("player")
    world = World.restore(world.snapshot())
    assert not events(world.succeed("mira"), "approached")
    assert not events(world.advance_days(1), "approached")
    assert events(world.hold_approaches(False), "approached")


@pytest.mark.parametrize("dies", [True, False])
def test_a_scene_and_a_visitor_do_not_outlast_the_players_part(dies):
    world = village_with(CAST)
    assert events(world.advance_minutes(60), "approached")
    assert world.start_storylet("welcome", "otto").ok
    outcomes = [world.die("player")] if dies else []
    outcomes.append(world.succeed("mira"))
    assert [each for outcome in outcomes for each in events(outcome, "storylet_ended")]
    assert world.active_storylet() is None
    assert World.restore(world.snapshot()).advance_days(2).ok


def test_conditions_read_the_last_feelings_of_one_who_died_in_the_first_minute():
    world = world_with('settings.start_time = "0:00"', "mira", "tom")
    world.meet("mira")
    world.set_value("mira", "trust", 40)
    world.die("mira")
    asked = "person('mira').toward(other)"
    assert world.check(f"{asked}.trust == 40 and {asked}.met", "tom")
