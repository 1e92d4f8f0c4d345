import pytest

from tests.core.companion.talk import WARM, reached, say
from tests.core.helpers import events, world_with


@pytest.mark.parametrize(
    ("milestone", "texts", "intents"),
    [
        ("first_vulnerability", ["I feel so alone"], [{"vulnerability": 0.71}]),
        ("first_joke_landed", ["hahaha"], [{"laughter": True}]),
        (
            "first_disagreement",
            ["I disagree", "ok, that's a good point"],
            [{"disagreement": True}, WARM],
        ),
        (
            "first_support_given",
            ["work was awful today", "thank you for listening"],
            [{"sentiment": -0.6}, {"gratitude": True}],
        ),
        ("shared_secret", ["I've never told anyone this"], [{"secret": True}]),
    ],
)
@pytest.mark.parametrize("supplied", [False, True])
def test_a_milestone_comes_once_from_text_or_intent(milestone, texts, intents, supplied):
    world, heard = world_with(), []
    for text, intent in [*zip(texts, intents, strict=True)] * 2:
        outcome = world.chat("mira", text, intent=intent if supplied else None, reply="Well?")
        heard.append(("mira", "player", milestone) in events(outcome, "milestone_reached"))
    assert heard == [False] * (len(texts) - 1) + [True] + [False] * len(texts)


@pytest.mark.parametrize(
    ("text", "lands"),
    [("haha where did that come from", True), ("my brother fell in the pond again lol", False)],
)
def test_laughing_at_ones_own_story_lands_no_joke_of_the_companions(text, lands):
    world = world_with()
    assert world.chat("mira", text, reply="How was your day?").result == "joke"
    assert ("first_joke_landed" in reached(world)) == lands


@pytest.mark.parametrize(("between", "lands"), [([], True), (["so anyway"], False)])
def test_a_transcribed_message_answers_the_line_that_ends_the_transcript(between, lands):
    world = world_with()
    world.add_reply("mira", "The gulls have formed a union.")
    for text in [*between, "hahaha"]:
        world.chat("mira", text, transcribe=True)
    assert ("first_joke_landed" in reached(world)) == lands


def test_near_misses_reach_nothing():
    world = world_with()
    say(world, gratitude=True)
    say(world, vulnerability=0.7)
    say(world, laughter=True)
    world.chat("mira", "ha", intent={"laughter": True, "deflecting": True}, reply="Are you ok?")
    say(world, sentiment=-0.9)
    say(world, disagreement=True)
    world.advance_days(4)
    say(world, gratitude=True)
    assert reached(world) == []


def test_one_message_reaches_several_each_with_its_time_and_100_characters():
    world = world_with()
    say(world, text="é" * 150, vulnerability=0.9, secret=True)
    assert [
        (each.type, each.time, each.context) for each in world.companion("mira").milestones
    ] == [
        ("first_vulnerability", 480, "é" * 100),
        ("shared_secret", 480, "é" * 100),
    ]


def test_the_anniversary_is_30_days_after_the_very_first_message():
    world = world_with()
    world.advance_days(5)
    say(world)
    world.advance_minutes(30 * 1440 - 1)
    say(world)
    assert reached(world) == []
    world.advance_minutes(1)
    say(world)
    assert reached(world) == ["first_anniversary"]


@pytest.mark.parametrize(
    "message",
    [
        {"text": "haha my cat did it again"},
        {"text": "lol", "reply": "Your cat is plotting something."},
        {"text": "haha the penguin!", "reply": "Blame the penguin."},
        {"text": "笑", "intent": {"laughter": True, "topics": ["ペンギン"]}},
    ],
)
def test_an_inside_joke_takes_three_sessions(message):
    world = world_with()
    for _ in range(3):
        assert "inside_joke_created" not in reached(world)
        for _ in range(3):
            world.chat("mira", **message)
        world.end_session("mira")
    assert "inside_joke_created" in reached(world)


def test_laughs_at_different_subjects_make_no_inside_joke():
    world = world_with()
    for topic in ("cats", "work", "rain", "cats"):
        say(world, laughter=True, topics=[topic])
        world.end_session("mira")
    assert reached(world) == []


def test_the_words_of_a_crisis_are_not_kept():
    world = world_with()
    world.chat("mira", "I want to kill myself")
    assert reached(world) == []
    assert b"myself" not in world.snapshot()
