"""Centuries of `generations`: whether they are believable, and what they cost.

To measure Neighborly beside it, set HEARTSTRINGS_NEIGHBORLY to the folder of a copy of 2.5, with
its samples. If this Python lacks its dependencies, name one that has them in
HEARTSTRINGS_NEIGHBORLY_PYTHON.
"""

import gc
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean, median

from benchmarks.report import Row, show
from benchmarks.timing import seconds
from heartstrings import Event, World

SEEDS, YEARS, PEOPLE = range(20), 100, 100
RELOADED = SEEDS[:5]
ADULTHOOD, SETTLED = 18, 45
LONG_LIFE, FEWEST_LINES, LONGEST_SILENCE = 50, 25, 10
EARLY_YEARS = 16


@dataclass(slots=True)
class Century:
    """What one town came to.

    Attributes:
        sizes: Its size after each year.
        counts: Of births, weddings and so on.
        wrongs: Each romance of a child or of relatives.
        ended_before: For each who was born in town, the marriages that were over by then.
        partings: How often each cause has parted a couple.
        divorce_years: The year of each, from 0.
        lasting: What each spouse felt for the other, in each year after the early ones.
    """

    world: World
    sizes: list[int] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    wedding_ages: list[int] = field(default_factory=list)
    wrongs: list[str] = field(default_factory=list)
    ended: frozenset[frozenset[str]] = frozenset()
    ended_before: dict[str, frozenset[frozenset[str]]] = field(default_factory=dict)
    partings: Counter[str] = field(default_factory=Counter)
    divorce_years: list[int] = field(default_factory=list)
    lasting: list[int] = field(default_factory=list)


def new_town(seed: int, people: int = PEOPLE) -> World:
    """A town on its first day."""
    world = World("generations", seed=seed)
    world.populate(people)
    return world


def watch(seed: int, years: int = YEARS, people: int = PEOPLE) -> Century:
    """Plays a town a day at a time, so that each romance is judged as things stood then."""
    century = Century(world := new_town(seed, people))
    world.subscribe(["bond_formed", "bond_ended", "value_changed", "character_born"])
    romantic = {id for id, rule in world.rules.bonds.items() if rule.romantic}
    for _ in range(years):
        for _ in range(world.rules.settings.days_per_year):
            for event in world.advance_days(1).events:
                _note(century, event, romantic)
        century.sizes.append(len(world.characters()) - 1)
        for bond in world.bonds():
            if bond.kind in romantic:
                _judge(century, bond.source, bond.target)
            if bond.kind == "spouse_of" and len(century.sizes) > EARLY_YEARS:
                century.lasting.append(world.value(bond.source, "romance", bond.target))
    return century


def _note(century: Century, event: Event, romantic: set[str]) -> None:
    fields = [getattr(event, name) for name in event.__match_args__]
    match event.type, fields:
        case "value_changed", [who, toward, "romance", _, new] if new:
            _judge(century, who, toward)
        case "bond_formed", [source, kind, target] if kind in romantic:
            _judge(century, source, target)
            century.counts[kind] += 1
            century.ended -= {frozenset((source, target))} if kind == "spouse_of" else set()
            for each in (source, target) if kind == "spouse_of" else ():
                if all(
                    r.relation != "former_spouse" and r.alive
                    for r in century.world.family(each)
                    if "spouse" in r.relation
                ):
                    century.wedding_ages.append(century.world.age(each) or 0)
        case "bond_ended", [source, "spouse_of", target, reason]:
            century.ended |= {frozenset((source, target))}
            century.counts["widowed" if reason == "died" else "divorced"] += 1
            century.divorce_years += [len(century.sizes)] * (reason != "died")
        case "bond_ended", [source, "lover_of", target, reason] if reason != "died":
            century.partings[cause_of_parting(century.world, source, target, event.time)] += 1
        case "character_born", [who]:
            century.ended_before[who] = century.ended
            century.counts["born"] += 1


def _judge(century: Century, a: str, b: str) -> None:
    """It works kinship out from parents and spouses, apart from the code that it checks."""
    world = century.world

    def line(id: str, generations: int) -> set[str]:
        parents = world.character(id).parents if generations and world.has_character(id) else []
        return {id}.union(*(line(parent, generations - 1) for parent in parents))

    def step_parents(id: str) -> set[str]:
        parents = filter(world.has_character, world.character(id).parents)
        married = ((p, r.who) for p in parents for r in world.family(p) if "spouse" in r.relation)
        return {two[1] for two in married if frozenset(two) not in century.ended_before.get(id, ())}

    is_blood = any(line(a, up) & line(b, 4 - up) for up in range(5))
    are_step_siblings = step_parents(a) & line(b, 1) and step_parents(b) & line(a, 1)
    is_step = are_step_siblings or b in step_parents(a) or a in step_parents(b)
    if is_blood or is_step or min(world.age(a) or 0, world.age(b) or 0) < ADULTHOOD:
        century.wrongs.append(f"{a} and {b} on day {world.day()}")


def cause_of_parting(world: World, a: str, b: str, time: int) -> str:
    """As a life story tells it. Two wordings of one cause, such as either's temper, are one."""
    both = (e for e in reversed(world.life_story(a)) if b in e.roles.values())
    told = next((e for e in both if e.kind == "bond_ended" and e.time == time), None)
    return told.detail.removeprefix("preset_").removeprefix("own_") if told else "untold"


def village_partings(seed: int, days: int = 672, people: int = PEOPLE) -> Counter[str]:
    """How often each cause parts a couple in village."""
    world, causes = World("village", seed=seed), Counter[str]()
    world.populate(people)
    world.subscribe(["bond_ended"])
    for _ in range(days):
        for event in world.advance_days(1).events:
            match event.type, [getattr(event, name) for name in event.__match_args__]:
                case "bond_ended", [source, "lover_of", target, _]:
                    causes[cause_of_parting(world, source, target, event.time)] += 1
    return causes


def long_lives(world: World) -> list[tuple[int, float]]:
    """For each who was born in town and lived long, their lines and their longest silence."""
    year, found = world.rules.settings.days_per_year * 24 * 60, []
    for id in _born_in_town(world, LONG_LIFE):
        times = [each.time for each in world.life_story(id)]
        ends = [*times, world.time()] if world.is_alive(id) else times
        found.append((len(times), max(b - a for a, b in pairwise(ends)) / year))
    return found


def _born_in_town(world: World, age: int) -> list[str]:
    return [
        id
        for id in world.the_dead() + world.characters()
        if (world.age(id) or 0) >= age
        and any(
            e.kind in ("born", "adopted") and e.roles["actor"] == id for e in world.life_story(id)
        )
    ]


def married_share(world: World) -> float:
    """Of those who were born in town and reached middle age, the share who ever married."""
    grown = _born_in_town(world, SETTLED)
    return mean(any(r.relation.endswith("spouse") for r in world.family(id)) for id in grown)


def after_reloads(seed: int, years: int = YEARS, people: int = PEOPLE) -> bytes:
    """The same town, saved and loaded at ten minutes that are picked at random."""
    world, random = new_town(seed, people), Random(seed)
    minutes = years * world.rules.settings.days_per_year * 24 * 60
    stops = sorted(random.randrange(minutes) for _ in range(10))
    for start, end in zip([0, *stops], [*stops, minutes], strict=True):
        world.advance_minutes(end - start)
        world = World.restore(world.snapshot(), world.rules)
    return world.snapshot()


def _commonest(preset: str, causes: Counter[str]) -> Row:
    ((cause, count),), total = causes.most_common(1), causes.total()
    result = f"{count / total:.0%} ({cause}), of {len(causes)} causes"
    return Row(
        f"The commonest cause of parting, in {preset}", result, "", "under half", 2 * count < total
    )


def _stories(centuries: list[Century]) -> Iterator[Row]:
    lines, silences = zip(*(life for c in centuries for life in long_lives(c.world)), strict=True)
    full = mean(each >= FEWEST_LINES for each in lines)
    yield Row(
        f"Lines in a life of {LONG_LIFE} years or more",
        f"median {median(lines):.0f}; {full:.0%} have {FEWEST_LINES}",
        "",
        f"median {FEWEST_LINES}",
        median(lines) >= FEWEST_LINES,
    )
    within = mean(each <= LONGEST_SILENCE for each in silences)
    yield Row(
        "Its longest silence",
        f"median {median(silences):.0f} years; {within:.0%} within {LONGEST_SILENCE}",
        "",
        f"median {LONGEST_SILENCE} years",
        median(silences) <= LONGEST_SILENCE,
    )
    yield _commonest("generations", sum((each.partings for each in centuries), Counter[str]()))
    yield _commonest("village", sum(map(village_partings, RELOADED), Counter[str]()))
    early = mean(year < EARLY_YEARS for each in centuries for year in each.divorce_years)
    steady = EARLY_YEARS / YEARS
    yield Row(
        f"Divorces that fall in the first {EARLY_YEARS} years",
        f"{early:.0%}",
        "",
        f"{steady:.0%}, within half",
        abs(early - steady) <= steady / 2,
    )
    blissful = mean(romance > 90 for each in centuries for romance in each.lasting)
    yield Row(
        "Later marriages with romance over 90", f"{blissful:.0%}", "", "under half", blissful < 0.5
    )


def _believability(centuries: list[Century]) -> list[Row]:
    sizes: list[int] = []
    counts: Counter[str] = Counter()
    married, lives, first_weddings, wrongs, same = [], [], [], [], 0
    for seed, century in zip(SEEDS, centuries, strict=True):
        world = century.world
        sizes += century.sizes
        counts += century.counts
        wrongs += century.wrongs
        first_weddings += century.wedding_ages
        married.append(married_share(world))
        lives += [world.age(id) or 0 for id in world.the_dead()]
        same += seed in RELOADED and after_reloads(seed) == world.snapshot()
    runs, divorced = len(SEEDS), counts["divorced"] / (counts["divorced"] + counts["widowed"])
    each = ", ".join(
        f"{counts[key] / runs:.0f} {name}"
        for key, name in (
            ("born", "children"),
            ("spouse_of", "weddings"),
            ("affair_with", "affairs"),
        )
    )
    return [
        Row(
            f"{runs} towns of {PEOPLE}, in any of {YEARS} years",
            f"{min(sizes)} to {max(sizes)} people",
            "",
            "neither dies out nor doubles",
            min(sizes) > 0 and max(sizes) < 2 * PEOPLE,
        ),
        Row("A town's century", each),
        Row(
            f"Born in town, reached {SETTLED}, and married",
            f"{mean(married):.0%} (least {min(married):.0%})",
            "",
            "most",
            min(married) > 0.5,
        ),
        Row("Marriages that ended, by divorce", f"{divorced:.0%}", "", "some", 0 < divorced < 0.5),
        Row(
            "Median age at a first wedding, and at death",
            f"{median(first_weddings):.0f} and {median(lives):.0f}",
        ),
        Row("Romances of a child or of relatives", str(len(wrongs)), "", "0", not wrongs),
        Row(
            "The same save after ten reloads",
            f"{same} of {len(RELOADED)} towns",
            "",
            "all",
            same == len(RELOADED),
        ),
    ]


def _speed(people: int, years: int) -> Row:
    world = new_town(1, people)
    days, spent, lived = world.rules.settings.days_per_year, 0.0, 0
    for _ in range(years // 10):
        spent += seconds(partial(world.advance_days, 10 * days))
        lived += 10 * (len(world.characters()) - 1)
    cost = spent / lived * 1e3
    return Row(
        f"{years} years for {people:,} people",
        f"{cost:.2f} ms a character-year, {spent:.1f} s",
        _neighborly() if people == PEOPLE else "",
        "1 ms",
        cost <= 1,
    )


def _neighborly() -> str:
    if not (folder := os.environ.get("HEARTSTRINGS_NEIGHBORLY")):
        return ""
    python = os.environ.get("HEARTSTRINGS_NEIGHBORLY_PYTHON", sys.executable)
    script = str(Path(__file__).with_name("neighborly_sample.py"))
    done = subprocess.run([python, script], cwd=folder, capture_output=True, text=True, check=True)
    return f"Neighborly's sample: {float(done.stdout.split()[-1]):.1f} ms"


def _memory() -> Row:
    """Blocks are counted, as tracing every allocation for centuries would take minutes."""
    new_town(1, 1)  # The rules are compiled once, and are no part of a town.
    gc.collect()
    before = sys.getallocatedblocks()
    world, blocks = new_town(1, PEOPLE // 2), []
    for _ in range(5):
        world.advance_days(YEARS * world.rules.settings.days_per_year)
        gc.collect()
        blocks.append((sys.getallocatedblocks() - before) / (len(world.characters()) - 1))
    return Row(
        f"Memory after {5 * YEARS} years, {PEOPLE // 2} people",
        f"{blocks[4]:.0f} blocks a living character",
        f"{YEARS} years: {blocks[0]:.0f}; {3 * YEARS}: {blocks[2]:.0f}",
        "levels off (within 20%)",
        blocks[4] <= 1.2 * blocks[2],
    )


def measure() -> Iterator[Row]:
    """The figures of lives."""
    centuries = list(map(watch, SEEDS))
    yield from _believability(centuries)
    yield from _stories(centuries)
    centuries.clear()  # Or the collector's work on them would count as a town's.
    yield _speed(PEOPLE, YEARS)
    yield _speed(1000, 10)
    yield _memory()


if __name__ == "__main__":
    show(measure())
