"""What the core does for a game that has bodies: walks that end on arrival, and lines of sight."""

import pytest

from heartstrings import HeartstringsError, World
from tests.core.helpers import rules_from

RULES = """
extends = "village"
stories.preset = false
town = { walk_minutes = 50, skip_minutes = 20 }
items.cake = {}
gifts.notability = 2
activities.whisper = { private = true, notability = 2, effects.trust = 1 }
storylets.row = { choices.shout = { notability = 3, effects.friendship = -9 } }
schedules.baker.stops = [
    { at = "8:05", location = "bakery", spot = "oven", doing = "knead" },
    { at = "10:00", location = "inn" },
    { at = "10:10", location = "mill" },
]
[characters]
mira = { home = "cottage", schedule = "baker" }
tom = { location = "cottage" }
ana = { location = "mill" }
ida = { location = "cottage" }
"""


@pytest.fixture
def world():
    made = World(rules_from(RULES), 1)
    made.subscribe()
    made.set_walkers(["mira"])
    return made


def whereabouts(world):
    mira = world.character("mira")
    return mira.location, mira.spot, mira.doing


def wait(world, minutes):
    return [event for _ in range(minutes) for event in world.advance_minutes(1).events]


def witnesses(outcome):
    return [event.who for event in outcome.events if event.type == "activity_witnessed"]


def test_a_walker_changes_location_on_arrival(world):
    [started] = [event for event in wait(world, 5) if event.type == "walk_started"]
    assert (started.location, started.spot, started.doing) == ("bakery", "oven", "knead")
    assert whereabouts(world) == ("cottage", "", "")
    events = world.arrive(["mira", "tom"]).events
    assert [event.type for event in events] == ["character_moved", "stop_reached"]
    assert whereabouts(world) == ("bakery", "oven", "knead")


def test_a_body_that_never_arrives_is_there_after_the_longest_walk(world):
    wait(world, 5 + 49)
    assert world.location("mira") == "cottage"
    wait(world, 1)
    assert whereabouts(world) == ("bakery", "oven", "knead")


def test_a_later_stop_replaces_a_walk(world):
    world.advance_to("9:55")
    wait(world, 15)
    assert whereabouts(world) == ("bakery", "", "")
    world.arrive(["mira"])
    assert world.location("mira") == "mill"


def test_a_time_skip_gives_the_town_that_no_bodies_would(world):
    plain = World(rules_from(RULES), 1)
    for each in world, plain:
        wait(each, 5)
        each.advance_days(20)
        each.advance_minutes(20)
        each.set_walkers([])
    assert world.snapshot() == plain.snapshot()


def test_one_who_is_no_longer_a_walker_arrives_at_once(world):
    wait(world, 5)
    world.set_walkers(["tom"])
    assert (world.walkers(), world.location("mira")) == (["tom"], "bakery")


def test_a_move_calls_off_a_walk(world):
    wait(world, 5)
    assert [event.type for event in world.move("mira", "cottage").events] == ["stop_reached"]
    wait(world, 60)
    assert world.location("mira") == "cottage"


def test_a_walk_is_saved(world):
    wait(world, 5)
    loaded = World.restore(world.snapshot())
    assert loaded.location("mira") == "cottage"
    loaded.arrive(["mira"])
    assert whereabouts(loaded) == ("bakery", "oven", "knead")


@pytest.mark.parametrize(
    "deed",
    [
        lambda world, **sight: world.perform("say_something_rude", "mira", **sight),
        lambda world, **sight: world.give("cake", "mira", **sight),
        lambda world, **sight: (
            world.start_storylet("row", "mira") and world.choose("shout", **sight)
        ),
    ],
    ids=["activity", "gift", "choice"],
)
def test_sight_overrules_the_location_of_those_whom_it_names(world, deed):
    assert witnesses(deed(world, sight={"tom": False, "ana": True, "mira": True})) == ["ida", "ana"]


def test_sight_lasts_for_one_call(world):
    world.perform("friendly_chat", "mira", sight={"tom": False, "ana": True})
    assert witnesses(world.perform("say_something_rude", "mira")) == ["tom", "ida"]


def test_nobody_sees_what_is_private(world):
    world.perform("whisper", "mira", sight={"ana": True})
    world.perform("say_something_rude", "mira", private=True, sight={"ana": True})
    assert world.happenings("ana") == []


@pytest.mark.parametrize("sight", [["ana"], {"anna": True}, {"ana": "yes"}])
def test_a_bad_sight_changes_nothing(world, sight):
    before = world.snapshot()
    with pytest.raises(HeartstringsError):
        world.perform("friendly_chat", "mira", sight=sight)
    assert world.snapshot() == before
