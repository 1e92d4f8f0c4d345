import pytest

from heartstrings import World
from heartstrings.analysis import playtest
from heartstrings.rules import load_rules
from tests.godot.harness import ROOT

FAVOURITE_GIFTS = {
    "mira": "wildflowers",
    "tom": "honey",
    "ana": "sea_glass",
    "idris": "poems",
    "wren": "sea_glass",
}
COURTSHIP = ["invite", "confess", "ask_on_date", "share_secret", "deep_conversation"]
COURTSHIP += ["flirt", "friendly_chat", "lend_a_hand"]


@pytest.fixture(scope="module")
def rules():
    return load_rules(ROOT / "godot_demo/rules.toml")


def day_of_acceptance(world, who, hours_a_day):
    for day in range(1, 8):
        world.move("player", world.location(who))
        for _ in range(hours_a_day):
            if not world.give(FAVOURITE_GIFTS[who], who).ok:
                any(world.perform(activity, who).ok for activity in COURTSHIP)
            if world.remembers(who, "invitation"):
                return day
            world.advance_hours(1)
        world.advance_hours(24 - hours_a_day)
    return None


@pytest.mark.parametrize("who", FAVOURITE_GIFTS)
def test_a_devoted_suitor_needs_about_half_the_week(rules, who):
    days = {day_of_acceptance(World(rules=rules, seed=seed), who, 10) for seed in range(5)}
    assert days <= {3, 4, 5}


@pytest.mark.parametrize("who", FAVOURITE_GIFTS)
def test_two_hours_a_day_are_not_enough(rules, who):
    assert day_of_acceptance(World(rules=rules, seed=1), who, 2) is None


@pytest.mark.parametrize("seed", range(5))
def test_every_place_has_one_of_the_cast_all_week_and_the_town_makes_news(rules, seed):
    world = World(rules=rules, seed=seed)
    cast = {id for id in world.characters() if "cast" in world.character(id).tags}
    assert len(cast) == 6
    for _ in range(7):
        assert {world.location(id) for id in cast} == {"bakery", "square", "harbour", "lighthouse"}
        world.advance_days(1)
    assert len(world.news()) >= 12


@pytest.mark.parametrize("who", [*FAVOURITE_GIFTS, "juniper"])
@pytest.mark.parametrize("friendship", [-60, 0, 60])
def test_everyone_has_a_line_for_all_that_can_happen(rules, who, friendship):
    world = World(rules=rules, seed=1)
    world.set_value(who, "friendship", friendship)
    moments = [(tag, "") for tag in ("greeting", "backfire", *world.activities())]
    moments += [("gift_received", taste) for taste in rules.tastes]
    moments += [("ending", id) for id in rules.storylets if id.startswith("ending_")]
    moments += [
        ("answer", f"{id}:{choice}")
        for id, storylet in rules.storylets.items()
        for choice in storylet.choices
        if who in storylet.who
    ]
    silent = {
        what or tag for tag, what in moments if not world.bark(who, tag=tag, args={"what": what})
    }
    assert silent == ({"confess", "invite", "ending_love"} if who == "juniper" else set())


def test_the_promised_honey_can_be_given_after_the_weeks_two_gifts(rules):
    world = World(rules=rules, seed=1)
    for gift in ("poems", "sea_glass"):
        world.advance_days(1)
        assert world.give(gift, "tom").ok
    assert not world.can_give("honey", "tom")
    world.promise("honey", "tom")
    assert world.give("honey", "tom").ok
    assert world.promises() == []


def test_a_broken_promise_can_be_apologised_for(rules):
    world = World(rules=rules, seed=1)
    world.promise("honey", "tom")
    world.advance_days(3)
    assert "Two days, you said" in world.bark("tom", tag="greeting")
    assert world.perform("apologise", "tom").ok
    assert not world.remembers("tom", "broken_promise")


def test_the_friends_page_lists_no_first_times(rules):
    world = World(rules=rules, seed=1)
    world.perform("say_something_rude", "mira")
    assert world.remembers("mira", "first_rude")
    memories = world.acquaintances().people[0].memories
    assert "An insult, with no apology" in memories
    assert "First time: Rude" not in memories


@pytest.mark.parametrize(("lover", "partner"), [("mira", "mira"), ("", "tom"), ("idris", "ana")])
def test_the_least_that_wins_leads_to_a_marriage_with_no_parting(rules, tmp_path, lover, partner):
    world = World(rules=rules, seed=1)
    for who in {lover, partner} - {""}:
        for dimension, least in {"friendship": 50, "romance": 60, "trust": 45}.items():
            world.set_value(who, dimension, least)
    assert not lover or world.perform("confess", lover).ok
    assert world.perform("invite", partner).ok
    assert world.start_storylet("ending_love", partner).ok
    world.leave_storylet()
    world.save(tmp_path / "week.save")
    world = World.load(tmp_path / "week.save", ROOT / "godot_demo/epilogue.toml")
    world.perform("leave_old_flame")
    world.update_character(partner, mortal=False)
    for activity in ("devote", "wed", "have_child"):
        assert world.perform(activity, partner).ok
        for _ in range(8):
            assert world.has_bond(partner, "lover_of", "player")
            world.advance_days(14)
    assert world.has_bond(partner, "spouse_of", "player")


def test_the_expectations_hold(rules):
    found = playtest(rules, runs=1, days=7, tries=2)
    assert len(found.expectations) == 6
    assert [(each.id, each.message) for each in found.expectations if not each.passed] == []
