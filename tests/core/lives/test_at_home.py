"""What a player's own family says, shows and is offered."""

import pytest

from heartstrings import World
from tests.core.helpers import STILL, feel, make_partner, village_with

FAMILY = f"""{STILL}
[characters]
player = {{ name = "Robin", age = 45, parents = ["edda"] }}
edda = {{ age = 70, pronouns = "she" }}
pip = {{ age = 20, pronouns = "he", parents = ["player"] }}
tia = {{ age = 2 }}
mira = {{ age = 40 }}
otto = {{ age = 40, attracted_to = [] }}
"""


def lines(world, bark):
    return world.rules.barks[bark].lines


def test_family_do_not_greet_the_player_as_a_stranger():
    world = village_with(FAMILY)
    assert world.bark("mira") in lines(world, "new_face") and world.ready_storylets("mira")
    for who in "edda", "pip":
        said = {world.bark(who) for _ in range(60)}
        assert not [line for line in said if "new face" in line or "we’ve met" in line]
        assert said & {line.format(toward="Robin") for line in lines(world, "family")}
        assert world.ready_storylets(who) == []


def test_an_heir_is_known_to_the_family_and_to_those_whom_the_parent_knew():
    world = village_with(FAMILY)
    world.meet("mira")
    world.advance_days(50)
    world.succeed("pip")
    world = World.restore(world.snapshot())
    assert world.matching("met") == ["player_1", "edda", "mira"]
    assert [each.id for each in world.acquaintances().people] == ["player_1", "edda", "mira"]
    assert world.evaluate("days_known", "mira") == 50
    world.perform("friendly_chat", "mira")
    assert "first_impressions" not in world.ready_storylets("mira")


@pytest.mark.parametrize("dead", ["pip", "player"])
def test_the_player_or_the_heir_sees_and_hears_grief(dead):
    world = village_with(FAMILY)
    feel(world, "edda", friendship=90)
    feel(world, "edda", "pip", friendship=90)
    world.die(dead)
    if dead == "player":
        world.succeed("pip")
    world = World.restore(world.snapshot())
    world.advance_days(3)
    assert world.emotion("edda") == "sad" and world.emotion("mira") == "neutral"
    assert world.bark("edda").template in lines(world, "preset_bereaved")
    assert world.bark("edda") in lines(world, "grieving")
    world.advance_days(112)
    assert world.emotion("edda") == "happy" and world.bark("edda") not in lines(world, "grieving")


def test_a_menu_offers_nothing_for_couples_with_a_child_or_with_kin():
    world = village_with(FAMILY)

    def menu(who):
        return {each.id for each in world.activity_menu(who)}

    for_couples = {"flirt", "flirt_boldly", "ask_on_date", "confess", "break_up"}
    assert menu("mira") == menu("otto") > for_couples
    assert menu("tia") == menu("edda") == menu("mira") - for_couples


def test_nobody_confides_in_a_toddler():
    world = village_with(FAMILY)
    feel(world, "tia", friendship=60)
    for activity in "deep_conversation", "share_secret":
        assert world.why_not(activity, "tia") == "Needs age 4 (now 2)"


def test_the_social_page_names_relatives_as_such():
    world = village_with(FAMILY)
    world.meet("mira")
    states = [each.state for each in world.acquaintances().people]
    assert states == ["Mother: Family", "Son: Family", "Stranger"]


def test_love_is_not_called_friendship_while_it_waits_for_a_confession():
    world = village_with(FAMILY)
    for romance, state in (55, "close_friend"), (60, "romantic_interest"), (80, "in_love"):
        feel(world, friendship=90, romance=romance)
        assert world.state("mira") == state
    world.advance_days(60)
    assert (world.state("mira"), world.value("mira", "friendship")) == ("close_friend", 81)


def test_nobody_flirts_on_the_morning_after_a_parting():
    world = village_with(FAMILY)
    make_partner(world)
    feel(world, friendship=85, romance=100)
    world.perform("break_up", "mira")
    world.advance_days(1)
    assert (world.state("mira"), world.emotion("mira")) == ("ex_partner", "neutral")
    world.advance_days(26)
    feel(world, friendship=70)
    assert world.state("mira") == "ex_partner"
    world.advance_days(2)
    assert world.state("mira") == "friend"
