import pytest

from heartstrings import HeartstringsError, World
from tests.core.helpers import patched, rules_from, village_with

RULES = """
extends = "village"
[characters]
mira = { location = "inn", bonds = { follower_of = ["tom"] }, tastes = { cake = "loved" } }
tom = { location = "inn" }
ana = { location = "mill", bonds = { affair = ["mira"] } }
zed = { location = "mill" }
[bonds.affair]
chance = 0
mutual = true
romantic = true
"""


@pytest.fixture
def world():
    return World(rules_from(RULES), seed=1)


def ends(view, kind):
    return next(ties.ends for ties in view.ties if ties.kind == kind)


def test_a_secret_romance_is_in_the_graph_once_the_viewer_has_seen_the_two_court(world):
    world.meet("mira")
    before = world.town_graph("player")
    assert [each.id for each in before.people] == ["player", "mira", "tom"]
    assert (ends(before, "follower_of"), ends(before, "affair")) == (["mira", "tom"], [])
    assert sorted(ends(world.town_graph(), "affair")) == ["ana", "mira"]
    world.perform("flirt", "mira", "ana", witnesses=["player"])
    assert sorted(ends(world.town_graph("player"), "affair")) == ["ana", "mira"]


def test_a_taste_that_was_found_out_outlasts_the_history(world):
    assert world.known_tastes("mira") == {}
    world.give("cake", "mira")
    for _ in range(world.rules.settings.history_limit + 5):
        world.advance_days(1)
        world.perform("friendly_chat", "mira")
    assert world.known_tastes("mira") == {"cake": "loved"}


def test_the_menus_agree_with_the_single_reads(world):
    world.give("cake", "mira")
    assert [each.id for each in world.activity_menu("mira")] == world.activities()
    assert [each.id for each in world.activity_menu("mira") if each.ok] == world.available("mira")
    gifts = {each.id: each.ok for each in world.gift_menu("mira")}
    assert gifts == {item: world.can_give(item, "mira") for item in world.items()}


def test_a_rumour_comes_once_with_those_who_know_it(world):
    world.move("player", "inn")
    world.perform("say_something_rude", "mira")
    assert [each.known_by for each in world.rumours()] == [["mira", "tom"]]
    assert world.rumours("zed") == []
    assert list(world.surroundings().people) == ["mira", "tom"]


def test_conditions_choose_a_line_and_people(world):
    world.adjust("tom", "trust", 10)
    assert world.first_true(["trust > 20", "trust > 5", "true"], "tom") == 1
    assert world.first_true(["trust > 20"], "tom") == -1
    assert world.matching("trust > 5") == ["tom"]
    with pytest.raises(HeartstringsError, match="must be a list"):
        world.first_true("true", "tom")


def test_the_players_own_child_is_on_the_social_page_from_birth():
    world = World("generations", seed=1)
    world.add_character("mira", age=30)
    world.add_character("tom", age=30)
    world.meet("mira")
    world.add_child("pip", ["mira", "player"])
    assert [each.id for each in world.acquaintances().people] == ["mira", "pip"]


def test_a_hint_gives_the_reason_for_a_lock_or_else_each_way_that_it_could_go(world):
    locked = world.activity_hint("confess", "mira")
    assert (locked.lines, locked.changes) == ([world.why_not("confess", "mira")], {})
    world.set_value("mira", "friendship", 19)
    good, bad = world.preview("flirt_boldly", "mira")
    hint = world.activity_hint("flirt_boldly", "mira")
    odds = [line for line in hint.lines if "%" in line]
    assert [line.partition(": ")[0] for line in odds] == [f"{p.chance:.0%}" for p in (good, bad)]
    assert f"Romance +{good.changes['romance']}" in odds[0]
    assert hint.changes == good.changes


def test_a_hint_names_the_state_that_it_leads_to(world):
    while not (new := {world.preview("friendly_chat", "mira")[0].state} - {world.state("mira")}):
        world.adjust("mira", "friendship", 1)
    label = world.label("state", new.pop())
    assert world.activity_hint("friendly_chat", "mira").lines[-1] == f"Leads to: {label}"


def test_a_hint_shows_an_unlisted_item_once_it_has_been_given():
    world, tags = village_with('gifts.item_tags = ["gem"]'), ["gem"]
    world.give("ruby", "mira", tags=tags)
    world.advance_days(1)
    expected = world.preview_gift("ruby", "mira", tags=tags)[0].changes
    assert world.gift_hint("ruby", "mira", tags=tags).changes == expected != {}
    assert world.gift_hint("opal", "mira", tags=tags).changes == {}


def test_a_hint_keeps_an_untried_gift_secret(world):
    assert world.gift_hint("cake", "mira").changes == {}
    world.give("cake", "mira")
    world.advance_days(1)
    assert world.gift_hint("cake", "mira").changes == world.preview_gift("cake", "mira")[0].changes


@pytest.mark.parametrize(
    ("pronouns", "label"), [("she", "Mother"), ("he", "Father"), ("they", "Parent")]
)
def test_a_relative_is_called_by_their_pronouns(world, pronouns, label):
    world.add_character("elder", pronouns=pronouns)
    world.add_character("young", parents=["elder"])
    assert world.family_tree("young")[1].label == world.family("young")[0].label == label


PRAY = '[factions.guild]\n[activities.pray]\ntarget = "none"\nreputation = { guild = 3 }'


def test_a_deed_with_no_target_has_a_hint_and_is_on_nobodys_menu():
    world = village_with(PRAY)
    assert "pray" not in [each.id for each in world.activity_menu("mira")]
    assert world.activity_hint("pray").lines == ["If you do: Reputation with Guild: +3"]


def test_reads_answer_for_the_dead():
    world = village_with(PRAY, "mira", "tom")
    for who in "mira", "tom":
        world.set_faction(who, "guild")
    world.perform("pray")
    world.die("tom")
    world.die("player")
    assert world.activity_hint("pray").lines == ["Player has died"]
    assert not world.can("pray") and not world.perform("pray").ok
    assert world.has_bond("tom", "member_of", "guild")
    assert world.reputation("guild") == 3


def test_a_taste_stays_known_when_its_reason_is_folded_and_its_item_is_renamed():
    short = "[settings]\nhistory_limit = 1\nrecent = 3\nexplain_limit = 4\n"
    world = village_with(short + "[items.pebble]")
    world.give("pebble", "mira")
    for number in range(5):
        world.adjust("mira", "trust", 50, reason=f"Reason {number}")
        world.perform("friendly_chat", "mira")
        world.advance_days(1)
    assert list(world.known_tastes("mira")) == ["pebble"]
    renamed = patched(world, f'extends = "village"\n{short}[items.stone]\nwas = ["pebble"]')
    assert list(renamed.known_tastes("mira")) == ["stone"]
