from fractions import Fraction

import pytest

from tests.core.helpers import STILL, events, feel, reasons, village_with, world_with


def test_mood_weighs_the_newer_of_the_last_ten_more():
    world = world_with()
    for activity in ["flirt"] * 7 + ["say_something_rude"] * 5 + ["friendly_chat"] * 5:
        world.perform(activity, "mira")
    assert world.mood("mira") == pytest.approx((40 - 15) / 55, abs=0.001)


def test_significant_memories_form_once_and_outlive_the_history():
    world = world_with("[settings]\nhistory_limit = 3")
    formed = []
    for activity in ["flirt", "flirt", "share_secret"] + ["say_something_rude"] * 30:
        formed += [event[2] for event in events(world.perform(activity, "mira"), "memory_formed")]
    assert formed[:4] == ["first_romantic", "became_attracted", "first_intimate", "shared_secret"]
    assert world.memories("mira") == formed
    assert [world.label("memory", id) for id in formed[:2]] == [
        "First time: Romantic",
        "Became: Attracted",
    ]
    assert world.remembers("mira", "shared_secret")
    assert not world.remembers("mira", "first_date")
    assert (len(world.history("mira")), world.relationship("mira").interactions) == (3, 33)


def test_a_habit_is_noticed_once_and_again_only_after_it_has_lapsed():
    world = world_with("[activities.late]\ntags = ['late']\n[activities.wave]")
    plan = ["late"] * 4 + ["wave"] * 8 + ["late"] * 3
    noticed = [n for n, a in enumerate(plan) if events(world.perform(a, "mira"), "habit_noticed")]
    assert noticed == [2, 14]
    assert world.habits("mira") == ["late"]


@pytest.mark.parametrize("hours_first", [0, 16])
def test_a_hundred_left_alone_for_seventeen_days_is_ninety(hours_first):
    world = world_with()
    world.advance_hours(hours_first)
    feel(world, friendship=100, romance=-4, trust=50)
    assert not events(world.advance_days(7), "value_changed")
    world.advance_days(10)
    values = world.relationship("mira").values
    assert (values["friendship"], values["romance"], values["trust"]) == (90, 0, 50)


def test_an_interaction_holds_off_decay():
    world = world_with()
    feel(world, friendship=50)
    for _ in range(4):
        world.advance_days(7)
        world.perform("flirt", "mira")
    assert world.value("mira", "friendship") == 50


@pytest.mark.parametrize(
    ("toml", "left"),
    [
        ("[settings]\ndecay = false", 60),
        ("[dimensions.friendship.decay]\nenabled = false", 60),
        ("[dimensions.friendship.decay]\nfloor = 55", 55),
        ("[dimensions.friendship.decay]\nby_state = { friend = 4, acquaintance = 0 }", 48),
    ],
)
def test_decay_can_be_off_or_stop_at_a_floor_or_differ_by_state(toml, left):
    world = world_with(toml)
    feel(world, friendship=60)
    world.advance_days(100)
    assert world.value("mira", "friendship") == left


def test_the_crowd_takes_the_same_decay_in_lumps():
    friends = "chance = 1\nlasts_days = 1\nlasts_spread = 0\ncooldown = 999"
    world = village_with(STILL.replace("follower_of]\nchance = 0", f"follower_of]\n{friends}"))
    for _ in range(2):
        world.populate(1, locations=["mill"], factions=["guild"])
    for id in "villager_1", "villager_2":
        world.set_faction(id, None)
    while not world.remembers("villager_1", "old_friend", "villager_2"):
        world.advance_days(1)  # They are friends for a day, and 30 of the 50 lingers.
    world.advance_days(7 + 27)
    assert world.value("villager_1", "friendship", "villager_2") == 30
    world.advance_days(1)
    assert world.value("villager_1", "friendship", "villager_2") == 30 - 28 // 2  # Acquaintances.


def test_explain_itemises_and_adds_up():
    world = world_with()
    for _ in range(3):
        world.perform("friendly_chat", "mira")
    world.advance_days(11)
    assert reasons(world, "mira", "friendship") == ["Friendly chat ×3: +30", "Time apart: −4"]
    world.adjust("mira", "friendship", 90, reason="Saved {her} cat")
    assert reasons(world, "mira", "friendship")[2:] == ["Saved {her} cat: +90", "At the limit: −16"]


def test_old_reasons_fold_up_and_the_total_survives():
    world = world_with("[settings]\nexplain_limit = 4")
    world.perform("friendly_chat", "mira")
    for number in range(50):
        world.adjust("mira", "friendship", 1, reason=f"Favour {number}")
    items = world.explain("mira", "friendship")
    assert (len(items), sum(item.amount for item in items)) == (4, 60)
    assert str(items[0]) == "Friendly chat: +10"


def test_set_value_allows_for_modifiers():
    world = village_with()
    world.add_feeling("mira", "heartbroken")
    feel(world, friendship=30, trust=95)
    assert (world.value("mira", "friendship"), world.value("mira", "trust")) == (30, 80)
    world.advance_days(28)
    assert world.value("mira", "trust") == 100


@pytest.mark.parametrize("stack_scale", [1, 0.75])
def test_a_fading_feeling_signals_at_the_very_minute(stack_scale):
    world = world_with(f"""
        [feelings.sore]
        effects = {{ trust = -7, respect = 300 }}
        minutes = 100
        fade = 0.6
        stack = 2
        stack_scale = {stack_scale}
    """)
    world.add_feeling("mira", "sore")
    world.advance_minutes(9)
    world.add_feeling("mira", "sore")
    for minute in range(10, 115):
        world.advance_minutes(1)
        left = [(Fraction(stack_scale), 100 - minute), (1, 109 - minute)]
        total = sum(7 * weight * Fraction(min(60, max(0, n)), 60) for weight, n in left)
        assert world.value("mira", "trust") == -int(total + Fraction(1, 2))


def test_a_stack_is_summed_and_then_rounded_once():
    world = world_with(
        "feelings.sore = { effects = { trust = -5 }, days = 10, fade = 1, stack = 10 }"
    )
    for _ in range(10):
        world.add_feeling("mira", "sore")
    world.advance_days(3)
    assert reasons(world, "mira", "trust") == ["Sore ×10: −35"]  # Ten of −3.5, not ten of −4.


def test_the_clock_starts_at_eight_and_announces_each_day():
    world = world_with()
    assert (world.day(), world.hour(), world.minute(), world.time()) == (0, 8, 0, 480)
    assert events(world.advance_minutes(2 * 1440 + 961), "day_started") == [(1,), (2,), (3,)]
    assert (world.day(), world.hour(), world.minute()) == (3, 0, 1)


def test_a_year_in_one_call_is_the_same_as_in_365():
    worlds = [village_with("[characters.mira]\nlocation = 'square'") for _ in range(2)]
    for world in worlds:
        world.populate(20, locations=["square", "mill"])
        world.subscribe()
        feel(world, friendship=70, romance=40)
        world.perform("say_something_rude", "mira")
    at_once = worlds[0].advance_days(365).events
    assert at_once == [event for _ in range(365) for event in worlds[1].advance_days(1).events]
    assert worlds[0].snapshot() == worlds[1].snapshot()


def test_decay_leads_back_to_the_feelings_that_the_rules_gave():
    world = world_with("[characters.mira]\nfeels.player = { friendship = 60, romance = 30 }")
    world.perform("friendly_chat", "mira")
    world.perform("act_dismissive", "mira")
    world.advance_days(100)
    assert (world.value("mira", "friendship"), world.value("mira", "romance")) == (60, 30)


def test_decay_from_under_a_cap_that_came_back_stops_at_the_start():
    world = world_with("""
        [dimensions.friendship]
        caps.early = { max = 1, until = "flag('open')" }
        decay.amount = 2
    """)
    world.set_flag("open", True)
    feel(world, friendship=30)
    world.set_flag("open", False)
    world.advance_days(9)
    assert world.value("mira", "friendship") == 0
