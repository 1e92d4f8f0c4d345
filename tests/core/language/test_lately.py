import pytest

from heartstrings import World
from tests.core.helpers import STILL, events, problems_in, village_with

PEOPLE = "mira", "tom", "ana"


def befallen(world, happening, days=2):
    return [who for who in PEOPLE if world.check(f"lately('{happening}', {days})", who)]


def test_a_deed_befalls_its_target_until_it_is_old():
    world = village_with(STILL, *PEOPLE)
    world.perform("say_something_rude", "mira", "tom")
    world.advance_days(2)
    world = World.restore(world.snapshot())
    assert befallen(world, "rude") == befallen(world, "say_something_rude") == ["mira"]
    assert befallen(world, "rude", 1) == befallen(world, "romantic") == []


def test_a_mutual_deed_befalls_both_and_a_private_one_or_a_lie_nobody():
    world = village_with(STILL + "[activities.duel]\nmutual = true\nnotability = 5", *PEOPLE)
    world.perform("duel", "mira", "tom")
    world.perform("say_something_rude", "mira", private=True)
    assert world.lie("say_something_rude", "mira", "tom", "ana").ok
    assert (befallen(world, "duel"), befallen(world, "rude")) == (["mira", "tom"], [])


def test_a_bond_a_birth_and_a_death_befall_those_in_them():
    world = village_with(STILL, *PEOPLE)
    world.advance_days(1)
    world.add_bond("mira", "lover_of", "tom")
    assert befallen(world, "lover_of") == ["mira", "tom"]
    world.add_child("kid", ["mira", "tom"])
    assert befallen(world, "born") == ["mira", "tom"]
    world.die("ana")
    assert world.check("person('ana').lately('died', 0) and not lately('died', 0)", "mira")


@pytest.mark.parametrize(
    "needs", ["when = \"lately('rude', 1)\"", "cast.victim = \"victim.lately('rude', 1)\""]
)
def test_a_storylet_that_asks_is_signalled_at_once(needs):
    world = village_with(f"{STILL}[storylets.comfort]\n{needs}", *PEOPLE)
    world.advance_days(1)
    ready = events(world.perform("say_something_rude", "mira", "tom"), "storylet_ready")
    speakers = {who for id, who, _ in ready if id == "comfort"}
    assert speakers == ({"mira"} if needs.startswith("when") else {"tom", "ana"})


def test_news_that_makes_way_for_greater_news_no_longer_counts():
    world = village_with(STILL.replace("[town]", "[town]\nnews_per_day = 1"), *PEOPLE)
    world.advance_days(1)
    world.perform("say_something_rude", "mira", "tom")
    world.die("ana")
    assert not world.check("lately('rude', 1)", "mira")


def test_an_unknown_happening_is_reported():
    problems = problems_in("[barks.a]\nlines = ['A']\nwhen = \"lately('lover_off', 1)\"")
    assert 'Did you mean "lover_of"?' in problems[0]
