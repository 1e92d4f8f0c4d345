import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartstrings import SaveError, World
from heartstrings.saves import envelope
from tests.core.companion.talk import HOSTILE, LONG, WARM, noticed, say
from tests.core.helpers import events, rules_from, village_with, world_with

PRIVATE = "[companion]\nkeep_text = false"
PATTERN = {
    "type": "behavior",
    "subject": "deflects",
    "observations": 1,
    "first_seen": 0,
    "last_seen": 0,
}
TEXTS = [LONG, "ok", "you suck", "sorry", "I feel so alone", "thanks", "haha my cat", "I love tea"]
STEPS = st.one_of(
    st.tuples(st.just("chat"), st.just("mira"), st.sampled_from(TEXTS)),
    st.tuples(st.just("chat"), st.just("mira"), st.text(max_size=9)),
    st.tuples(st.just("advance_minutes"), st.sampled_from([5, 30, 1440, 6000])),
    st.tuples(st.sampled_from(["end_session", "repair", "surface_pattern"]), st.just("mira")),
    st.sampled_from([("report_rupture", "mira", "withdrawal", 0.2), ("forget", "mira")]),
)


def confide(world):
    world.chat("mira", "I've never told anyone this, but I keep zebras", reply="Go on, aardvark")
    world.chat("mira", "I really love quinces")
    world.chat("mira", "haha the walrus!", reply="Mind the walrus")
    world.chat("mira", "the yacht leaves at nine")


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.lists(STEPS, min_size=20, max_size=60))
def test_a_save_and_load_after_every_call_changes_nothing(steps):
    quick = "[companion]\nprogress = { messages_between_steps = 1 }\npatterns.min_observations = 1"
    unbroken, broken = village_with(quick), village_with(quick)
    for call, *arguments in steps:
        assert getattr(broken, call)(*arguments) == getattr(unbroken, call)(*arguments)
        broken = World.restore(broken.snapshot(), broken.rules)
    assert broken.snapshot() == unbroken.snapshot()
    assert broken.prompt_context("mira") == unbroken.prompt_context("mira")


def test_a_save_holds_no_words_but_milestones_contexts():
    world = village_with()
    confide(world)
    kept = [w for w in (b"zebras", b"quinces", b"aardvark", b"yacht") if w in world.snapshot()]
    assert kept == [b"zebras"]


def test_a_rule_keeps_no_words_at_all_and_erases_those_already_kept():
    private, patched = world_with(PRIVATE), world_with()
    confide(private)
    confide(patched)
    for world in (private, World.restore(patched.snapshot(), rules_from(PRIVATE))):
        assert world.companion("mira").milestones
        assert not [w for w in (b"zebras", b"quinces", b"walrus") if w in world.snapshot()]


@pytest.mark.parametrize("rules", ["", PRIVATE])
def test_a_preference_is_kept_as_a_known_subject_or_with_text_as_supplied(rules):
    world = world_with(rules)
    world.chat("mira", "I love Ottoline's tea in Zanzibar")
    say(world, preference="likes marzipan walruses")
    assert b"ottoline" not in world.snapshot().lower()
    assert b"zanzibar" not in world.snapshot().lower()
    for later in rules, PRIVATE:
        world = World.restore(world.snapshot(), rules_from(later))
        subjects = {subject for kind, subject in noticed(world) if kind == "preference"}
        assert subjects == {"likes tea"} | (set() if later else {"likes marzipan walruses"})


def test_forgetting_leaves_the_world_as_if_they_had_never_talked():
    # Who has come to a player today is the player's own record, and stays.
    world, untouched = (village_with("[stories]\napproaches_per_day = 0") for _ in range(2))
    confide(world)
    say(world, 11, **WARM)
    say(world, 4, **HOSTILE)
    friendship = world.value("mira", "friendship")
    outcome = world.forget("mira")
    assert outcome.changes["friendship"] == -friendship
    assert events(outcome, "tier_changed") == [("mira", "player", 2, 1)]
    assert events(outcome, "state_changed") == [("mira", "player", "dislike", "stranger")]
    assert events(outcome, "emotion_changed")[0][3] == "neutral"
    (_, left), (_, blank) = envelope.unseal(world.snapshot()), envelope.unseal(untouched.snapshot())
    left["world"]["happenings"] = (0,)  # All that stays is a count of everything that has happened.
    assert left.pop("erasures")
    assert left == blank
    assert world.advance_hours(2).events == []


def test_forgetting_one_user_keeps_the_others():
    world = world_with()
    world.add_character("sam", player=True)
    world.chat("mira", "hello", user="sam")
    world.forget("mira")
    assert world.companion("mira", "sam").messages == 1


@pytest.mark.parametrize("leaver", ["mira", "sam"])
def test_removing_either_character_erases_their_chat(leaver):
    world = world_with()
    world.add_character("sam", player=True)
    world.chat("mira", "I've never told anyone about the zebras", user="sam")
    world.remove_character(leaver)
    assert b"zebras" not in World.restore(world.snapshot()).snapshot()
    assert world.advance_hours(1).events == []


def test_a_patch_that_removes_rules_keeps_their_data_dormant():
    world = world_with()
    say(world, 31, secret=True, preference="tea")
    gone = ["milestones.shared_secret"]
    gone += [f"tiers.{id}" for id in ("casual_friend", "friend", "close_friend", "soulmate")]
    patch = rules_from("".join(f"[companion.{key}]\nenabled = false\n" for key in gone))
    patched = World.restore(world.snapshot(), patch)
    assert (patched.companion("mira").tier, patched.companion("mira").milestones) == (2, [])
    back = World.restore(patched.snapshot(), "classic")
    assert back.companion("mira") == world.companion("mira")
    assert noticed(back)


@pytest.mark.parametrize(
    "damage",
    [
        {"tones": {"warmth": 500}},
        {"tones": {"warmth": 1001, "trust": 0, "playfulness": 0}},
        {"interactions": 50},
        {"days": (0, 0)},
        {"days": (3,)},
        {"first_message": 10**6},
        {"message_ids": ("",)},
        {"totals": {"joke": -1}},
        {"session": {"ends": 480}},
        {"session": {"ends": 2**61}},
        {"rupture": {"type": "hostility", "severity": 1001, "time": 480}},
        {"rupture": {"type": "hostility", "severity": 1, "time": 480, "cools": 3}},
        {"patterns": {"behavior:deflects": PATTERN | {"observations": 0}}},
        {"patterns": {"behavior:deflects": PATTERN | {"last_seen": 5}}},
        {"patterns": {"another": PATTERN}},
    ],
    ids=str,
)
def test_a_save_with_impossible_chat_is_refused(damage):
    world = world_with()
    say(world)
    _, save = envelope.unseal(world.snapshot())
    (chat,) = save["chats"]["chat"]
    chat["patterns"] = {"behavior:deflects": PATTERN}
    World.restore(envelope.seal(save))
    chat |= damage
    with pytest.raises(SaveError, match="impossible contents"):
        World.restore(envelope.seal(save))


def test_a_save_stops_growing():
    world, sizes = village_with(), []
    for batch in range(3):
        for number in range(1000 * batch, 1000 * batch + 1000):
            words = f"{number:05}"
            intent = {"laughter": True, "topics": [words], "preference": words, **WARM}
            world.chat("mira", words, intent=intent, message_id=words)
            world.advance_minutes(70)
        sizes.append(len(world.snapshot()))
    assert sizes[2] < sizes[1] * 1.01
