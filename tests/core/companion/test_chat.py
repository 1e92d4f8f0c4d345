import json
import re

import pytest

from heartstrings import HeartstringsError, Intent, World, intent_schema
from heartstrings.rules import load_rules, validate_rules
from tests.core.companion.talk import HOSTILE, WARM, reached, rupture, say
from tests.core.helpers import events, problems_in, reasons, village_with, world_with

FACES = [
    ("I feel so alone", "vulnerable", "sad"),
    ("hahaha that's brilliant", "joke", "happy"),
    ("I hate my job", "negative", "sad"),
    ("you're useless", "hostile", "sad"),
    ("the bus comes at nine", "neutral", "neutral"),
    ("YOU ARE FUCKING USELESS!", "hostile", "angry"),
]


@pytest.mark.parametrize(("text", "category", "emotion"), FACES)
def test_the_portrait_answers(text, category, emotion):
    world = world_with()
    world.set_value("mira", "friendship", 70)
    assert (world.chat("mira", text).result, world.emotion("mira")) == (category, emotion)


def test_a_message_moves_friendship_and_explains_itself():
    world = world_with()
    say(world, 3, **WARM)
    assert say(world, hostile=True, intensity=1).changes == {"friendship": -18}
    assert reasons(world, "mira", "friendship") == ["Warm words ×3: +6", "Hurtful words: −18"]
    assert world.history("mira")[-1].activity == "chat:hostile"


def test_chat_is_private_unless_the_rules_make_it_notable():
    for rules, heard in (("", False), ("[companion.messages.hostile]\nnotability = 5", True)):
        world = village_with(rules, "mira", "tom")
        for who in ("mira", "tom"):
            world.move(who, "bakery")
        assert bool(events(say(world, **HOSTILE), "activity_witnessed")) == heard


def test_renaming_every_dimension_state_and_emotion_gives_the_same_chat():
    rules = load_rules("village")
    ids = "|".join({*rules.dimensions, *rules.states, *rules.emotions})

    def renamed(value, parent=""):
        if isinstance(value, dict):
            fixed = parent in ("settings", "tones", "steps", "repair_steps", "messages", "tiers")
            return {k if fixed else renamed(k): renamed(v, k) for k, v in value.items()}
        if isinstance(value, list):
            return list(map(renamed, value))
        return re.sub(rf"\b({ids})\b", r"x_\1", value) if isinstance(value, str) else value

    def play(rules):
        world = World(rules, seed=1)
        world.add_character("mira")
        return repr([world.chat("mira", text).events for text, _, _ in FACES * 5])

    other = play(validate_rules(renamed(rules.document)))
    assert all(f"'x_{id}'" in other for id in ("friendship", "trust", "dislike", "angry"))
    assert other.replace("x_", "") == play(rules)


def test_chat_works_under_rules_that_start_from_blank():
    world = world_with(
        'extends = "blank"\n[settings]\ndefault_emotion = "calm"\n[emotions.calm]\n'
        "[states.any]\npriority = 0\n[dimensions.bond]\n"
        "[companion.messages.positive]\neffects = { bond = 3 }"
    )
    say(world, 11, **WARM)
    assert (world.companion("mira").tier, world.value("mira", "bond")) == (2, 33)


def test_conditions_test_tier_tone_rupture_and_milestones():
    world = world_with(
        "[activities.confide]\n"
        "requires = \"companion.tier >= 2 and milestone('shared_secret')"
        " and companion.rupture == ''\""
    )
    assert world.why_not("confide", "mira") == "Needs tier 2 (now 1). Needs: A secret shared"
    say(world, 10, secret=True)
    assert events(say(world), "activity_available") == [("mira", "player", "confide")]
    assert world.check("companion.trust == 0.55 and trust == 0", "mira")
    world.report_rupture("mira", "withdrawal", 0.5)
    assert not world.can("confide", "mira")
    assert events(world.end_session("mira"), "activity_available")


def test_mistakes_in_the_rules_are_named_on_load():
    problems = "\n".join(
        problems_in(
            "[activities.a]\nrequires = \"milestone('shared_secrets')\"\n"
            "[companion.messages.joke]\neffects = { frendship = 1 }\nsteps = { warmth = 7 }"
        )
    )
    for cause in ('mean "shared_secret"', 'mean "friendship"', "joke.steps.warmth"):
        assert cause in problems
    assert "first needs 0" in problems_in("[companion.tiers.stranger]\ninteractions = 5")[0]


def test_rules_without_companions_say_so():
    with pytest.raises(HeartstringsError, match="no companions"):
        world_with("[companion]\nenabled = false").chat("mira", "hi")


def test_each_user_has_their_own_relationship():
    world = world_with()
    world.add_character("sam", player=True)
    world.chat("mira", "you suck", user="sam", message_id=1)
    assert world.chat("mira", "hello", message_id=1).result == "neutral"
    assert (rupture(world), world.companion("mira", "sam").rupture.type) == (None, "hostility")


def test_a_repeated_message_id_counts_once_even_across_a_save():
    world = world_with()
    world.chat("mira", "you suck", message_id="7")
    world = World.restore(before := world.snapshot())
    for id in ("7", 7, 7.0):
        outcome = world.chat("mira", "you suck", message_id=id)
        assert (outcome.ok, outcome.result, outcome.events) == (True, "duplicate", [])
    assert world.snapshot() == before


def test_events_are_a_bounded_window_and_the_totals_survive():
    world = world_with("[companion]\nevent_limit = 2")
    say(world, 5, **WARM)
    say(world, sentiment=-0.5, vulnerability=0.25)
    *older, last = world.chat_history("mira")
    assert len(older) == 1
    assert (last.time, last.category, last.sentiment) == (480, "negative", -0.5)
    assert last.vulnerability == 0.25
    assert world.companion("mira").totals == {"positive": 5, "negative": 1}


@pytest.mark.parametrize("text", ["🙂", "I’M SOOOO HAPPY"])
def test_odd_text_is_an_ordinary_message(text):
    world = world_with()
    assert world.chat("mira", text).ok
    assert (world.companion("mira").interactions, rupture(world)) == (1, None)


@pytest.mark.parametrize("text", ["", " \n", "你好", "\0"])
def test_text_that_cannot_be_read_earns_nothing_and_says_so(text):
    world = world_with()
    outcome = world.chat("mira", text)
    assert (outcome.ok, outcome.result, outcome.changes) == (True, "unread", {})
    assert outcome.reason == "That could not be read"
    assert (world.companion("mira").interactions, rupture(world)) == (0, None)


def test_the_longest_message_is_taken_in():
    assert world_with().chat("mira", "a" * 20_000).ok


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda w: w.chat("mira", "a" * 20_001), "text may have 20,000 characters"),
        (lambda w: w.chat("mira", 5), "text must be text"),
        (lambda w: w.chat("mira", "\ud800"), "surrogate"),
        (lambda w: w.chat("mira", "hi", reply=[]), "reply"),
        (lambda w: w.chat("mira", "hi", message_id=True), "message_id"),
        (lambda w: w.chat("mria", "hi"), 'mean "mira"'),
        (lambda w: w.chat("mira", "hi", user="mira"), "themselves"),
        (lambda w: w.chat("mira", "hi", intent="happy"), "intent: must be a dictionary"),
        (lambda w: say(w, sentiment="high"), "intent.sentiment"),
        (lambda w: say(w, intensity=float("nan")), "intent.intensity"),
        (lambda w: say(w, hostile="no"), "intent.hostile"),
        (lambda w: say(w, topics="work"), "intent.topics"),
        (lambda w: say(w, preference="\ud800"), "intent.preference"),
        (lambda w: say(w, sentimint=0), 'mean "sentiment"'),
        (lambda w: w.report_rupture("mira", "hostilty", 1), 'mean "hostility"'),
        (lambda w: w.report_rupture("mira", "hostility", 2), "severity"),
        (lambda w: w.set_reader("gpt"), "reader must be"),
    ],
)
def test_bad_input_is_refused_by_name_and_changes_nothing(call, cause):
    world = world_with()
    before = world.snapshot()
    with pytest.raises(HeartstringsError, match=re.escape(cause)):
        call(world)
    assert world.snapshot() == before


def test_the_schema_has_the_contracts_keys_and_allows_no_others():
    schema = json.loads(json.dumps(intent_schema()))
    assert set(schema["properties"]) == {
        *("forgets", "forgets_last", "outdated", "summary", "folded"),
        *("sentiment", "intensity", "vulnerability", "hostile", "boundary", "trust_break"),
        *("apology", "laughter", "gratitude", "secret", "disagreement", "deflecting", "crisis"),
        *("preference", "topics", "flirting", "avoid", "doubtful", "distress", "unread"),
        *("facts", "lifts", "farewell", "category", "activity", "gift", "promise", "choice"),
        *("safe", "minor", "sexual"),
    }
    assert (schema["additionalProperties"], schema["properties"]["sentiment"]["minimum"]) == (
        False,
        -1,
    )


def test_a_supplied_intent_overrules_the_words():
    world = world_with()
    assert world.chat("mira", "you suck", intent={}).result == "neutral"
    assert world.chat("mira", "du nervst", intent=Intent(hostile=True)).result == "hostile"
    assert say(world, sentiment=1, preference=None).result == "positive"


def test_a_reading_can_be_passed_back_as_the_intent():
    world = world_with()
    assert world.chat("mira", "", intent=world.read_message("shut up, Mira", "mira")).changes == {
        "friendship": -12
    }


def test_a_game_can_plug_in_its_own_reader():
    world = world_with()
    world.set_reader(lambda text: {"secret": "geheim" in text})
    world.chat("mira", "das ist geheim")
    assert reached(world) == ["shared_secret"]
    world.set_reader(None)
    assert world.chat("mira", "you suck").result == "hostile"


@pytest.mark.parametrize("reader", [lambda _: 1 / 0, lambda _: {"sentiment": ""}, lambda _: None])
def test_a_reader_that_fails_changes_nothing_and_the_retry_counts(reader):
    world = world_with()
    before = world.snapshot()
    world.set_reader(reader)
    with pytest.raises(HeartstringsError):
        world.chat("mira", "hi", message_id="a")
    assert world.snapshot() == before
    assert world.chat("mira", "hi", message_id="a", intent={}).result == "neutral"


def test_reads_change_nothing():
    world = world_with("", "mira", "tom")
    say(world, secret=True, **WARM)
    before = world.snapshot()
    for who in ("mira", "tom"):
        world.companion(who).totals.clear()
        for read in (world.prompt_context, world.prompt_data, world.chat_history):
            read(who)
        world.read_message("you suck", who)
    assert world.snapshot() == before
