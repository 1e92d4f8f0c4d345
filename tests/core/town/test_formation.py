from collections import Counter
from statistics import mean, variance

import pytest

from benchmarks.literal_loop import LiteralTown
from heartstrings import World
from tests.core.helpers import events, rules_from, village_with, world_with

KINDS = ("follower_of", "rival_of", "enemy_of", "lover_of")
PEOPLE = [(f"place_{n % 60}", ("a", "b", "a", "", "b")[n // 60 % 5]) for n in range(270)]
SEEDS, TICKS = range(40), 18
# Of some 70 comparisons, one is this many standard errors out by luck about once in 2,000 runs.
LIMIT = 4.5
MUTUAL = "".join(f"[bonds.{kind}]\nmutual = true\nlasts_days = 6\n" for kind in KINDS)
NO_COOLDOWN = "".join(f"[bonds.{kind}]\ncooldown = 0\ncap = 2\nchance = 0.15\n" for kind in KINDS)


def fast_counts(rules):
    for seed in SEEDS:
        world = World(rules, seed=seed)
        for number, (location, faction) in enumerate(PEOPLE):
            world.add_character(f"p{number}", location=location, faction=faction)
        yield [world.advance_days(1) and world.bond_counts() for _ in range(TICKS)]


def literal_counts(rules):
    for seed in SEEDS:
        town = LiteralTown(rules, PEOPLE, seed)
        yield [town.tick() or Counter(town.counts) for _ in range(TICKS)]


def disagreement(ours, theirs, kind):
    """The largest gap between mean counts at any tick, in standard errors."""
    gaps = []
    for tick in range(TICKS):
        a, b = ([run[tick][kind] for run in runs] for runs in (ours, theirs))
        error = ((variance(a) + variance(b)) / len(SEEDS)) ** 0.5
        gaps.append(abs(mean(a) - mean(b)) / max(error, 0.01))
    return max(gaps)


@pytest.mark.parametrize("toml", ["", MUTUAL, NO_COOLDOWN], ids=["classic", "mutual", "eager"])
def test_bond_counts_agree_with_the_literal_loop(toml):
    rules = rules_from(toml)
    ours, theirs = list(fast_counts(rules)), list(literal_counts(rules))
    assert max(disagreement(ours, theirs, kind) for kind in KINDS) < LIMIT


@pytest.mark.parametrize("factor", [0.9, 1.1])
def test_that_comparison_fails_when_a_chance_is_off_by_a_tenth(factor):
    rules = rules_from("")
    off = "".join(f"[bonds.{k}]\nchance = {rules.bonds[k].chance * factor}\n" for k in KINDS)
    ours, theirs = list(fast_counts(rules_from(off))), list(literal_counts(rules))
    assert min(disagreement(ours, theirs, kind) for kind in KINDS) > LIMIT


def pairs(toml, count=6000, first=None, second=None):
    world = World(rules_from(toml), seed=5)
    for number in range(count):
        world.add_character(f"a{number}", location=f"room{number}", **first or {})
        world.add_character(f"b{number}", location=f"room{number}", **second or {})
    return world


def rate(world, kind="lover_of"):
    world.advance_days(1)
    return world.bond_counts()[kind] / (len(world.characters()) // 2)


@pytest.mark.parametrize(("era", "chance"), [(None, 0.1), ("great_thaw", 0.15)])
def test_one_pair_alone_bonds_at_the_stated_rate(era, chance):
    world = pairs("")
    world.set_era(era)
    assert rate(world) == pytest.approx(chance, abs=0.015)


def test_those_added_first_and_last_fare_the_same():
    world = World(seed=2)
    for number in range(6000):
        world.add_character(f"p{number:04}", location=f"room{number // 6}")
    world.advance_days(2)
    for end in "source", "target":
        seats = Counter(int(getattr(bond, end)[1:]) % 6 for bond in world.bonds())
        assert max(seats.values()) / min(seats.values()) < 1.15


@pytest.mark.parametrize(
    ("rule", "both", "chance"),
    [
        ("shared_tag = 2.5", {"tags": ["music"]}, 0.25),
        ("shared_tag = 9", {"tags": ["music"]}, 0.3),
        ("shared_tag = 2.5", {}, 0.1),
        ("prominent_chance = 3", {"prominence": 0.5}, 0.2),
        ("compatibility = 'attracts'", {"traits": ["odd"]}, 0.225),
        ("compatibility = 'repels'", {"traits": ["odd"]}, 0.044),
        ("chance_per = 'character'", {}, 0.19),
        ("", {"romanceable": False}, 0),
        ("", {"simulated": False}, 0),
        ("", {"player": True}, 0),
    ],
)
def test_who_the_two_are_changes_the_chance(rule, both, chance):
    rules = f"[traits.odd]\nlikes.odd = 1.5\n[bonds.lover_of]\n{rule}"
    world = pairs(rules, 4000 if chance else 300, both, both)
    assert rate(world) == pytest.approx(chance, abs=0.02)


def test_friends_of_friends_meet_more_easily():
    world = pairs("[bonds.lover_of]\nfriend_of_friend = 3\n[bonds.knows]\nfriendly = true", 2000)
    world.add_character("aunt")
    for id in world.characters()[1:-1]:
        world.add_bond("aunt", "knows", id)
    assert rate(world) == pytest.approx(0.3, abs=0.03)


def test_caps_cooldowns_and_factions_always_hold():
    world, last = World(seed=3), {}
    world.populate(60, locations=["square", "mill"])
    world.subscribe(["bond_formed"])
    for _ in range(60):
        for source, kind, target in events(world.advance_days(1), "bond_formed"):
            assert world.day() - last.get((source, kind), -99) >= world.rules.bonds[kind].cooldown
            last[source, kind] = world.day()
            a, b = world.character(source), world.character(target)
            differ = bool(a.faction and b.faction and a.faction != b.faction)
            assert a.location == b.location
            assert not world.has_bond(target, kind, source)
            assert not (kind == "lover_of" and world.has_bond(source, "kin_of", target))
            assert kind == "lover_of" or differ == (kind == "enemy_of")
    held = Counter((bond.source, bond.kind) for bond in world.bonds() if bond.kind in KINDS)
    assert max(held.values()) == 3


@pytest.mark.parametrize(
    ("prominence", "era", "days"), [(0, None, 8), (1, None, 4), (0, "lull", 16)]
)
def test_a_cooldown_varies_with_prominence_and_era(prominence, era, days):
    world = world_with("""
        [bonds.pact]
        chance = 1
        cooldown = 8
        mutual = true
        prominent_cooldown = 0.5
        [eras.lull]
        cooldown = 2
    """)
    world.set_era(era)
    for id in "ab":
        world.add_character(id, location="hall", prominence=prominence)
    world.advance_days(days)
    assert world.has_bond("b", "pact", "a")
    assert not world.can_form("a", "pact")
    world.advance_days(1)
    assert world.can_form("a", "pact")


def test_eras_follow_their_schedule():
    world = world_with("[eras.great_thaw]\nstarts_on = 2\nends_on = 4")
    seen = [events(world.advance_days(1), "era_changed") for _ in range(5)]
    assert seen == [[], [("", "great_thaw")], [], [("great_thaw", "")], []]


def test_an_empty_town_a_town_of_one_and_a_crowd_at_its_caps_are_quiet():
    for size in 0, 1, 60:
        world = world_with("".join(f"[bonds.{kind}]\ncap = 1\n" for kind in KINDS))
        world.populate(size, locations=["square"])
        world.advance_days(200)
        world.subscribe()
        assert {event.type for event in world.advance_days(20).events} == {"day_started"}


@pytest.mark.parametrize(("per_location", "locations"), [(5, 40), (25, 8), (100, 2)])
def test_village_stays_believable_for_a_thousand_days(per_location, locations):
    world = village_with()
    size = per_location * locations
    world.populate(size, locations=[f"place_{n}" for n in range(locations)])
    world.advance_days(100)
    world.subscribe(["bond_formed", "bond_ended"])
    changes = {"bond_formed": [], "bond_ended": []}
    for _ in range(9):
        passed = world.advance_days(100)
        couples = world.bonds(kind="lover_of")
        lovers = [id for bond in couples for id in (bond.source, bond.target)]
        assert 0.3 <= len(lovers) / size <= 0.6
        assert len(set(lovers)) == len(lovers)
        assert not any(world.has_bond(bond.source, "kin_of", bond.target) for bond in couples)
        assert not any(world.has_bond(bond.source, "enemy_of", bond.target) for bond in couples)
        for type, counts in changes.items():
            counts.append(sum(event[1] == "lover_of" for event in events(passed, type)))
    # About ten in each hundred days, so a single stretch can fall to three by chance.
    assert all(min(counts) >= 1 and sum(counts) >= 54 for counts in changes.values())


def test_a_long_era_resumes_after_a_short_one():
    world = world_with(
        "eras.war = { starts_on = 1, ends_on = 5 }\neras.fair = { starts_on = 2, ends_on = 3 }"
    )
    eras = [world.advance_days(1) and world.era() for _ in range(5)]
    assert eras == ["war", "fair", "war", "war", None]
