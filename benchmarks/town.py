"""The town against the literal loop, a whole village day, and a town of 100,000."""

from collections import Counter
from functools import partial

from benchmarks.literal_loop import LiteralTown
from benchmarks.report import Row, show
from benchmarks.timing import rules_from, seconds, traced
from heartstrings import World
from heartstrings.rules import Rules, load_rules
from heartstrings.saves.snapshots import restore
from heartstrings.world import SYSTEMS

FACTIONS = ("guild", "growers", "watch", "")
KINDS = ("follower_of", "rival_of", "enemy_of", "lover_of")


def _people(size: int, per_location: int) -> list[tuple[str, str]]:
    return [(f"place_{n // per_location}", FACTIONS[n % len(FACTIONS)]) for n in range(size)]


def _world(rules: Rules, people: list[tuple[str, str]]) -> World:
    world = World(rules, seed=1)
    for number, (home, faction) in enumerate(people):
        world.add_character(f"person_{number}", home=home, faction=faction)
    return world


def _race(case: str, world: World, literal: LiteralTown, days: int, target: int) -> Row:
    fast = seconds(partial(world.advance_days, days))
    slow = seconds(lambda: [literal.tick() for _ in range(days)])  # type: ignore[func-returns-value]
    bonds = sum(world.bond_counts()[kind] for kind in KINDS)
    return Row(
        case,
        f"{slow / fast:.1f}× ({fast / days * 1e3:.1f} ms a day, {bonds:,} bonds)",
        f"literal loop: {slow / days * 1e3:.0f} ms, {literal.counts.total():,} bonds",
        f"{target}×",
        slow / fast >= target,
    )


def _from_empty(size: int, per_location: int, target: int) -> Row:
    rules, people = load_rules("classic"), _people(size, per_location)
    case = f"{size:,} at {per_location:,} a location, 100 days from empty"
    return _race(case, _world(rules, people), LiteralTown(rules, people, 1), 100, target)


def _steady(lasts: int, moving: float, target: int) -> Row:
    """Both start from the same town, which has run for as long as its longest bond lasts."""
    fading = "".join(f"[bonds.{k}]\nlasts_days = {lasts}\nlasts_spread = 1\n" for k in KINDS)
    rules = rules_from(f"[town]\nmove_chance = {moving}\ntrip_days = 0\n{fading}")
    world = _world(rules, _people(10_000, 25))
    world.advance_days(2 * lasts)
    engine = restore(world.snapshot(), rules, SYSTEMS)
    people = [each for each in engine.everyone if not each.player]
    literal = LiteralTown(rules, [(each.location, each.faction) for each in people], 1)
    literal.today = world.day()
    twins = dict(zip(people, literal.people, strict=True))
    for (source, kind, other), terms in engine.bonds.terms.items():
        literal.add(twins[source], engine.rules.bonds.all[kind].id, twins[other], terms.ends)
    case = f"10,000 at 25, steady; bonds last {lasts:,} days, {moving:.1%} move a day"
    return _race(case, world, literal, 100, target)


def _village_day(size: int) -> Row:
    world = World("village", seed=1)
    world.populate(size, locations=[f"place_{n}" for n in range(size // 25)])
    world.advance_days(365)
    days = 100
    twin = World.restore(world.snapshot())
    twin.subscribe(["activity_performed", "rumour_heard"])
    counts = Counter(event.type for event in twin.advance_days(days).events)
    del twin
    cost = seconds(partial(world.advance_days, days)) / days / size * 1e6
    actions, rumours = counts["activity_performed"] / days, counts["rumour_heard"] / days
    return Row(
        f"A village day in its second year, {size:,} characters",
        f"{cost:.1f} µs a character",
        f"{actions:.0f} actions ({actions / size:.1%}) and {rumours:.0f} rumours heard a day",
        "12 µs, with 5% acting",
        cost <= 12 and actions / size >= 0.05,
    )


def _memory() -> Row:
    size, rules = 10_000, load_rules("classic")
    people = _people(size, 25)
    with traced() as held:
        world = _world(rules, people)
        empty = held() / size
        world.advance_days(100)
        full = held() / size
    case = "Memory under classic, all at their caps"
    return Row(
        case, f"{full:,.0f} B a character", f"no bonds: {empty:,.0f} B", "2 KB", full <= 2048
    )


def _life_cycle(size: int) -> list[float]:
    """Microseconds a character to run 20 days, to save and to load."""
    world = _world(load_rules("classic"), _people(size, 25))
    run = seconds(partial(world.advance_days, 20))
    save, data = seconds(world.snapshot), world.snapshot()
    del world
    return [each / size * 1e6 for each in (run, save, seconds(partial(World.restore, data)))]


def _scaling() -> list[Row]:
    steps = zip(
        ("run 20 days", "save", "load"), _life_cycle(10_000), _life_cycle(100_000), strict=True
    )
    return [
        Row(
            f"100,000 characters: {step}",
            f"{large:.0f} µs a character",
            f"10,000: {small:.0f} µs",
            "linear (within 2×)",
            large <= 2 * small,
        )
        for step, small, large in steps
    ]


def measure() -> list[Row]:
    """The town's figures."""
    return [
        _from_empty(1000, 1000, 50),
        _from_empty(10_000, 25, 2),
        _steady(1000, 0.002, 10),
        _steady(100, 0.02, 4),
        _village_day(1000),
        _village_day(10_000),
        _memory(),
        *_scaling(),
    ]


if __name__ == "__main__":
    show(measure())
