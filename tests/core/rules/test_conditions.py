import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from heartstrings import HeartstringsError
from tests.core.helpers import events, feel, problems_in, village_with, world_with


@pytest.fixture(scope="module")
def world():
    world = village_with("[characters.mira]\ntraits = ['shy']\nlocation = 'bakery'")
    world.perform("friendly_chat", "mira")
    feel(world, friendship=55, romance=-12)
    world.set_flag("chapter", 2)
    world.set_flag("route", "north")
    return world


@pytest.mark.parametrize(
    "condition",
    [
        "friendship >= 55 and not friendship > 55",
        "-20 < romance < 0",
        "abs(romance) == 12 and max(romance, trust, -5) == 0",
        "(friendship + romance) / 2 == 21.5",
        "band(friendship) == 'friend' and band('romance') in ['neutral', 'attracted']",
        "state == 'friend' and unlocked('stranger') and not unlocked('enemy')",
        "mood > 0.9 and met and interactions == 1 and times('friendly_chat') == 1",
        "remembers('first_friendly') and remembers('became_friend')",
        "trait('shy') and not other.trait('shy')",
        "flag('chapter') >= 2 and flag('route') == 'north' and not flag('unset')",
        "flag('route') < 1",
        "location == 'bakery' and not together",
        "hour == 8 and day == 0 and emotion == 'happy'",
        "true and not false and True",
        "friendship > 0  # a comment\nand romance < 0",
    ],
)
def test_a_condition_reads_the_relationship(world, condition):
    assert world.check(condition, "mira") is True
    assert world.check(f"not ({condition})", "mira") is False


@pytest.mark.parametrize(
    "condition",
    [
        "__import__('os').system('true')",
        "().__class__",
        "friendship.__class__ == 1",
        "p.who",
        "f",
        "open('x')",
        "[x for x in (1,)] == 1",
        "(lambda: 1)()",
        "(x := 1) == 1",
        "f'{friendship}' == 'a'",
        "state[0] == 'a'",
        "9 ** 9 ** 9 > 1",
        "'a' * 999999999 == 'a'",
        "friendship / romance > 1",
        "friendship / 0 > 1",
        "flag(state + 'x')",
        "abs(*[1]) > 0",
        "max(1, 2, key=abs) > 0",
        "friendship is 1",
        "None",
        "1e999 > 0",
        "friendship",
        "state > 3",
        "state == 3",
        "loss < 0",
        "*".join(["day"] * 13) + " > 0",
        "not " * 100 + "true",
        "(" * 500 + "true" + ")" * 500,
        "true and " * 300 + "true",
        "true\0",
        "(1 if 0 < " * 15 + "trust" + " < 9 else 0)" * 15 + " > 0",
    ],
    ids=lambda text: repr(text[:30]),
)
def test_anything_outside_the_language_is_refused(world, condition):
    with pytest.raises(HeartstringsError, match=r"^condition"):
        world.check(condition, "mira")


def test_text_in_a_condition_stays_text(world):
    assert not world.check('''flag("'); raise SystemExit #{}") or location == "\\\\'"''', "mira")


@pytest.mark.parametrize(
    ("condition", "says"),
    [
        ("romance > 1 && trust > 1", 'Write "and"'),
        ("state = 'friend'", 'Write "=="'),
        ("romance ≥ 30", 'Write ">="'),
        ("state == 'freind'", 'Did you mean "friend"'),
        ("band(romance) == 'in_lvoe'", 'Did you mean "in_love"'),
        ("remembers('first_dat')", 'Did you mean "first_date"'),
    ],
)
def test_a_slip_gets_a_hint(condition, says):
    assert says in problems_in(f'[activities.x]\nrequires = "{condition}"')[0]


def test_a_state_cannot_depend_on_the_emotion_that_it_decides():
    assert "outside states" in problems_in("[states.friend]\nwhen = \"emotion == 'sad'\"")[0]


WORDS = [
    *("friendship", "state", "flag('route')", "hour", "mood", "'friend'", "1", "0.5", "true"),
    *("and", "or", "not", "in", "if", "else", "abs", "min", "band", "trait"),
    *"+-*/<>()[],.",
    "==",
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7))
def test_any_text_is_refused_or_gives_a_truth(world, words):
    try:
        assert isinstance(world.check(" ".join(words), "mira"), bool)
    except HeartstringsError as error:
        assert str(error).startswith("condition: ")


def test_a_state_follows_the_hour_inside_advance():
    world = world_with("[states.asleep]\npriority = 999\nwhen = 'hour >= 22 or hour < 6'")
    world.meet("mira")
    assert [event[3] for event in events(world.advance_days(1), "state_changed")] == [
        "asleep",
        "stranger",
    ]


@pytest.mark.parametrize(
    ("condition", "change"),
    [
        ("flag('festival')", lambda world: world.set_flag("festival", True)),
        ("trait('brave')", lambda world: world.set_trait("mira", "brave", True)),
        ("other.location == 'inn'", lambda world: world.move("player", "inn")),
        ("faction == 'guild'", lambda world: world.set_faction("mira", "guild")),
        ("leads('guild')", lambda world: world.add_bond("mira", "leader_of", "guild")),
        ("era == 'great_thaw'", lambda world: world.set_era("great_thaw")),
        ("bond('kin_of')", lambda world: world.add_bond("mira", "kin_of", "player")),
        ("bonds('kin_of') > 0", lambda world: world.add_bond("mira", "kin_of", "tom")),
        ("remembers('first_date')", lambda world: world.remember("mira", "first_date")),
        ("hour + 1 == 11", lambda world: world.advance_hours(2)),
        ("days_apart >= 3", lambda world: world.advance_days(3)),
    ],
)
def test_states_and_activities_signal_in_the_call_that_changes_their_condition(condition, change):
    for toml, type, expected in [
        (f'[states.x]\npriority = 999\nwhen = "{condition}"', "state_changed", ("stranger", "x")),
        (f'[activities.x]\nrequires = "{condition}"', "activity_available", ("x",)),
    ]:
        world = world_with(toml, "mira", "tom")
        world.meet("mira")
        assert events(change(world), type).count(("mira", "player", *expected)) == 1
