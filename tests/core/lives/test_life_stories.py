"""What enters a life story, and the causes that it gives."""

from collections import Counter
from statistics import median

import pytest

from benchmarks.lives import long_lives, village_partings, watch
from heartstrings import World
from tests.core.helpers import STILL, events, feel, rules_from

TOWN = f"""
extends = "village"
life.ageing = true
{STILL}
[characters]
ada = {{ age = 13, birthday = 1, traits = ["shy", "kind"], parents = ["bram"] }}
bram = {{ age = 40, birthday = 2 }}
cleo = {{ age = 38, birthday = 3, traits = ["hot_tempered"] }}
dov = {{ age = 15, birthday = 1, parents = ["bram"], simulated = false }}
"""
APPRENTICED = """
[storylets.apprenticed]
automatic = true
toward = ["nobody"]
when = "birthday and age >= 14"
cast.master = "master.age > age + 20"
adds_traits = ["outgoing"]
also = [{ who = "target", toward = "master", starts_bonds = ["follower_of"] }]
life_story = "major"
told = "{actor} was taken on by {master}"
"""


def town(more=""):
    return World(rules_from(TOWN + more), seed=1)


def story(world, who):
    return [each.text for each in world.life_story(who)]


def test_a_birthday_trigger_enters_the_lives_of_those_whom_it_names_and_changes_a_trait():
    world = town(APPRENTICED)
    world.advance_days(1)
    world = World.restore(world.snapshot())
    assert story(world, "ada") == story(world, "bram") == ["ada was taken on by bram"]
    assert world.life_story("ada")[0].roles == {"actor": "ada", "master": "bram"}
    assert world.character("ada").traits == ["kind", "outgoing"]
    assert story(world, "dov") == []


def test_a_birthday_trigger_reaches_the_crowd_once_a_year():
    world = town("""
[attributes]
candles = 0
[storylets.cake]
automatic = true
toward = ["nobody"]
once = false
when = "birthday"
adds.target.candles = 1
""")
    world.populate(10)
    world.advance_days(2 * 112)
    assert {world.attribute(f"villager_{n}", "candles") for n in range(1, 11)} == {2}


def test_a_birthday_trigger_gives_no_role_to_one_who_is_not_simulated():
    world = town(APPRENTICED)
    world.update_character("bram", simulated=False)
    world.advance_days(1)
    assert story(world, "ada") == ["ada was taken on by cleo"]


def test_a_trigger_whose_bond_cannot_begin_is_not_told():
    world = town(APPRENTICED)
    world.add_bond("ada", "rival_of", "bram")
    world.advance_days(1)
    assert story(world, "ada") == [] and "shy" in world.character("ada").traits


def test_a_backfire_can_enter_a_life_and_a_preview_of_it_changes_nothing():
    world = town("""
[activities.dare]
chance = 0
backfire = { life_story = "minor", told = "{target} lost face", removes_traits = ["hot_tempered"] }
""")
    before = world.snapshot()
    assert world.preview("dare", "cleo")[0].consequences == ["Is no longer: Hot tempered"]
    assert world.snapshot() == before
    world.perform("dare", "cleo")
    assert story(world, "cleo") == story(world, "player") == ["cleo lost face"]
    assert world.character("cleo").traits == []


def test_quiet_years_count_from_the_last_major_happening():
    world = town(APPRENTICED)
    world.advance_days(1 + 56)
    assert world.evaluate("quiet_years", "ada") == 0.5


@pytest.mark.parametrize(
    ("ending", "told"),
    [
        ("", "bram had had enough of cleo’s temper, and left"),
        ('own = { when = "age == 40", told = "{source} felt too old" }', "bram felt too old"),
    ],
)
def test_the_last_ending_that_fits_is_the_cause_and_the_signal_keeps_its_reason(ending, told):
    world = town(f"""
[bonds.lover_of.endings]
preset_unsuited.when = "false"
{ending}
""")
    for two in ("bram", "cleo"), ("cleo", "bram"):
        feel(world, *two, friendship=60, romance=70)
    assert world.perform("confess", "bram", "cleo").ok
    world.subscribe(["bond_ended"])
    for _ in range(3):
        world.perform("say_something_rude", "bram", "cleo")
    ((*_, reason),) = events(world.set_value("bram", "romance", 0, "cleo"), "bond_ended")
    assert (reason, story(world, "cleo")[-1]) == ("soured", told)


def test_a_siblings_death_is_in_a_life():
    world = town()
    world.die("dov")
    assert story(world, "ada") == ["dov died at 15"]


def test_npcs_of_18_and_84_do_not_flirt():
    def flirts(age):
        world = World(rules_from('extends = "village"\ntown.act_chance = 1'), seed=1)
        world.add_character("young", age=18, location="inn")
        world.add_character("other", age=age, location="inn")
        world.subscribe(["activity_performed"])
        return sum(
            id == "flirt" for id, *_ in events(world.advance_days(200), "activity_performed")
        )

    assert flirts(84) == 0 < flirts(20)


def test_couples_in_village_part_for_many_causes():
    causes = village_partings(seed=1)
    assert "untold" not in causes and 2 * max(causes.values()) < causes.total()


@pytest.fixture(scope="module")
def century():
    return watch(seed=1, years=90, people=60)


def test_long_lives_are_full(century):
    lines, silences = zip(*long_lives(century.world), strict=True)
    assert median(lines) >= 25 and median(silences) <= 10


def test_marriages_end_for_many_causes_at_any_time_and_not_all_the_rest_are_bliss(century):
    assert "untold" not in century.partings
    assert 2 * max(century.partings.values()) < century.partings.total()
    assert {year // 30 for year in century.divorce_years} == {0, 1, 2}
    assert median(century.lasting) <= 90


def test_affairs_end(century):
    world = century.world
    told = {e.id: e for id in world.the_dead() + world.characters() for e in world.life_story(id)}
    kinds = Counter((each.kind, each.subject) for each in told.values())
    ended = kinds["bond_ended", "affair_with"] + kinds["activity", "storylet:preset_found_out"]
    assert ended >= 0.8 * kinds["bond_formed", "affair_with"] > 0


def test_a_gift_that_a_taste_calls_minor_makes_way_in_a_life_story():
    world = town('[gifts]\nlife_story = "minor"')
    most = world.rules.life.minor_events
    for _ in range(most + 2):
        assert world.give("cake", "cleo").ok
        world.advance_days(7)
    assert sum(each.subject == "gift:cake" for each in world.life_story("cleo")) == most
