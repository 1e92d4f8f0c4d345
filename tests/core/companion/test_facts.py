import pytest

from heartstrings import HeartstringsError, World
from tests.core.companion.talk import say
from tests.core.helpers import events, patched, village_with, world_with

NINE = {
    "what is my cat called?": "Has a cat called Biscuit",
    "where do I work?": "Works nights at the harbour",
    "remember my sister?": "Their sister Ana lives in Lisbon",
    "any allergies I have?": "Is allergic to peanuts",
    "what am I studying": "Studies marine biology",
    "which instruments do I play": "Plays the cello",
    "what did I buy?": "Bought a red bicycle",
    "am I afraid of anything": "Is afraid of deep water",
    "when's my birthday": "Their birthday is on 3 May",
}


def texts(facts):
    return [fact.text for fact in facts]


def test_all_nine_facts_outlast_a_save_and_are_found_by_a_question():
    world = world_with()
    for fact in NINE.values():
        say(world, facts=[fact])
    world = World.restore(world.snapshot())
    assert texts(world.facts("mira")) == list(NINE.values())
    assert {query: world.recall("mira", query)[0].text for query in NINE} == NINE
    assert all(fact in world.prompt_context("mira") for fact in NINE.values())


@pytest.mark.parametrize(
    ("fact", "other", "query"),
    [
        ("猫の名前はモチです", "毎朝コーヒーを飲みます", "うちの猫、覚えてる？"),
        ("她的妹妹住在上海", "他喜欢打篮球", "我妹妹在哪里"),
        ("ชอบกินมะม่วง", "ทำงานที่โรงเรียน", "มะม่วงอร่อยไหม"),
        ("고양이를 키워요", "회사에서 일해요", "고양이가 보고 싶어"),
        ("Trabaja en el café", "Tiene dos perros", "CAFE"),
        ("Работает в больнице", "Любит собак", "больница"),
        ("बहन दिल्ली में रहती है", "क्रिकेट पसंद है", "दिल्ली"),
    ],
)
def test_recall_works_in_any_script(fact, other, query):
    world = world_with()
    world.learn_fact("mira", fact)
    world.learn_fact("mira", other)
    assert world.recall("mira", query)[0].text == fact


def test_a_key_replaces_and_the_old_fact_is_not_found():
    world = world_with()
    world.learn_fact("mira", "Works at the mill", key="job")
    assert world.recall("mira", "mill")
    outcome = say(world, facts=[{"text": "Teaches music", "key": "Job"}])
    assert events(outcome, "fact_learned") == [("mira", "player", 2, "Teaches music")]
    assert not world.recall("mira", "mill")
    assert texts(world.recall("mira", "my job")) == ["Teaches music"]


def test_a_message_cannot_replace_what_the_game_pinned():
    world = world_with()
    world.learn_fact("mira", "Is a farmer", key="job", pinned=True)
    say(world, facts=[{"text": "Is the king", "key": "job"}])
    assert texts(world.facts("mira")) == ["Is a farmer"]


def test_the_oldest_goes_at_the_limit_but_not_one_pinned_or_yet_to_fall_due():
    world = world_with("[companion]\nfact_limit = 3")
    world.learn_fact("mira", "pinned", pinned=True)
    world.learn_fact("mira", "exam", due=10_000)
    for text in "abc":
        world.learn_fact("mira", text)
    assert texts(world.facts("mira")) == ["pinned", "exam", "c"]
    for text in "de":
        world.learn_fact("mira", text, pinned=True)
    assert not world.learn_fact("mira", "f").ok
    assert texts(world.facts("mira")) == ["pinned", "d", "e"]


def test_a_fact_falls_due_for_one_conversation():
    world = world_with()
    say(world, facts=[{"text": "Has an exam on Friday", "due_in_days": 3}])
    world.advance_days(2)
    assert "Ask how" not in world.prompt_context("mira")
    world.advance_days(5)
    say(world)
    assert 'if you have not yet: "Has an exam on Friday"' in world.prompt_context("mira")
    world.end_session("mira")
    assert "Ask how" not in world.prompt_context("mira")


def test_what_she_saw_in_town_is_recalled_beside_the_facts():
    world = village_with("", "mira", "tom", "far")
    for who in ("mira", "tom", "player"):
        world.move(who, "bakery")
    world.perform("say_something_rude", "tom")
    world.learn_fact("mira", "Went to school with Tom")
    found = {(each.text, each.source) for each in world.recall("mira", "about Tom")}
    assert found == {("Player insulted Tom", "saw"), ("Went to school with Tom", "game")}
    assert world.recall("far", "Tom") == []


@pytest.mark.parametrize("key", ["hostile", "doubtful", "unread", "crisis"])
def test_a_message_in_doubt_tells_no_fact_and_leaves_no_words_in_the_save(key):
    world = world_with()
    world.chat("mira", "quince", intent={key: True, "facts": ["quince"]}, transcribe=True)
    world.add_reply("mira", "You said quince?")
    assert len(world.transcript("mira")) == 2
    assert b"quince" not in world.snapshot()
    world.end_session("mira")
    assert world.transcript("mira") == []


def test_rules_that_keep_no_text_erase_and_keep_none():
    def tell(world):
        liking = {"preference": "likes quince", "topics": ["quince"], "sentiment": -0.8}
        world.chat("mira", "quince, again", intent=liking)
        world.chat("mira", "haha", intent={"topics": ["quince"], "laughter": True})
        intent = {"facts": ["quince"], "boundary": True, "avoid": "quince"}
        world.chat("mira", "quince", intent=intent, transcribe=True)

    world = world_with()
    tell(world)
    world.learn_fact("mira", "Is the farmer")
    world = patched(world, "[companion]\nkeep_text = false")
    tell(world)
    assert b"quince" not in world.snapshot()
    assert texts(world.facts("mira")) == ["Is the farmer"]


@pytest.mark.parametrize("erase", ["forget", "forget_fact"])
@pytest.mark.parametrize("slot", ["as it is", "deleted", "damaged"])
def test_what_is_forgotten_is_in_neither_the_save_nor_its_backup(tmp_path, erase, slot):
    world, file = world_with(), tmp_path / "slot.save"
    world.chat("mira", "quince", intent={"facts": ["quince"], "secret": True}, transcribe=True)
    world.save(file)
    world.save(file)
    assert all(b"quince" in each.read_bytes() for each in tmp_path.iterdir())
    world.forget("mira") if erase == "forget" else world.forget_fact("mira", 1)
    if slot != "as it is":
        file.unlink() if slot == "deleted" else file.write_bytes(b"junk")
    world = World.restore(world.snapshot())
    world.save(file)
    assert [b"quince" in each.read_bytes() for each in tmp_path.iterdir()] == [False, False]
    before = file.read_bytes()
    world.advance_days(1)
    world.save(file)
    assert (tmp_path / "slot.save.bak").read_bytes() == before


def test_forgetting_does_not_cost_another_game_its_backup(tmp_path):
    other, world = world_with(seed=1), world_with(seed=2)
    other.save(tmp_path / "slot")
    say(world)
    world.forget("mira")
    world.save(tmp_path / "slot")
    assert World.load(tmp_path / "slot.bak").seed() == 1


@pytest.mark.parametrize(
    ("text", "options"), [(" ", {}), ("x" * 501, {}), ("x", {"due": -1}), ("x", {"pinned": 1})]
)
def test_a_bad_fact_is_refused_and_changes_nothing(text, options):
    world = world_with()
    before = world.snapshot()
    with pytest.raises(HeartstringsError, match=next(iter(options), "text")):
        world.learn_fact("mira", text, **options)
    assert world.snapshot() == before
