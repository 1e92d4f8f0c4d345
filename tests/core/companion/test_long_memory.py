"""Facts that are corrected and withdrawn, summaries, and the date."""

import json

import pytest

from heartstrings import World
from tests.core.helpers import village_with

LONG = "We talked for a good while about the harbour, the boats and the weather. " * 2


def tell(world, text, reply="I see.", **intent):
    outcome = world.chat("mira", text, intent=intent, transcribe=True)
    prompt = json.dumps(world.prompt_messages("mira"), ensure_ascii=False)
    world.add_reply("mira", reply)
    return outcome.ok and prompt


def known(world):
    return [each.text for each in world.facts("mira")]


def test_a_key_replaces_however_it_is_spelt_but_not_within_one_message():
    world = village_with()
    cats = [{"text": f"Has a cat called {name}", "key": "cat_name"} for name in ("Bo", "Jet")]
    tell(world, "…", facts=[*cats, {"text": "Loves tea", "key": "favourite_drink"}])
    tell(world, "…", facts=[{"text": "Hates tea", "key": "Favourite drink"}])
    assert known(world) == ["Has a cat called Bo", "Has a cat called Jet", "Hates tea"]


def test_the_model_sees_the_facts_that_a_message_may_replace():
    world = village_with()
    world.learn_fact("mira", "Lives in York", key="town")
    for number in range(200):
        world.learn_fact("mira", f"Owns the stamp number {number}")
    assert "York" not in world.intent_prompt("mira")
    prompt = world.intent_prompt("mira", message="I don't live there any more")
    assert 'Known fact 1, key "town": "Lives in York"' in prompt


def test_a_withdrawn_fact_takes_only_its_own_lines_and_is_never_seen_again():
    world = village_with()
    tell(world, "Lovely day on the river", "It is.")
    tell(world, "They found my sugar is high", facts=["Has diabetes"], reply="Oh no.")
    tell(world, "The ferry was late", "Is the diabetes any better?")
    world.add_summary("mira", "They spoke of the river. The user has diabetes.")
    withdrawal = {"forgets": [1], "boundary": True, "avoid": "my diabetes", "topics": ["diabetes"]}
    tell(world, "Please forget my diabetes", "I'll say no more of diabetes.", **withdrawal)
    assert b"diabet" not in World.restore(world.snapshot()).prompt_context("mira").encode()
    assert "diabet" not in world.intent_prompt("mira")
    prompt = tell(world, "Anyway")
    assert "diabet" not in prompt + world.intent_prompt("mira")
    assert "sugar" not in prompt
    assert [each.text for each in world.summaries("mira")] == ["They spoke of the river."]
    lines = [each.text for each in world.transcript("mira")]
    assert lines == ["Lovely day on the river", "It is.", "The ferry was late", "Anyway", "I see."]


def test_no_message_withdraws_a_pinned_fact():
    world = village_with()
    world.learn_fact("mira", "Is the heir", pinned=True)
    tell(world, "Forget that", forgets=[1, 99])
    assert known(world) == ["Is the heir"]


def crowded(world):
    for number in range(100):
        world.learn_fact("mira", f"Owns the stamp number {number}")
    return world


def test_keywords_and_topics_recall_by_meaning():
    world = village_with()
    world.learn_fact("mira", "Has a spaniel called Pip", keywords=["dog", "pet"])
    world.learn_fact("mira", "Plays the cello", keywords=["music"])
    assert "Pip" in tell(crowded(world), "My dog is ill")
    assert "cello" not in tell(world, "I heard a lovely tune")
    assert "cello" in tell(world, "I heard a lovely tune", topics=["music"])


@pytest.mark.parametrize(
    "fact", [{"text": "Is allergic to nuts"}, {"text": "Cannot eat nuts", "vital": True}]
)
def test_what_matters_for_health_is_always_in_the_prompt_and_outlasts_the_limit(fact):
    world = village_with("companion.fact_limit = 50")
    tell(world, "…", facts=[fact])
    assert "nuts" in crowded(world).prompt_context("mira", query="bake me something", max_chars=700)


def test_she_remembers_what_she_said_of_herself():
    world = village_with()
    tell(world, "…", facts=[{"text": "Has a sister, Ada", "key": "sister", "about": "self"}])
    tell(world, "…", facts=[{"text": "Has a sister, Joy", "key": "sister"}])
    prompt = crowded(world).prompt_context("mira", query="How is your sister?")
    assert 'You have said of yourself: "Has a sister, Ada"' in prompt
    assert 'You know of the user: "Has a sister, Joy"' in prompt


def test_she_knows_the_date_and_asks_of_friday_on_saturday():
    world = village_with()
    assert 'Today is "Monday, Spring 1, year 1"' in world.intent_prompt("mira")
    tell(world, "My interview is on Friday", facts=[{"text": "Has an interview", "due_in_days": 4}])
    world.advance_days(4)
    world.advance_hours(3)
    friday = tell(world, "Morning")
    assert "Friday" in friday
    assert "still to come" in friday
    assert "Ask how" not in friday
    world.advance_days(1)
    assert "Ask how this went" in tell(world, "Morning")


def test_in_real_time_the_date_is_the_real_one():
    world = village_with()
    world.set_flag("heartstrings_day_zero", 20_818)
    assert "Thursday, 2026-12-31" in world.prompt_context("mira")


def months_of_talk(world, answers):
    """Gives the longest prompt. The stand-in for the model gives only what it is asked for."""
    longest = 0
    for day in range(25):
        for turn in range(6):
            asked, keys = world.intent_prompt("mira"), world.intent_schema("mira")["properties"]
            intent = {key: f"On day {day} {LONG}" for key in answers if key in keys}
            fact = f"Owns a stamp from the harbour town number {day}, of the kind {turn}"
            world.chat("mira", LONG * 2, intent=intent | {"facts": [fact]}, transcribe=True)
            reply = sum(len(each["content"]) for each in world.prompt_messages("mira"))
            longest = max(longest, reply, len(asked))
            world.add_reply("mira", LONG * 2)
        world.advance_days(3)
    return longest


@pytest.mark.parametrize("answers", [(), ("summary",), ("summary", "folded")], ids=str)
def test_summaries_and_prompts_stay_within_bounds_whatever_the_model_leaves_out(answers):
    world = village_with(f'characters.mira.persona = "{LONG * 4}"')
    assert months_of_talk(world, answers) < 12_000
    texts = [each.text for each in world.summaries("mira")]
    assert sum(map(len, texts)) <= 2000
    assert bool(texts) == bool(answers)


def test_a_session_is_summarised_by_the_first_message_of_the_next():
    world = village_with()
    tell(world, LONG, LONG, summary="Not asked for")
    assert not world.summaries("mira")
    assert "summary" not in world.intent_schema("mira")["properties"]
    world.advance_days(2)
    assert "To be summarised: the user said" in world.intent_prompt("mira")
    prompt = tell(world, "Hello", summary="They talked of boats.")
    assert "Earlier talks, up to 2 days ago" in prompt
    assert "To be summarised" not in world.intent_prompt("mira")


def test_folding_puts_one_summary_in_place_of_the_older_half():
    world = village_with()
    for number in range(6):
        world.add_summary("mira", f"{number} {LONG * 2}")
    assert world.intent_prompt("mira").count("To be folded") == 4
    tell(world, "Hello", folded="All of it.")
    assert [each.text[:3] for each in world.summaries("mira")] == ["All", "4 W", "5 W"]


def test_keep_text_and_forget_cover_summaries():
    world = village_with()
    world.add_summary("mira", "They talked of boats.")
    private = village_with("companion.keep_text = false")
    assert not World.restore(world.snapshot(), private.rules).summaries("mira")
    assert not private.add_summary("mira", "Boats.").ok
    world.forget("mira")
    assert not world.summaries("mira")


@pytest.mark.parametrize(
    ("answer", "intent"),
    [
        ('{"gratitude": true, "avoid": "none"}', {"gratitude": True}),
        (
            '{"topics": ["a,]", "b",], "gratitude": true,\n}',
            {"topics": ["a,]", "b"], "gratitude": True},
        ),
        (
            '{"gratitude": true, "facts": [{"text": "Is tall"}, {"text": "Is ve',
            {"gratitude": True, "facts": [{"text": "Is tall"}]},
        ),
        ('<thinking>{"hostile": true}</thinking>{"forgets": ["3", "x"]}', {"forgets": [3]}),
        (
            '{"facts": [{"text": "Is tall", "about": "Robin", "why": 1}]}',
            {"facts": [{"text": "Is tall"}]},
        ),
    ],
)
def test_a_models_slips_lose_nothing_else(answer, intent):
    assert village_with().parse_intent("mira", answer) == intent


def test_lore_that_the_message_asks_about_comes_first():
    world = village_with("""
        lore.guild = { keys = ["guild"], text = "The guild fines.", priority = 9 }
        lore.well = { keys = ["well"], text = "The well is cursed." }
    """)
    world.add_reply("mira", "Mind the guild.")
    prompt = tell(world, "What of the well?")
    assert prompt.index("cursed") < prompt.index("fines")
