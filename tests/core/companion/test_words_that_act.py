import pytest

from heartstrings import HeartstringsError
from tests.core.companion.talk import reached, say
from tests.core.helpers import events, feel, problems_in, village_with, world_with

BERRIES = '[items.berries]\n[characters.mira]\ntastes = { berries = "loved" }'
OWN = """
[companion.messages.baking]
means = "Talk of baking"
keys = ["sourdough", "bread roll"]
effects = { respect = 3 }
[companion.milestones]
first_recipe = { category = "baking" }
respected = { when = "respect >= 6" }
"""


def test_asking_her_out_meets_the_buttons_requirements():
    world = world_with()
    refusal = world.why_not("ask_on_date", "mira")
    outcome = world.chat("mira", "Will you go out with me?")
    assert outcome.ok
    assert not events(outcome, "activity_performed")
    assert outcome.reason.startswith(refusal[:10])
    assert '"Ask on a date". Say no in your own words' in world.prompt_context("mira")
    feel(world, friendship=30, romance=40)
    outcome = world.chat("mira", "so... will you go out with me")
    assert events(outcome, "activity_performed")[0][0] == "ask_on_date"
    assert outcome.changes["romance"] == world.value("mira", "romance") - 40 >= 15
    assert "You accept" in world.prompt_context("mira")
    say(world)
    assert "Ask on a date" not in world.prompt_context("mira").split("Now:")[0]


def test_a_refusal_to_go_out_is_no_invitation():
    world = world_with()
    feel(world, friendship=30, romance=40)
    assert not events(world.chat("mira", "don't go on a date with me"), "activity_performed")


def test_words_and_buttons_share_one_limit():
    world = village_with(BERRIES)
    assert events(say(world, gift="berries"), "gift_given")[0][-1] == "loved"
    assert 'To you it is "loved"' in world.prompt_context("mira")
    assert say(world, gift="berries").reason == world.why_not_give("berries", "mira") != ""


@pytest.mark.parametrize("key", ["hostile", "doubtful", "unread", "crisis", "boundary"])
def test_an_unkind_message_gains_nothing_by_what_it_names(key):
    outcome = say(village_with(BERRIES), gift="berries", activity="share_secret", **{key: True})
    assert all(change < 0 for change in outcome.changes.values())


def test_what_a_painful_message_does_brings_no_smile():
    world = world_with()
    assert events(say(world, vulnerability=1, activity="share_secret"), "activity_performed")
    assert world.emotion("mira") == "sad"


def test_small_talk_does_not_count_again_as_an_activity():
    assert say(world_with(), activity="friendly_chat").changes == {"friendship": 1}


STORIES = """
[storylets.oven]
text = "The oven is on fire."
choices.help = { label = "Fetch water", effects = { friendship = 8 } }
choices.boast = { requires = "respect >= 50", effects = { respect = 1 } }
[promises.berries]
days = 3
[secrets.debt]
about = "tom"
known_by = ["mira"]
text = "Tom owes the guild a fortune"
[characters]
mira = {}
tom = { name = "Tom" }
"""


def test_words_choose_in_the_storylet_with_that_character():
    world = world_with(STORIES)
    assert "choice" not in world.intent_schema("mira")["properties"]
    world.start_storylet("oven", "mira")
    assert world.intent_schema("mira")["properties"]["choice"]["enum"] == ["", "help", "boast"]
    assert "The oven is on fire." in world.prompt_context("mira")
    assert say(world, choice="boast").reason.startswith("Needs respect")
    world.chat("tom", "Yes", intent={"choice": "help"})
    say(world, choice="help", hostile=True)
    assert world.active_storylet()
    assert events(say(world, choice="help"), "storylet_ended") == [
        ("oven", "mira", "player", "help")
    ]


def test_words_make_a_promise_once():
    world = world_with(STORIES)
    assert events(say(world, promise="berries"), "promise_made") == [("berries", "mira", "player")]
    assert say(world, promise="berries").reason == "That is promised already"
    assert 'promised you: "Berries"' in world.prompt_context("mira")


def test_the_model_is_not_sent_a_secret_or_a_private_deed_that_the_user_does_not_know():
    world = world_with(STORIES)
    world.perform("share_secret", "mira", "tom")
    text = world.prompt_context("mira", query="Tom's debt, and the secret that he shared")
    assert 'invent nothing: "Debt, about Tom"' in text
    assert "fortune" not in text
    assert world.recall("mira", "Tom") == []
    world.tell("debt", "player", "mira")
    text = world.prompt_context("mira")
    assert ("fortune" in text, "invent nothing" in text) == (True, False)


def test_an_id_that_the_rules_lack_is_a_mistake():
    world = world_with()
    with pytest.raises(HeartstringsError, match=r'intent\.activity.*Did you mean "ask_on_date"'):
        say(world, activity="ask_on_dat")
    assert world.companion("mira").messages == 0


def test_a_game_has_its_own_categories_and_milestones():
    world = world_with(OWN)
    assert world.chat("mira", "I made bread rolls today").result == "baking"
    assert reached(world) == ["first_recipe"]
    assert say(world, category="baking", hostile=True).result == "hostile"
    assert say(world, category="baking").changes == {"respect": 3}
    assert "respected" in reached(world)
    assert world.intent_schema()["properties"]["category"]["enum"] == ["", "baking"]
    assert '"baking" for "Talk of baking"' in world.intent_prompt("mira")


def test_a_misspelt_category_or_milestone_is_still_a_mistake():
    assert 'Did you mean "joke"' in problems_in("[companion.messages.jokes]")[0]
    assert 'Did you mean "shared_secret"' in problems_in("[companion.milestones.shared_secrets]")[0]


@pytest.mark.parametrize(
    ("answer", "intent"),
    [
        ('<think>{"crisis": true}</think>```json\n{"hostile": true}\n```', {"hostile": True}),
        ('{"mood": 1, "laughter": "true", "gift": "moon", "apology": 7}', {"laughter": True}),
        ('{"activity": "friendly_chat", "facts": [1, "Has a cat"]}', {"facts": ["Has a cat"]}),
        ('{"activity": ["x"], "sentiment": NaN, "topics": "x"}', {}),
        ('{"hostile": tr', {}),
        ("Hello!", {}),
        ('{"a":' * 100_000, {}),
    ],
    ids=range(7),
)
def test_what_is_usable_of_a_models_answer_is_kept(answer, intent):
    assert world_with().parse_intent("mira", answer) == intent


FINE = """
args.fine = 0
characters.mira = {}
[storylets.caught]
text = "That will be {fine} coins."
choices.pay = { requires = "arg('fine') > 0", effects = { respect = "arg('fine')" } }
"""


@pytest.mark.parametrize(("passed", "gain"), [(None, 7), ({"fine": 3}, 3)])
def test_a_scene_keeps_its_args_in_chat_unless_the_message_passes_others(passed, gain):
    world = world_with(FINE)
    world.start_storylet("caught", "mira", args={"fine": 7})
    assert "That will be 7 coins." in world.prompt_context("mira")
    outcome = world.chat("mira", "Here you are", intent={"choice": "pay"}, args=passed)
    assert outcome.changes["respect"] == gain
