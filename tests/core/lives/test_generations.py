import pytest

from benchmarks.lives import after_reloads, married_share, watch
from heartstrings import HeartstringsError, World
from tests.core.helpers import STILL, events, feel, make_partner, reasons, world_with

CAST = f"""
extends = "generations"
{STILL}
[bonds.affair_with]
chance = 0
[life]
heredity = 1
[characters]
player = {{ name = "Robin Vale", age = 25, gender = "woman", home = "farm", traits = ["kind"] }}
edda = {{ age = 60, home = "mill" }}
tom = {{ age = 30, home = "farm" }}
[characters.mira]
name = "Mira Vale"
age = 24
gender = "woman"
home = "mill"
parents = ["edda"]
traits = ["shy"]
bonds.follower_of = ["tom"]
"""


def engaged():
    world = world_with(CAST)
    world.meet("mira")
    make_partner(world)
    world.advance_days(14)
    feel(world, romance=95, friendship=80)
    assert world.perform("propose", "mira").result == "success"
    assert world.why_not("marry", "mira") == "Ruled out by: Only just engaged"
    world.advance_days(3)
    return world


def test_a_player_courts_marries_before_guests_has_children_and_divorces():
    world = engaged()
    assert not world.can("have_child", "mira")
    world.perform("marry", "mira")
    wedding = world.life_story("mira")[-1]
    assert wedding.roles == {
        "actor": "player",
        "target": "mira",
        "guest_1": "edda",
        "guest_2": "tom",
    }
    assert world.character("mira").home == "farm"
    assert "Wedding: +5" in reasons(world, "edda", "friendship")
    for activity in "have_child", "adopt":
        assert world.why_not(activity, "mira") == "Ruled out by: Only just married"
    world.advance_days(28)
    world.perform("have_child", "mira")
    for _ in range(11):  # She would mind being left alone all that time.
        world.advance_days(7)
        world.perform("friendly_chat", "mira")
    ((baby,),) = events(world.advance_days(7), "character_born")
    child = world.character(baby)
    assert (child.age, child.home, child.parents) == (0, "farm", ["player", "mira"])
    assert (
        child.name.endswith(" Vale") and set(child.traits) == {"kind", "shy"} and not child.mortal
    )
    assert world.why_not("adopt", "mira") == "The baby is too small"
    world.advance_days(112)
    assert world.age(baby) == 1 and not world.can("break_up", "mira")
    world.perform("divorce", "mira")
    assert {bond.kind for bond in world.bonds("player")} == {"kin_of", "resident_of"}
    assert world.character("mira").home == "mill"
    assert [each.text for each in world.life_story("player")] == [
        "Mira Vale and Robin Vale fell in love",
        "Robin Vale asked Mira Vale to marry",
        "Robin Vale married Mira Vale",
        f"{child.name} was born to Robin Vale and Mira Vale",
        "Robin Vale divorced Mira Vale",
    ]


def test_previews_of_a_wedding_a_birth_and_a_divorce_change_nothing():
    world = engaged()
    for activity in "marry", "have_child", "divorce":
        before = world.snapshot()
        (possibility,) = world.preview(activity, "mira")
        assert world.snapshot() == before
        assert world.perform(activity, "mira").changes == possibility.changes
        world.advance_days(28)


def test_an_affair_that_is_seen_hurts_the_spouse():
    world = engaged()
    world.perform("marry", "mira")
    feel(world, "tom", romance=70, friendship=60)
    trust = world.value("mira", "trust")
    assert not world.can("confess", "tom")
    assert world.perform("start_affair", "tom").ok and world.value("mira", "trust") == trust
    assert events(world.perform("meet_in_secret", "tom"), "jealousy_felt") == [
        ("mira", "player", "tom")
    ]
    assert world.value("mira", "trust") == trust + world.rules.town.jealousy.effects["trust"]


def test_a_refusal_says_that_a_marriage_is_in_the_way():
    world = world_with(CAST)
    world.add_bond("mira", "spouse_of", "tom")
    feel(world, romance=70, friendship=60)
    assert world.why_not("confess", "mira") == "Ruled out by: Married"
    assert world.why_not("start_affair", "mira") == "Feelings for a partner stand in the way"


def test_the_marriage_of_a_player_who_steps_down_lasts():
    world = engaged()
    world.perform("marry", "mira")
    world.add_child("pip", ["mira", "player"], age=5)
    world.succeed("pip")
    world = World.restore(world.snapshot())
    world.advance_days(224)
    assert world.state("mira", "player_1") == "close_romantic_partner"
    assert world.state("player_1", "mira") == "close_romantic_partner"


def test_add_child_fills_in_only_what_the_game_leaves_out():
    world = world_with(CAST)
    world.add_child("pip", ["mira", "tom"], gender="man", traits=["proud"])
    pip = world.character("pip")
    assert (pip.age, pip.birthday, pip.home, pip.pronouns, pip.traits) == (
        0,
        0,
        "mill",
        "he",
        ["proud"],
    )
    assert pip.name.split()[0] not in world.rules.crowd.genders["woman"].own_names
    world.add_child("kit", ["mira"], age=4)
    assert [world.life_story(id)[0].kind for id in ("pip", "kit")] == ["born", "adopted"]
    with pytest.raises(HeartstringsError, match='"kit" is 4, and no adult'):
        world.add_child("doll", ["kit"])


def test_a_new_game_can_begin_with_a_history_that_leaves_the_cast_as_they_were():
    world = world_with(
        'extends = "generations"\ncharacters.mira = { age = 24, home = "square", mortal = true }'
    )
    assert world.populate(30, years=25).events == []
    assert (world.date().text, world.hour(), world.age("mira")) == ("Spring 1, year 26", 8, 24)
    assert world.the_dead() and world.life_story("mira") == [] and world.character("mira").simulated
    with pytest.raises(HeartstringsError, match="before anything else"):
        world.populate(1, years=1)


def test_a_small_town_lives_on_believably_and_the_same_after_reloads():
    century = watch(seed=1, years=60, people=40)
    assert century.wrongs == []
    assert min(century.sizes) >= 20 and max(century.sizes) < 80
    assert married_share(century.world) > 0.5 and century.counts["divorced"] > 0
    assert after_reloads(seed=1, years=60, people=40) == century.world.snapshot()


@pytest.mark.parametrize(
    "couple", [("child", "stranger"), ("cousin_1", "cousin_2"), ("cousin_1", "step_sibling")]
)
def test_that_watch_notices_a_romance_that_should_not_be(monkeypatch, couple):
    world = World("generations", seed=2)
    for id, age, parents in (
        *[("gran", 80, []), ("mum", 50, ["gran"]), ("aunt", 50, ["gran"]), ("stepdad", 50, [])],
        *[("cousin_1", 25, ["mum"]), ("cousin_2", 25, ["aunt"]), ("step_sibling", 25, ["stepdad"])],
        *[("child", 9, []), ("stranger", 30, [])],
    ):
        world.add_character(id, age=age, parents=parents, simulated=False)
    world.add_bond("mum", "spouse_of", "stepdad")
    monkeypatch.setattr("benchmarks.lives.new_town", lambda *_: world)
    assert not watch(seed=2, years=1).wrongs
    monkeypatch.setattr("heartstrings.engine.family.romance._barrier", lambda *_: None)
    monkeypatch.setattr("heartstrings.engine.family.romance.are_kin", lambda *_: False)
    assert world.add_bond(couple[0], "lover_of", couple[1]).ok
    assert watch(seed=2, years=1).wrongs


def test_a_childs_pronouns_follow_a_gender_that_the_crowd_lacks():
    world = world_with("crowd.genders.enabled = false")
    world.add_child("pip", ["mira"], gender="woman")
    assert world.character("pip").pronouns == "she"
