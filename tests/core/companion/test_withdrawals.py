"""What a user withdraws is gone in whatever words it was kept, and nothing else is."""

import pytest

from tests.core.helpers import village_with


def say(world, text, **intent):
    world.chat("mira", text, intent=intent or None, transcribe=True)
    world.add_reply("mira", "I see.")


def test_it_goes_where_it_was_put_in_other_words():
    world = village_with("")
    say(world, "News!", facts=[{"text": "Is pregnant", "keywords": ["infant", "expecting"]}])
    say(world, "I'm scared about the infant", sentiment=-1, topics=["infant"])
    world.add_summary("mira", "The user is expecting in June. They like tea.")
    world.forget_fact("mira", 1)
    assert [each.text for each in world.summaries("mira")] == ["They like tea."]
    assert b"infant" not in world.snapshot()


def test_its_earlier_form_goes_with_it():
    world = village_with("")
    say(world, "I have HIV", facts=[{"text": "Has HIV", "key": "health"}])
    say(world, "It is under control", facts=[{"text": "Is on treatment", "key": "health"}])
    say(world, "Forget all that", forgets=[2])
    assert b"HIV" not in world.snapshot()


def test_what_is_only_no_longer_true_takes_nothing_with_it():
    world, summary = village_with(""), "The user's mother is in hospital."
    say(world, "I'm a nurse", facts=["Is a nurse at the hospital"])
    world.add_summary("mira", summary)
    say(world, "I quit", outdated=[1])
    assert not world.facts("mira")
    assert [each.text for each in world.summaries("mira")] == [summary]


@pytest.mark.parametrize(
    ("text", "is_gone"),
    [
        ("please forget that", True),
        ("Forget what I just said.", True),
        ("could you forget I said that", True),
        ("did you forget that?", False),
        ("never forget that", False),
        ("I always forget that", False),
    ],
)
def test_the_last_message_can_be_withdrawn_with_no_model_and_no_fact(text, is_gone):
    world = village_with("")
    say(world, "I stole from the mill")
    say(world, text)
    assert (b"stole" not in world.snapshot()) == is_gone


def test_with_no_text_kept_a_models_topics_and_preferences_are_not():
    world = village_with("companion.keep_text = false")
    say(world, "A hard day at work", sentiment=-1, topics=["abortion"], preference="likes rum")
    assert b"abortion" not in world.snapshot() and b"likes rum" not in world.snapshot()


def test_an_allergy_stays_in_the_prompt_among_many_other_vital_facts():
    world = village_with("")
    world.learn_fact("mira", "Has a deadly peanut allergy")
    for number in range(30):
        world.learn_fact("mira", f"Cousin number {number} has diabetes")
    assert "peanut" in str(world.prompt_messages("mira"))
