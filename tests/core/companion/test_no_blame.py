"""Nothing punishes or shames a real person for being away, or for saying no."""

from datetime import date

import pytest

from heartstrings.rules.topics import DAY_ZERO
from tests.core.companion.talk import LONG, WARM, rupture, say
from tests.core.helpers import (
    STILL,
    events,
    feel,
    make_partner,
    patched,
    village_with,
    world_with,
)

THURSDAY = (date(2026, 12, 31) - date(1970, 1, 1)).days


def in_real_time(world):
    world.set_flag(DAY_ZERO, THURSDAY)
    return world


def tones(world):
    view = world.companion("mira")
    return view.warmth, view.trust, view.playfulness


@pytest.mark.parametrize("preset", ["classic", "village", "generations"])
def test_ninety_days_away_cost_nothing(preset):
    world = world_with(f'extends = "{preset}"')
    world.meet("mira")
    feel(world, friendship=70, romance=15)
    in_real_time(world).advance_days(90)
    assert (world.value("mira", "friendship"), world.value("mira", "romance")) == (70, 15)


def test_a_grudge_and_the_feelings_of_npcs_still_fade():
    world = in_real_time(world_with("", "mira", "tom"))
    world.perform("say_something_rude", "mira")
    world.perform("friendly_chat", "mira", "tom")
    world.advance_days(90)
    assert world.value("mira", "friendship") == world.value("mira", "friendship", "tom") == 0


@pytest.mark.parametrize(("toml", "flag"), [("settings.absence_costs = true", 5), ("", False)])
def test_a_game_can_have_decay_back(toml, flag):
    world = in_real_time(world_with(toml))
    world.perform("friendly_chat", "mira")
    world.advance_days(1)
    world.set_flag(DAY_ZERO, flag)
    world.advance_days(9)
    assert world.value("mira", "friendship") == 10 - (10 - 7)


@pytest.mark.parametrize("is_real", [True, False])
def test_a_partner_is_lonely_only_in_game_time(is_real):
    world = village_with(STILL)
    make_partner(world)
    (in_real_time(world) if is_real else world).advance_days(90)
    assert world.evaluate("1 if real_time else 0", "mira") == is_real
    assert (world.evaluate("feeling('preset_lonely')", "mira") == 0) is is_real
    assert (world.state("mira") == "romantic_partner") is is_real


def test_no_entry_of_the_presets_answers_a_long_absence_in_real_time():
    tables = world_with('extends = "generations"').rules
    endings = [each for bond in tables.bonds.values() for each in bond.endings.values()]
    entries = [*tables.barks.values(), *tables.storylets.values(), *endings]
    waiting = [each.when for each in entries if "days_apart >= " in each.when]
    long = [each for each in waiting if "days_apart >= 1 " not in each]
    assert len(long) >= 6 and all("and not real_time" in each for each in long)


@pytest.mark.parametrize("made_before", [True, False])
def test_a_promise_waits_for_a_real_person(made_before):
    world = village_with(STILL) if made_before else in_real_time(village_with(STILL))
    say(world, promise="visit")
    assert not events(in_real_time(world).advance_days(90), "promise_broken")
    assert [each.due for each in world.promises("mira")] == [None]
    assert events(say(world), "promise_kept") == [("visit", "mira", "player")]


def test_a_visit_that_is_promised_in_chat_is_kept_by_chat_on_a_later_day():
    world = village_with(STILL)
    say(world, promise="visit")
    assert not events(say(world, **WARM), "promise_kept")
    world.advance_days(1)
    for unkind in "hostile", "doubtful":
        assert not events(say(world, **{unkind: True}), "promise_kept")
    say(world, apology=True)
    assert world.promises("mira") == [] and world.value("mira", "trust") == 4


def test_chat_keeps_no_promise_of_a_present():
    world = village_with(STILL)
    say(world, promise="present")
    world.advance_days(1)
    say(world, **WARM)
    assert [each.id for each in world.promises("mira")] == ["present"]


def test_the_prompt_calls_no_casual_friend_a_stranger_and_blames_nobody():
    world = world_with()
    say(world, 31)
    feel(world, friendship=3)
    world.advance_days(3)
    context = world.prompt_context("mira")
    assert world.state("mira") == "stranger" and "Casual Friend" in context
    assert "Stranger" not in context
    assert "had not met for 3 days. Never blame the user" in context


def test_a_boundary_costs_nothing_and_holds_no_gain_back():
    world = village_with(STILL)
    before = tones(world)
    outcome = world.chat("mira", "please stop calling me baby")
    assert (outcome.result, outcome.changes, tones(world)) == ("complaint", {}, before)
    assert rupture(world)[0] == "boundary_violation"
    assert world.perform("friendly_chat", "mira").cuts == []


def test_an_accusation_still_costs():
    assert say(world_with(), boundary=True, trust_break=True).changes == {"friendship": -3}


def test_short_replies_cost_nothing():
    world = world_with()
    say(world, 5, LONG)
    before = tones(world)
    assert [say(world, text="ok").changes for _ in range(3)] == [{"friendship": 1}] * 3
    assert rupture(world)[0] == "withdrawal" and tones(world) == before


@pytest.mark.parametrize(
    "text", ["I've been busy", "sorry i haven't been around", "i don't want to go out with you"]
)
def test_an_excuse_or_a_no_gets_no_hurt_look(text):
    world = village_with(STILL)
    assert world.chat("mira", text).changes["friendship"] > 0
    assert world.emotion("mira") in ("neutral", "happy")


@pytest.mark.parametrize(
    ("storylet", "choice", "in_game_time"),
    [
        ("invitation", "decline", 0),
        ("favour", "refuse", 0),
        ("evening_walk", "decline", 0),
        ("challenge", "decline", 0),
        ("missed_you", "busy", 0),
        ("keepsake", "refuse", -4),
        ("confession", "wait", -3),
    ],
)
def test_declining_costs_nothing(storylet, choice, in_game_time):
    def loss(world):
        feel(world, friendship=40, romance=40)
        assert world.start_storylet(storylet, "mira").ok
        return sum(min(0, change) for change in world.choose(choice).changes.values())

    rules = f'{STILL}[storylets.{storylet}]\nwhen = "adult"'
    assert loss(in_real_time(village_with(rules))) == 0
    assert loss(village_with(rules)) == in_game_time


WEEK = """
[schedules.baker]
stops = [{ hour = 9, location = "inn" }, { hour = 9, location = "mill", weekdays = ["friday"] }]
[activities.pray]
weekly_limit = 1
"""


def test_in_real_time_the_weekday_is_the_real_one():
    world = in_real_time(village_with(STILL + WEEK))
    world.add_character("tom", schedule="baker")
    assert (world.date().weekday, world.date().weekday_name) == (3, "thursday")
    assert world.evaluate("weekday if weekday_name == 'thursday' else 0", "mira") == 3
    world.perform("pray", "mira")
    world.advance_minutes(26 * 60)
    assert world.character("tom").location == "mill"
    world.advance_days(2)
    assert not world.can("pray", "mira")
    world.advance_days(1)
    assert world.date().weekday_name == "monday" and world.can("pray", "mira")
    world.set_flag(DAY_ZERO, THURSDAY + 2)
    assert patched(world, f'extends = "village"\n{WEEK}').date().weekday_name == "wednesday"


@pytest.mark.parametrize(
    ("days", "today"), [("sun mon tue wed thu fri sat", "thu"), ("work market rest", "work")]
)
def test_the_real_weekday_fits_the_games_own_week(days, today):
    world = in_real_time(world_with(f"calendar.weekdays = {days.split()}"))
    assert world.date().weekday_name == today
