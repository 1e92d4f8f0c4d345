import pytest

from tests.core.helpers import events, feel, world_with


@pytest.mark.parametrize(
    ("rule", "friendship", "romance", "activity", "emotion"),
    [
        (1, 0, 0, "emotion = 'sad'\neffects = { friendship = 50 }", "sad"),
        (2, 30, 50, "effects = { romance = 10 }", "sad"),
        (2, -45, 0, "effects = { friendship = -5 }", "angry"),
        (3, 45, 0, "effects = { friendship = 5, romance = 10 }", "happy"),
        (3, 45, 65, "effects = { friendship = 10 }", "flirty"),
        (4, 80, 0, "effects = { friendship = -10 }", "sad"),
        (4, 0, 0, "effects = { friendship = -14 }", "sad"),
        (4, 0, 0, "effects = { friendship = 30, trust = -15 }", "angry"),
        (4, -100, 0, "effects = { friendship = -1 }", "angry"),
        (5, 60, 0, "", "happy"),
        (5, -60, 0, "", "angry"),
        (6, -90, 0, "effects = { friendship = 10 }", "neutral"),
        (7, 0, 0, "effects = { friendship = 5, romance = 5 }", "flirty"),
        (7, 0, 0, "effects = { friendship = 6, romance = 5 }", "happy"),
        (7, 0, 0, "effects = { rivalry = -20 }", "happy"),
        (7, 100, 0, "effects = { romance = 1 }", "flirty"),
    ],
)
def test_the_first_rule_that_applies_wins(rule, friendship, romance, activity, emotion):
    world = world_with(f"[activities.x]\n{activity}")
    feel(world, friendship=friendship, romance=romance)
    world.perform("x", "mira")
    assert world.emotion("mira") == world.history("mira")[-1].emotion == emotion


def test_a_reaction_lasts_one_hour():
    world = world_with()
    world.perform("flirt", "mira")
    assert not world.advance_minutes(59).events
    assert events(world.advance_minutes(1), "emotion_changed") == [
        ("mira", "player", "flirty", "neutral")
    ]


def test_settle_ends_a_reaction_and_adjust_causes_none():
    world = world_with()
    world.react("mira", "angry")
    world.adjust("mira", "friendship", 60)
    assert world.emotion("mira") == "angry"
    world.settle("mira")
    assert world.emotion("mira") == "happy"


def test_meeting_is_neutral_and_happens_once():
    world = world_with()
    feel(world, friendship=60)
    assert world.relationship("mira").first_met is None
    assert events(world.meet("mira"), "met") == [("mira", "player")]
    assert world.emotion("mira") == "neutral"
    world.advance_hours(2)
    assert not events(world.perform("flirt", "mira"), "met")
    relationship = world.relationship("mira")
    assert (relationship.first_met, relationship.last_interaction) == (480, 600)


def test_an_activity_between_strangers_is_their_meeting():
    world = world_with()
    assert world.perform("flirt", "mira").events[0].type == "met"
    assert world.emotion("mira") == "flirty"


def test_a_missing_picture_falls_back():
    assert world_with().emotion_fallbacks("flirty") == ["flirty", "happy", "neutral"]


def test_a_portrait_prompt_has_the_look_the_emotion_and_the_bands():
    world = world_with("[settings]\nportrait_style = 'ink'\n[characters.mira]\nlook = 'red hair'")
    feel(world, friendship=55, romance=25)
    assert world.portrait_prompt("mira", emotion="sad") == (
        "Portrait of mira, red hair, sad expression, downcast eyes, warm smile, relaxed,"
        " shy smile, blush, ink"
    )
