import pytest

from heartstrings.analysis import find_route
from heartstrings.rules import load_rules
from tests.core.helpers import village_with


@pytest.mark.parametrize("traits", [[], ["dreamy"], ["dreamy", "outgoing"]], ids=str)
def test_no_mix_of_activities_gifts_and_chat_wins_a_heart_before_day_five(traits):
    route = find_route(load_rules("village"), "romantic_partner", traits=traits)
    assert route.days == 5


@pytest.mark.parametrize("state", ["close_friend", "in_love"])
def test_nor_a_close_friend_or_love_before_day_five(state):
    assert find_route(load_rules("village"), state, traits=["dreamy", "outgoing"]).days == 5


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
