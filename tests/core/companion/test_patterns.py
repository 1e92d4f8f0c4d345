import pytest

from tests.core.companion.talk import noticed, say
from tests.core.helpers import events, world_with

TEA = ("preference", "likes tea")


def observe(world, days, *preferences):
    for day in days:
        world.advance_days(day - world.day())
        for preference in preferences or ["likes tea"]:
            outcome = say(world, preference=preference)
    return outcome


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("what a lovely day", ("mood_time", "cheerful_morning")),
        ("I hate my job", ("topic_correlation", "work")),
        ("haha anyway, enough about me", ("behavior", "deflects")),
        ("I prefer direct feedback", ("preference", "likes direct feedback")),
    ],
)
def test_each_kind_is_seen_in_plain_text_once_a_day(text, pattern):
    world = world_with()
    for _ in range(3):
        world.chat("mira", text)
        world.chat("mira", text)
        world.advance_days(1)
    found = noticed(world)[pattern]
    assert (found.observations, found.first_seen, found.last_seen) == (3, 0, 2)
    assert found.confidence == 0.54


def test_the_small_hours_belong_to_the_night():
    world = world_with()
    world.advance_hours(18)
    say(world, sentiment=-0.9)
    assert list(noticed(world)) == [("mood_time", "low_night")]


def test_confidence_stops_at_1():
    world = world_with()
    observe(world, range(7))
    assert noticed(world)[TEA].confidence == 1


@pytest.mark.parametrize(
    ("days", "ready"), [([0, 7], False), ([0, 1, 6], False), ([0, 1, 7], True)]
)
def test_surfacing_needs_three_observations_over_seven_days(days, ready):
    world = world_with()
    assert bool(events(observe(world, days), "pattern_noticed")) == ready
    assert (world.surface_pattern("mira") is not None) == ready


def test_a_surfaced_pattern_rests_for_14_days():
    world = world_with()
    observe(world, [0, 1, 7])
    assert world.surface_pattern("mira").subject == "likes tea"
    world.advance_days(13)
    assert world.surface_pattern("mira") is None
    world.advance_days(1)
    assert world.surface_pattern("mira").subject == "likes tea"


def test_two_are_surfaced_in_a_session_even_before_its_first_message():
    world = world_with()
    observe(world, [0, 1, 7], "a", "b", "c")
    world.end_session("mira")
    assert [world.surface_pattern("mira").subject for _ in range(2)] == ["a", "b"]
    say(world)
    assert world.surface_pattern("mira") is None
    world.advance_minutes(30)
    assert world.surface_pattern("mira").subject == "c"


def test_only_surfacing_puts_a_pattern_in_the_prompt_or_uses_it_up():
    world = world_with()
    observe(world, [0, 1, 7])
    assert "likes tea" not in world.prompt_context("mira")
    assert noticed(world)[TEA].ready
    world.surface_pattern("mira")
    assert "likes tea" in world.prompt_context("mira")
    assert not noticed(world)[TEA].ready


def test_a_change_of_heart_replaces_a_preference():
    world = world_with()
    observe(world, [0, 1, 7])
    world.chat("mira", "I don't like tea")
    assert [key for key in noticed(world) if key[0] == "preference"] == [
        ("preference", "dislikes tea")
    ]


def test_a_flood_of_passing_remarks_does_not_push_out_a_settled_pattern():
    world = world_with()
    observe(world, [0, 1, 7])
    observe(world, [8], *map(str, range(300)))
    assert len(noticed(world)) == 100
    assert TEA in noticed(world)


@pytest.mark.parametrize(
    ("text", "subject"),
    [("I love quinces", "likes Quince"), ("I hate wyverns", "dislikes wyvern")],
)
def test_the_rules_can_add_things_to_like(text, subject):
    assert world_with().read_message(text)["preference"] == ""
    world = world_with('[companion]\npreferences = ["Quince"]\ntopics.beasts = ["wyvern"]')
    assert world.read_message(text)["preference"] == subject
    world.chat("mira", text)
    assert ("preference", subject.lower()) in noticed(world)


def test_the_rules_can_add_a_topic():
    world = world_with('[companion.topics]\ndragons = ["wyvern", "fire drake"]')
    world.chat("mira", "I hate those awful wyverns")
    assert ("topic_correlation", "dragons") in noticed(world)
