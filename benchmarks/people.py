"""How much village's people have to say, how long they take to win, and what they cost to load."""

import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from compileall import compile_dir
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.report import Row, show
from benchmarks.timing import RELEASED, unpack
from heartstrings import World
from heartstrings.analysis import find_route
from heartstrings.rules import Rules, load_rules
from heartstrings.rules.phrases import Phrase

SEEDS, VILLAGERS, DAYS, MONTH = range(5), 12, 60, 30
ACTIVITY = {"kind": "friendly_chat", "rude": "say_something_rude"}
STARTS = 9
START = "import heartstrings, time; heartstrings.World('village'); print(time.process_time())"


@dataclass(slots=True)
class Playthrough:
    """Each day's lines, as the rules have them, and the day on which each scene first played."""

    lines: list[list[str]] = field(default_factory=list)
    scenes: dict[str, int] = field(default_factory=dict)

    def late_lines(self) -> float:
        """How many different lines came after the first month."""
        return len({line for day in self.lines[MONTH:] for line in day})

    def commonest_share(self) -> float:
        """The percentage of all that was said that was one of five lines."""
        counts = Counter(line for day in self.lines for line in day)
        return 100 * sum(count for _, count in counts.most_common(5)) / counts.total()

    def late_scenes(self) -> float:
        """How many scenes were first played after the first month."""
        return sum(day > MONTH for day in self.scenes.values())


def village(*left_out: str) -> Rules:
    """The preset, less some parts."""
    text = f'extends = "village"\nsettings.leave_out = {list(left_out)}'
    return load_rules("game.toml", lambda _: text.encode())


def visit_daily(world: World, people: list[str], manner: str) -> Playthrough:
    """Hears each one's line, plays their first scene, and chats or insults. The kind give too."""
    played, gifts = Playthrough(), cycle(["flowers", "cake", "book"])
    for day in range(DAYS):
        lines = []
        for who in people:
            if place := world.character(who).location:
                world.move("player", place)
            if isinstance(line := world.bark(who), Phrase):
                lines.append(line.template)
            for scene in world.ready_storylets(who)[:1]:
                played.scenes.setdefault(scene, day)
                _play(world, scene, who, manner)
            world.perform(ACTIVITY[manner], who)
            world.advance_minutes(30)
        if manner == "kind":
            world.give(next(gifts), people[day % len(people)])
        played.lines.append(lines)
        world.advance_minutes(24 * 60 - 30 * len(people))
    return played


def _play(world: World, id: str, who: str, manner: str) -> None:
    """The presets list the warmest answer first, and the coldest last."""
    world.start_storylet(id, who)
    while scene := world.active_storylet():
        if choices := [each.id for each in scene.choices if each.ok]:
            world.choose(choices[0 if manner == "kind" else -1])
        else:
            world.leave_storylet()


def in_town(rules: Rules, seed: int, manner: str) -> Playthrough:
    """Two months among generated villagers."""
    world = World(rules, seed)
    world.populate(VILLAGERS)
    return visit_daily(world, [id for id in world.characters() if id != "player"], manner)


def own_lines(rules: Rules, seed: int) -> dict[str, int]:
    """For each trait, the lines of one who has it that nobody with another, or with none, says."""
    said = {}
    for trait in "", *rules.traits:
        world = World(rules, seed)
        world.add_character("mira", traits=[trait] if trait else [])
        days = visit_daily(world, ["mira"], "kind").lines
        said[trait] = {line for day in days for line in day}
    speakers = Counter(line for lines in said.values() for line in lines)
    return {trait: sum(speakers[line] == 1 for line in said[trait]) for trait in rules.traits}


def _row(case: str, both: list[list[float]], target: int, unit: str = "") -> Row:
    """A share has a ceiling, and a count a floor. Every seed must meet it."""
    now, plain = both
    return Row(
        case,
        f"{mean(now):.0f}{unit} ({min(now):.0f} to {max(now):.0f})",
        f"{mean(plain):.0f}{unit} without `voices`",
        f"at most {target}{unit}" if unit else str(target),
        max(now) <= target if unit else min(now) >= target,
    )


def voice_rows() -> list[Row]:
    """The figures with the preset's voices, and without."""
    presets = village(), village("voices")
    towns = {m: [[in_town(r, seed, m) for seed in SEEDS] for r in presets] for m in ACTIVITY}
    traits = [[own_lines(rules, seed) for seed in SEEDS] for rules in presets]

    def of(manner: str, measure: Callable[[Playthrough], float]) -> list[list[float]]:
        return [list(map(measure, runs)) for runs in towns[manner]]

    def only(trait: str) -> list[list[float]]:
        return [[counts[trait] for counts in runs] for runs in traits]

    late, share = Playthrough.late_lines, Playthrough.commonest_share
    return [
        _row("Different lines in days 30 to 59, a kind player", of("kind", late), 150),
        _row("The same, a rude player", of("rude", late), 60),
        _row("The share of the five commonest lines, a kind player", of("kind", share), 10, "%"),
        _row("The same, a rude player", of("rude", share), 10, "%"),
        _row("Scenes first seen after day 30", of("kind", Playthrough.late_scenes), 8),
        *(_row(f"Lines in 60 visits that only `{t}` says", only(t), 15) for t in presets[0].traits),
    ]


def courtship_rows() -> Iterator[Row]:
    """The day by which the playtests' bots have a partner, for each trait."""
    presets = village(), village("pace")
    for trait in "", *presets[0].traits:
        traits = [trait] if trait else []
        now, quick = (find_route(r, "romantic_partner", traits=traits).days for r in presets)
        case = f"The best play to a partner, {f'`{trait}`' if trait else 'with no trait'}"
        yield Row(case, f"day {now}", f"day {quick} without `pace`", "14 to 45", 14 <= now <= 45)


def start_row() -> Row:
    """A new process's processor time to its first village world, beside 0.2.0's."""
    with TemporaryDirectory() as folder:
        unpack(RELEASED, Path(folder), "python_core")
        sources = Path(__file__).parents[1] / "python_core", Path(folder, "python_core")
        for each in sources:
            compile_dir(each, quiet=1)
        now, old = map(min, zip(*(map(_start, sources) for _ in range(STARTS)), strict=True))
    result, is_met = f"{now * 1e3:.0f} ms, {now / old - 1:+.0%}", now <= 1.25 * old
    return Row("The first village world", result, f"0.2.0: {old * 1e3:.0f} ms", "+25%", is_met)


def _start(source: Path) -> float:
    command = [sys.executable, "-c", START]
    return float(subprocess.run(command, cwd=source, capture_output=True, check=True).stdout)


if __name__ == "__main__":
    show([*voice_rows(), *courtship_rows(), start_row()])
