from collections import Counter

import pytest

from tests.core.helpers import events, feel, village_with, world_with

CELLS = {
    "close_romantic_partner": 441,
    "romantic_partner": 1650,
    "bitter_ex": 3621,
    "complicated": 3621,
    "rival": 6120,
    "unrequited": 3280,
    "in_love": 399,
    "romantic_interest": 1415,
    "attracted": 2040,
    "repulsed": 4029,
    "uncomfortable": 2040,
    "close_friend": 1869,
    "friend": 2625,
    "acquaintance": 2100,
    "enemy": 1530,
    "dislike": 2100,
    "stranger": 1521,
}


def test_the_grid_has_the_stated_cells_for_each_state():
    world, cells = world_with(), Counter()
    for friendship in range(-100, 101):
        world.set_value("mira", "friendship", friendship)
        for romance in range(-100, 101):
            world.set_value("mira", "romance", romance)
            cells[world.state("mira")] += 1
    assert cells == CELLS
    assert world.states() == list(CELLS)


@pytest.mark.parametrize(
    ("low", "high", "friendship", "romance"),
    [
        (-100, -50, "enemy", "repulsed"),
        (-49, -20, "dislike", "uncomfortable"),
        (-19, 19, "stranger", "neutral"),
        (20, 49, "acquaintance", "attracted"),
        (50, 79, "friend", "romantic_interest"),
        (80, 100, "close_friend", "in_love"),
    ],
)
def test_bands_have_their_edges(low, high, friendship, romance):
    world = world_with()
    for value in low, high:
        feel(world, friendship=value, romance=value)
        assert world.relationship("mira").bands == {"friendship": friendship, "romance": romance}


def test_a_state_is_unlocked_once_and_in_order():
    world = world_with()
    unlocks = []
    for activity in ["friendly_chat"] * 5 + ["say_something_rude"] * 5 + ["friendly_chat"] * 5:
        unlocks += events(world.perform(activity, "mira"), "state_unlocked")
    assert unlocks == [("mira", "player", "acquaintance"), ("mira", "player", "friend")]
    assert world.relationship("mira").unlocked_states == ["stranger", "acquaintance", "friend"]


def test_a_margin_keeps_a_state_from_flickering():
    world, states = village_with(), []
    for value in 49, 50, 49, 47, 46, 49, -19, -20, -17, -16:
        feel(world, friendship=value)
        states.append(world.state("mira"))
    assert states == [
        *("acquaintance", "friend", "friend", "friend", "acquaintance", "acquaintance"),
        *("stranger", "dislike", "dislike", "stranger"),
    ]


def test_nobody_is_a_partner_without_a_confession():
    world = village_with()
    feel(world, friendship=100, romance=100)
    assert world.state("mira") == "in_love"
    assert world.perform("confess", "mira").ok
    assert world.state("mira") == "close_romantic_partner"


def test_a_good_first_date_does_not_leave_anyone_pining():
    world = village_with()
    feel(world, friendship=20, romance=50)
    world.perform("ask_on_date", "mira")
    assert (world.state("mira"), world.emotion("mira")) == ("romantic_interest", "flirty")
    feel(world, friendship=10)
    assert world.state("mira") == "unrequited"


def test_nobody_is_a_bitter_ex_without_having_been_a_partner():
    world = village_with()
    feel(world, friendship=-40, romance=-60)
    assert world.state("mira") == "repulsed"
    feel(world, friendship=60, romance=60)
    world.perform("confess", "mira")
    feel(world, friendship=-40, romance=-60)
    assert world.state("mira") == "bitter_ex"


def test_a_rival_needs_romance_under_twenty():
    world = village_with()
    feel(world, friendship=-60, romance=19)
    assert world.state("mira") == "rival"
    feel(world, romance=20)
    assert world.state("mira") == "enemy"


def test_a_cap_holds_until_its_flag_and_banks_nothing():
    world = world_with("[dimensions.romance.caps.story]\nmax = 25\nuntil = \"flag('act_two')\"")
    outcomes = [world.perform("flirt", "mira") for _ in range(4)]
    assert [each.changes.get("romance", 0) for each in outcomes] == [10, 10, 5, 0]
    assert outcomes[2].reason == "It can go no further for now"
    world.set_flag("act_two", True)
    assert world.perform("flirt", "mira").changes == {"romance": 10}
    assert events(world.set_flag("act_two", False), "value_changed")[0][3:] == (35, 25)
    assert world.perform("act_dismissive", "mira").changes == {"romance": -10}


def test_relationships_are_directed_and_each_player_has_their_own():
    world = world_with()
    world.add_character("guest", player=True)
    world.perform("friendly_chat", "mira", "guest")
    values = [("mira", "guest"), ("mira", "player"), ("guest", "mira")]
    assert [world.value(who, "friendship", toward) for who, toward in values] == [10, 0, 0]
