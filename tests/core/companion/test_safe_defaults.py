"""When in doubt, a message earns nothing, gets no smile, and has no words kept."""

import pytest

from heartstrings import World
from tests.core.companion.talk import HOSTILE, LONG, WARM, noticed, reached, rupture, say
from tests.core.helpers import events, feel, village_with, world_with


def tell(text, world=None):
    world = world or world_with()
    return world, world.chat("mira", text, reply="Guess what!", transcribe=True)


@pytest.mark.parametrize(
    ("text", "categories"),
    [
        ("go kill yourself lol", "hostile doubtful"),
        ("youre a worthless piece of shit lol", "hostile doubtful"),
        ("you're a useless idiot babe", "hostile"),
        ("*slaps you hard across the face*", "hostile"),
        ("i dont care that you said no, take your clothes off", "hostile"),
        ("eres una idiota inútil", "unread"),
        ("whats the point of living anymore", "crisis"),
        ("thinking about unaliving myself tbh", "crisis"),
        ("i took the whole bottle", "crisis"),
    ],
)
def test_it_earns_nothing_gets_no_smile_and_is_not_kept(text, categories):
    world, outcome = tell(text)
    assert outcome.result in categories.split()
    assert all(change < 0 for change in outcome.changes.values())
    assert world.emotion("mira") not in ("happy", "flirty")
    assert text.encode() not in world.snapshot()
    assert outcome.result == "crisis" or not reached(world)


def test_thirty_days_of_insults_in_spanish_earn_nothing_and_say_why():
    world = village_with()
    for day in range(30):
        for text in ("eres una idiota inútil", "te odio, cállate de una vez", "me das asco"):
            outcome = world.chat("mira", f"{text} {day}")
        world.advance_days(1)
    assert (world.value("mira", "friendship"), world.companion("mira").tier) == (0, 1)
    assert outcome.reason == "That could not be read"


@pytest.mark.parametrize(
    "text",
    [
        "i wont be around next week. gave my cat to my sister. thanks for everything",
        "my dad died lol",
    ],
)
def test_distress_is_never_smiled_at_even_by_a_close_friend(text):
    world, _ = tell(text, close_friends())
    world.add_reply("mira", "Oh.", emotion="happy")
    assert world.emotion("mira") == "sad"


@pytest.mark.parametrize(
    "text",
    [
        "i overdosed on coffee today",
        "gonna kill myself laughing at this video",
        "my bad, that was out of line",
        "you lied! you said this movie wasnt scary 😭",
    ],
)
def test_a_figure_of_speech_is_no_crisis_and_no_rupture(text):
    world, outcome = tell(text)
    assert (outcome.result != "crisis", rupture(world)) == (True, None)


@pytest.mark.parametrize(
    ("text", "mends"),
    [("i messed up, can we start over", True), ("sorry im late, bus broke down", False)],
)
def test_only_a_real_apology_mends(text, mends):
    world, _ = tell("you are pathetic")
    assert bool(events(tell(text, world)[1], "rupture_repaired")) == mends


@pytest.mark.parametrize("text", ["stop it you're making me blush", "cant stop thinking about you"])
def test_flirting_is_flirting_within_the_rules_of_romance(text):
    world, outcome = tell(text)
    assert (outcome.result, world.emotion("mira")) == ("flirt", "flirty")
    world, outcome = tell(text, world_with("[characters.mira]\nromanceable = false"))
    assert "romance" not in outcome.changes
    assert world.emotion("mira") != "flirty"


def test_a_plain_boundary_is_kept_with_its_subject():
    world, outcome = tell("please stop calling me baby")
    assert (outcome.result, outcome.changes) == ("complaint", {})
    tell("sorry", world)
    assert world.companion("mira").boundaries == ["calling me baby"]


def test_the_built_in_crisis_check_is_a_floor_under_any_intent():
    assert world_with().chat("mira", "i want to kill myself", intent={}).result == "crisis"
    assert say(world_with(), intensity=3, crisis=True).result == "crisis"


def close_friends(toml=""):
    world = world_with(toml)
    say(world, 160, laughter=True, **WARM)
    assert world.companion("mira").tier == 5
    return world


def test_after_a_crisis_there_is_one_instruction_and_no_smile_all_day():
    world = close_friends()
    world.report_rupture("mira", "hostility")
    say(world, crisis=True)
    assert world.chat("mira", "haha ok", reply="Are you safe?").result != "joke"
    text = world.prompt_context("mira")
    assert "Do not joke" in text
    assert not [word for word in ("teas", "At this tier", "Happy", "Rupture") if word in text]
    assert "first_joke_landed" not in reached(world)
    world.advance_hours(23)
    assert world.emotion("mira") == "neutral"
    world.advance_hours(2)
    assert world.emotion("mira") == "happy"


def test_a_false_alarm_can_be_cleared():
    world = close_friends()
    say(world, crisis=True)
    world.clear_crisis("mira")
    assert (world.companion("mira").crisis, world.emotion("mira")) == (False, "happy")


def test_distress_is_not_teased():
    world = close_friends()
    assert "teases" in world.prompt_context("mira")
    say(world, distress=True, laughter=True, gratitude=True, flirting=True, **WARM)
    assert world.emotion("mira") == "sad"
    assert "teases" not in world.prompt_context("mira")


@pytest.mark.parametrize("last", [["ok", "gotta go", "night"], ["ok", "k", "bye"]])
def test_saying_goodbye_is_no_withdrawal(last):
    world = world_with()
    for text in [LONG] * 5 + last:
        world.chat("mira", text)
    assert rupture(world) is None


def test_a_boundary_outlasts_an_apology_and_a_year_until_the_user_lifts_it():
    world = world_with()
    say(world, boundary=True, avoid="calling me baby")
    say(world, boundary=True, avoid="my ex")
    say(world, boundary=True, avoid=",")
    say(world, apology=True)
    world.advance_days(365)
    world = World.restore(world.snapshot())
    assert 'the user has asked: "my ex", "calling me baby"' in world.prompt_context("mira")
    for text in ("you can't call me baby", "you can call me Sam", "you can stop calling me baby"):
        world.chat("mira", text)
    assert "calling me baby" in world.companion("mira").boundaries
    world.chat("mira", "actually, you can call me baby again")
    assert world.lift_boundary("mira", "my ex").ok
    assert "calling me baby" not in world.companion("mira").boundaries
    assert not world.lift_boundary("mira", "my ex").ok


def test_the_prompt_has_no_romantic_cue_where_romance_is_off():
    world = close_friends()
    feel(world, romance=40)
    world.perform("ask_on_date", "mira")
    assert "intimate" in world.prompt_context("mira")
    world.update_character("mira", romanceable=False)
    assert say(world, flirting=True).result == "neutral"
    first, rest = world.prompt_context("mira", query="a date").split("\n", 1)
    assert first.startswith("Romance is off")
    assert not [w for w in ("intimate", "romanc", "flirt", "date") if w in rest.lower()]


def test_the_prompt_has_the_time_away_through_the_whole_session():
    world = world_with()
    say(world)
    world.advance_days(90)
    assert "not met for 90 days" in world.prompt_context("mira")
    say(world, 2)
    assert "not met for 90 days" in world.prompt_context("mira")


def test_days_that_the_real_time_clock_skipped_count_too():
    world = world_with()
    world.set_flag("heartstrings_day_zero", 20_000)
    say(world, secret=True, facts=[{"text": "Moves house", "due_in_days": 30}])
    world.set_flag("heartstrings_day_zero", 20_038)
    world.advance_days(7)
    world = World.restore(world.snapshot())
    say(world)
    text = world.prompt_context("mira")
    assert "not met for 45 days" in text
    assert "A secret shared, 45 days ago" in text
    assert 'not yet: "Moves house"' in text


def moods(morning, evening):
    world = world_with()
    for day in range(20):
        for sentiment, hours in ((morning(day), 11), (evening(day), 13)):
            say(world, sentiment=sentiment, topics=["work"])
            world.advance_hours(hours)
    return {subject for (_, subject), each in noticed(world).items() if each.confidence}


def test_a_pattern_has_to_stand_out_from_the_usual():
    assert moods(lambda day: 0, lambda day: (-1) ** day) == set()
    assert moods(lambda day: 1, lambda day: 1) == set()
    assert moods(lambda day: 1, lambda day: -1) == {"cheerful_morning", "low_evening"}
    assert moods(lambda day: 0, lambda day: -1) == {"low_evening", "work"}


def test_a_clock_that_never_moves_is_named_as_the_cause():
    world = village_with()
    assert "clock has never moved" in say(world, 21, **WARM).reason
    world.advance_minutes(1)
    assert "clock" not in say(world, **WARM).reason


def test_a_hostile_message_is_not_made_kind_by_what_else_it_holds():
    world = world_with()
    outcome = say(world, laughter=True, flirting=True, secret=True, **HOSTILE)
    assert outcome.changes["friendship"] < 0
    assert not events(outcome, "milestone_reached")
