"""Plays the runs, here or on any executor. The results do not depend on which."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass, field
from math import ceil

from heartstrings.analysis.simulation.network import Network, network_of
from heartstrings.analysis.simulation.players import PLAYERS, Player
from heartstrings.analysis.study_world import npcs_of
from heartstrings.analysis.workers import unpacked_rules
from heartstrings.engine.events import StateUnlocked
from heartstrings.engine.outcome import Outcome
from heartstrings.engine.population import MAX_CHARACTERS
from heartstrings.errors import HeartstringsError
from heartstrings.model.clock import DAY, HOUR, MAX_ADVANCE_DAYS
from heartstrings.rules import Rules, load_rules
from heartstrings.rules.loader import RulesSource
from heartstrings.rules.names import PLAYER
from heartstrings.saves import envelope
from heartstrings.systems.storylets.events import Approached, StoryletStarted
from heartstrings.world import World
from heartstrings.world import arguments as check

DAYS, SEEDS, TURNS, PEOPLE = 112, 20, 4, 30
MAX_SEEDS = 100_000
MAX_TURNS = 100
MAX_SAMPLES = 400

_WAKING_MINUTES = 14 * HOUR


@dataclass(frozen=True, slots=True)
class Plan:
    """What every run shares. The rules are packed, so that they can go to another machine."""

    rules: bytes
    days: int
    people: int
    turns: int
    first_seed: int

    @property
    def sampled_days(self) -> list[int]:
        """The mornings on which bonds are counted."""
        return [*range(0, self.days, ceil(self.days / MAX_SAMPLES)), self.days]


@dataclass(slots=True)
class First:
    """The day on which someone first came into a state toward the player."""

    day: int
    who: str
    name: str


@dataclass(slots=True)
class Run:
    """One town with one kind of player.

    Attributes:
        firsts: By state; one that nobody reached is left out.
        bonds: By kind, the count on each of the plan's `sampled_days`.
        network: The town at the end; only for the first seed.
        storylets: How often each was started.
        approaches: By day, how many came to the player.
    """

    player: str
    seed: int
    firsts: dict[str, First]
    bonds: dict[str, list[int]]
    network: Network | None = None
    storylets: Counter[str] = field(default_factory=Counter)
    approaches: Counter[int] = field(default_factory=Counter)


@dataclass(slots=True)
class Simulation:
    """All runs, in order of player and then of seed."""

    rules: Rules
    plan: Plan
    runs: list[Run]

    def by_player(self) -> dict[str, list[Run]]:
        """The runs of each kind of player."""
        kinds = dict.fromkeys(run.player for run in self.runs)
        return {kind: [run for run in self.runs if run.player == kind] for kind in kinds}


def simulate(
    rules: RulesSource,
    *,
    seeds: int = SEEDS,
    first_seed: int = 0,
    days: int = DAYS,
    people: int | None = None,
    players: Sequence[str] = tuple(PLAYERS),
    turns: int = TURNS,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Simulation:
    """Plays each seed with each kind of player.

    Args:
        rules: The rules.
        seeds: How many towns, counting up from `first_seed`.
        first_seed: The first town's seed.
        days: The length of each run.
        people: Townspeople to make up; else 30 if the rules have no cast, and none if they do.
        players: Any of `PLAYERS`.
        turns: The most activities that the player does in a day.
        executor: Runs them, and is left open; else they run here, one by one.
        progress: Is told the runs done and the runs in all.
    """
    loaded = load_rules(rules)
    if people is None:
        people = 0 if npcs_of(loaded) else PEOPLE
    plan = Plan(
        envelope.pack(loaded.document),
        check.whole("days", days, 1, MAX_ADVANCE_DAYS),
        check.whole("people", people, 0, MAX_CHARACTERS - len(World(loaded, 0).characters())),
        check.whole("turns", turns, 0, MAX_TURNS),
        check.whole("first_seed", first_seed, -(2**62), 2**62),
    )
    for kind in (kinds := check.ids("players", players)):
        check.entry(PLAYERS, "kind of player", kind)
    if not kinds:
        raise HeartstringsError(f"name a kind of player: {', '.join(PLAYERS)}.")
    count = check.whole("seeds", seeds, 1, MAX_SEEDS)
    jobs = [(kind, plan.first_seed + n) for kind in kinds for n in range(count)]
    runs = {}
    for run in _run_on(executor, plan, jobs) if executor else (play(plan, *job) for job in jobs):
        runs[run.player, run.seed] = run
        if progress:
            progress(len(runs), len(jobs))
    return Simulation(loaded, plan, [runs[job] for job in jobs])


def play(plan: Plan, kind: str, seed: int) -> Run:
    """One run."""
    world = World(unpacked_rules(plan.rules), seed)
    world.populate(plan.people)
    run = Run(kind, seed, {}, {bond: [] for bond in world.rules.bonds})
    player, sampled = Player(world, kind), set(plan.sampled_days)
    for view in map(world.character, world.characters()):
        if not view.player:
            run.firsts.setdefault(world.state(view.id), First(0, view.id, view.name))
    for day in range(plan.days + 1):
        morning = day * DAY + world.rules.names.year.start
        _record_events(run, world, world.advance_minutes(morning - world.time()))
        for bond, count in world.bond_counts().items() if day in sampled else ():
            run.bonds.get(bond, []).append(count)
        for turn in range(plan.turns if day < plan.days else 0):
            for outcome in player.take_turn(is_first_today=not turn):
                _record_events(run, world, outcome)
            _record_events(run, world, world.advance_minutes(_WAKING_MINUTES // plan.turns))
    if seed == plan.first_seed:
        run.network = network_of(world, player.favourite)
    return run


def _run_on(executor: Executor, plan: Plan, jobs: list[tuple[str, int]]) -> Iterable[Run]:
    futures = [executor.submit(play, plan, *job) for job in jobs]
    try:
        yield from (future.result() for future in as_completed(futures))
    finally:
        for future in futures:
            future.cancel()


def _record_events(run: Run, world: World, outcome: Outcome) -> None:
    for event in outcome.events:
        if isinstance(event, StateUnlocked) and event.toward == PLAYER:
            first = First(world.day(), event.who, world.character(event.who).name)
            run.firsts.setdefault(event.state, first)
        elif isinstance(event, StoryletStarted):
            run.storylets[event.storylet] += 1
        elif isinstance(event, Approached) and event.toward == PLAYER:
            run.approaches[world._engine.clock.day_of(event.time)] += 1
