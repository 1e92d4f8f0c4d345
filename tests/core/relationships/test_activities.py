import pytest

from heartstrings import World
from tests.core.helpers import events, feel, reasons, village_with, world_with


def test_a_requirement_says_what_is_missing_and_changes_nothing():
    world = world_with()
    feel(world, friendship=20, romance=12)
    before = world.snapshot()
    outcome = world.perform("ask_on_date", "mira")
    assert (outcome.ok, outcome.reason, outcome.events) == (False, "Needs romance 30 (now 12)", [])
    assert outcome.reason.template == "Needs {what} {amount} (now {now})"
    assert world.why_not("ask_on_date", "mira") == outcome.reason
    assert not world.can("ask_on_date", "mira")
    assert world.preview("ask_on_date", "mira") == []
    assert world.snapshot() == before


@pytest.mark.parametrize(
    ("requires", "reason"),
    [
        ("trust > 4 and 3 <= respect", "Needs trust 5 (now 0) and respect 3 (now 0)"),
        ("-9 < trust < 0", "Needs trust -1 or less (now 0)"),
        ("trust > 4 or hour > 20", "Needs trust 5 (now 0)"),
        ("trust > 4 or respect > 0", "Needs trust 5 (now 0). Or else: Needs respect 1 (now 0)"),
        ("hour > 20 or flag('x')", "Not at this hour"),
        ("state == 'close_friend'", "Needs: Close friend"),
        ("not unlocked('stranger')", "Ruled out by: Stranger"),
        ("location == 'old_mill'", "Only at: Old mill"),
        ("flag('festival')", "Not yet"),
        ("trust + respect > 9", "Not possible now"),
    ],
)
def test_any_requirement_is_put_into_words(requires, reason):
    assert world_with(f'[activities.x]\nrequires = "{requires}"').why_not("x", "mira") == reason


@pytest.mark.parametrize(
    ("requires", "reason"),
    [
        ("'6:00' <= time < '7:00'", "Only before 7:00"),
        ("'9:00' <= time < '10:00'", "Not before 9:00"),
        ("band('trust') == 'devoted'", "Needs: Devoted"),
        ("feeling('flattered') == 2", "Needs: Flattered"),
        ("feeling('flattered') in [1, 2]", "Needs: Flattered"),
        ("feeling('flattered') not in [0]", "Needs: Flattered"),
        ("feeling('hurt_pride') == 0", "Ruled out by: Hurt pride"),
        ("feeling('hurt_pride') != 1", "Ruled out by: Hurt pride"),
        ("0 < feeling('hurt_pride') < 1", "Ruled out by: Hurt pride"),
    ],
)
def test_a_refusal_names_the_part_that_fails_and_the_way_that_it_fails(requires, reason):
    world = world_with(f"""
        dimensions.trust.bands.devoted.min = 99
        feelings.flattered = {{ days = 1, stack = 3, effects.trust = 1 }}
        feelings.hurt_pride = {{ days = 1, effects.trust = -1 }}
        activities.x.requires = "{requires}"
    """)
    world.add_feeling("mira", "hurt_pride")
    assert world.why_not("x", "mira") == reason


def test_an_activity_signals_when_it_becomes_available():
    world = world_with()
    seen = [events(world.perform("friendly_chat", "mira"), "activity_available") for _ in range(5)]
    assert seen == [[], [], [], [("mira", "player", "deep_conversation")], []]
    assert "deep_conversation" in world.available("mira")
    assert "ask_on_date" not in world.available("mira")


@pytest.mark.parametrize(("romance", "chance"), [(0, 0.5), (40, 0.7), (100, 0.95), (-100, 0.05)])
def test_bold_flirting_succeeds_at_its_stated_chance(romance, chance):
    world, wins = world_with(), 0
    for _ in range(3000):
        feel(world, romance=romance)
        wins += world.perform("flirt_boldly", "mira").result == "success"
    feel(world, romance=romance)
    assert world.preview("flirt_boldly", "mira")[0].chance == chance
    assert wins / 3000 == pytest.approx(chance, abs=0.03)


def test_a_preview_foretells_each_result_and_disturbs_nothing():
    world = world_with("[activities.flirt_boldly]\nsets = { dared = true }")
    for _ in range(20):
        before = world.snapshot()
        possible = {each.result: each for each in world.preview("flirt_boldly", "mira")}
        assert world.snapshot() == before
        outcome = world.perform("flirt_boldly", "mira")
        foretold = possible[outcome.result]
        assert (foretold.changes, foretold.state, foretold.emotion) == (
            outcome.changes,
            world.state("mira"),
            world.emotion("mira"),
        )


def test_repeats_wear_off_and_stop_at_the_daily_limit():
    world = village_with()
    outcomes = [world.perform("friendly_chat", "mira") for _ in range(4)]
    assert [each.changes.get("friendship") for each in outcomes] == [10, 5, 3, None]
    assert [(cut.dimension, cut.amount) for cut in outcomes[1].cuts] == [("friendship", 5)]
    assert outcomes[1].reason == "It means less when it is repeated"
    assert (outcomes[3].ok, outcomes[3].reason) == (False, "Enough for today (3 a day)")
    world.advance_hours(16)
    assert world.perform("friendly_chat", "mira").changes == {"friendship": 10}


def test_no_one_button_wins_a_heart_in_an_afternoon():
    for activity in World("village").activities():
        world = village_with()
        feel(world, friendship=40, romance=30)
        for _ in range(50):
            world.perform(activity, "mira")
            world.advance_minutes(10)
        assert world.value("mira", "friendship") < 60
        assert world.value("mira", "romance") <= 50


def test_a_cooldown_says_how_long():
    world = world_with("[activities.flirt]\ncooldown_minutes = 180")
    world.perform("flirt", "mira")
    assert world.why_not("flirt", "mira") == "Too soon: wait 3 h"
    world.advance_minutes(179)
    assert world.why_not("flirt", "mira") == "Too soon: wait 1 min"
    world.advance_minutes(1)
    assert world.can("flirt", "mira")


def test_a_gain_cut_by_the_range_says_so():
    world = world_with()
    feel(world, friendship=96)
    outcome = world.perform("friendly_chat", "mira")
    assert (outcome.changes, outcome.cuts[0].amount) == ({"friendship": 4}, 6)


def test_a_shy_character_minds_bold_flirting_however_it_goes():
    world = village_with("[characters.mira]\ntraits = ['shy']")
    changes = [each.changes for each in world.preview("flirt_boldly", "mira")]
    assert changes == [{"romance": -10}, {"romance": -20}]
    world.set_trait("mira", "shy", False)
    world.set_trait("mira", "dreamy", True)
    assert world.preview("flirt_boldly", "mira")[0].changes == {"romance": 25}


@pytest.mark.parametrize(
    "toml",
    [
        "[characters.mira]\nromanceable = false",
        "[characters.player]\nromanceable = false",
        "[settings]\nromance = false",
    ],
)
def test_romance_can_be_shut_off_everywhere(toml):
    world = world_with(toml)
    assert not {"flirt", "flirt_boldly"} & set(world.available("mira"))
    assert not world.perform("flirt", "player", "mira").ok
    assert not world.adjust("mira", "romance", 50).ok
    assert not world.set_value("mira", "romance", 50).ok
    assert not world.add_bond("player", "lover_of", "mira").ok
    outcome = world.perform("share_secret", "mira")
    assert outcome.changes == {"friendship": 15, "trust": 10}
    assert [cut.reason for cut in outcome.cuts] == ["Romance is not possible here"]
    assert reasons(world, "mira", "romance") == []


def test_tastes_go_by_item_then_tag_and_by_person_then_trait_then_everyone():
    world = village_with("""
        settings.leave_out = ["voices"]
        [items.tart]
        tags = ["treat", "food"]
        [traits.kind]
        tastes = { art = "loved", food = "hated" }
        [characters.mira]
        traits = ["kind"]
        tastes = { cake = "loved", food = "disliked" }
    """)
    tastes = {item: world.taste(item, "mira") for item in world.items()}
    assert tastes == {
        "cake": "loved",
        "tart": "disliked",
        "book": "loved",
        "old_boot": "hated",
        "flowers": "neutral",
    }
    outcome = world.give("cake", "mira")
    assert events(outcome, "gift_given") == [("cake", "mira", "player", "loved")]
    assert reasons(world, "mira", "friendship") == ["Gift: Cake (loved): +12"]


def test_an_item_can_have_a_requirement():
    world = village_with("[items.ring]\nrequires = 'romance >= 70'")
    assert world.why_not_give("ring", "mira") == "Needs romance 70 (now 0)"
    assert world.can_give("cake", "mira")


def test_the_history_has_each_interaction_with_its_notes():
    world = world_with()
    world.perform("share_secret", "mira", notes="about the mill")
    (entry,) = world.history("mira")
    assert (entry.activity, entry.emotion, entry.notes, entry.time) == (
        "share_secret",
        "happy",
        "about the mill",
        480,
    )
    assert entry.changes == {"friendship": 15, "trust": 10, "romance": 5}
    entry.changes.clear()
    assert world.history("mira")[0].changes


def test_an_activity_can_cost_something_once():
    world = world_with("""
        flags.gold = 25
        [activities.bribe]
        requires = "flag('gold') >= 20"
        adds = { gold = -20 }
        mutual = true
    """)
    world.preview("bribe", "mira")
    assert events(world.perform("bribe", "mira"), "flag_changed") == [("gold",)]
    assert world.why_not("bribe", "mira") == "Needs gold 20 (now 5)"


def test_a_refusal_names_a_flag_only_by_a_label_that_the_writer_gave():
    world = world_with("""
        flags = { letter = { start = false, label = "the torn letter" }, twist = false }
        activities = { show.requires = "flag('letter')", reveal.requires = "flag('twist')" }
    """)
    assert world.why_not("show", "mira") == "Needs: the torn letter"
    assert world.why_not("reveal", "mira") == "Not yet"
