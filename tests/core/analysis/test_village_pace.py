import pytest

from heartstrings.analysis import find_route
from heartstrings.rules import load_rules
from tests.core.helpers import village_with


@pytest.mark.parametrize("traits", [[], ["dreamy"], ["dreamy", "outgoing"]], ids=str)
def test_no_mix_of_activities_gifts_and_chat_wins_a_heart_in_two_weeks(traits):
    route = find_route(load_rules("village"), "romantic_partner", traits=traits)
    assert 14 <= route.days <= 21


def test_nor_a_close_friend_before_day_five():
    route = find_route(load_rules("village"), "close_friend", traits=["dreamy", "outgoing"])
    assert route.days == 5


def days_to_a_partner(world, *activities):
    for day in range(100):
        for activity in "friendly_chat", "flirt", *activities:
            world.perform(activity, "mira")
        if world.perform("confess", "mira").ok:
            return day
        world.advance_days(1)
    return None


@pytest.mark.parametrize(
    ("trait", "way"),
    [
        ("outgoing", "ask_on_date"),
        ("hot_tempered", "flirt_boldly"),
        ("shy", "deep_conversation"),
        ("guarded", "deep_conversation"),
    ],
)
def test_a_trait_is_won_weeks_sooner_in_its_own_way(trait, way):
    plain, own = village_with(), village_with()
    for world in plain, own:
        world.set_trait("mira", trait)
    assert 14 <= days_to_a_partner(own, way) <= days_to_a_partner(plain) - 10


def test_an_old_friend_is_courted_for_weeks_too():
    world = village_with()
    for _ in range(60):
        world.perform("friendly_chat", "mira")
        world.advance_days(1)
    assert days_to_a_partner(world, "ask_on_date") >= 14


def test_a_game_can_keep_the_quick_pace():
    assert days_to_a_partner(village_with('settings.leave_out = ["pace"]')) == 5


def test_the_search_finds_what_frees_a_gain():
    route = find_route(load_rules("village"), "romantic_partner", traits=["guarded"])
    assert route.days <= 45


def test_one_chat_a_day_still_makes_a_close_friend_in_nine_days():
    world, values = village_with(), []
    for _ in range(9):
        outcome = world.perform("friendly_chat", "mira")
        values.append(world.value("mira", "friendship"))
        world.advance_days(1)
    assert values == [10, 20, 30, 40, 50, 60, 70, 77, 82]
    assert outcome.reason == "Closeness takes time"


def test_a_friendship_that_the_game_gave_is_not_held_back():
    world = village_with()
    world.set_value("mira", "friendship", 75)
    assert world.perform("friendly_chat", "mira").changes == {"friendship": 10}
