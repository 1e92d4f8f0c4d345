"""Decides which playthroughs to play, and gathers what they found.

They are played in rounds, and a round's jobs follow only from the rounds before it. So the result
is the same on any number of cores.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import islice

from heartstrings.analysis.findings import Files, Finding
from heartstrings.analysis.playtesting.explaining import clause_of, held_back
from heartstrings.analysis.playtesting.results import Coverage, Playtest, Verdict
from heartstrings.analysis.playtesting.runs import Job, Run, play
from heartstrings.analysis.playtesting.subjects import (
    EXPECT,
    KINDS,
    Key,
    Subject,
    goal_of,
    subjects_of,
)
from heartstrings.analysis.review import PROVEN, Review
from heartstrings.analysis.search.bot import MAX_DAYS, Nearest
from heartstrings.analysis.search.conditions import Style
from heartstrings.analysis.search.game import Game
from heartstrings.analysis.search.replaying import fill_in, trimmed
from heartstrings.analysis.search.steps import Route
from heartstrings.analysis.search.styles import styles
from heartstrings.analysis.study_world import StudyWorld, is_a_preset, keeps_a_presets_rules
from heartstrings.errors import HeartstringsError, unknown
from heartstrings.rules import load_rules
from heartstrings.rules.layers import read_file
from heartstrings.rules.loader import RulesSource
from heartstrings.rules.tables.expectations import Expectation
from heartstrings.saves import envelope
from heartstrings.world import arguments as check

RUNS, DAYS, TRIES = 8, 112, 6
MAX_RUNS = 10_000
_TRIMMING = 3000
_BATCH = 32


class Playtester:
    """A playtest that can be watched, and reported on at any moment.

    Args:
        rules: The rules.
        seed: Decides every roll and every random choice of a bot.
        runs: How many playthroughs are random, and `days` how long each of those is.
        days: See `runs`.
        tries: The most playthroughs toward one goal.
        kinds: What to cover. With fewer than all, expectations are left out.
        findings: What `check` says of the rules, if that is known already.
    """

    def __init__(
        self,
        rules: RulesSource,
        *,
        seed: int = 0,
        runs: int = RUNS,
        days: int = DAYS,
        tries: int = TRIES,
        kinds: Collection[str] = KINDS,
        findings: Sequence[Finding] | None = None,
    ) -> None:
        self.rules = load_rules(rules)
        self._seed = check.whole("seed", seed, 0, 2**31)
        self._random_runs = check.whole("runs", runs, 0, MAX_RUNS)
        self._days = check.whole("days", days, 1, 100 * MAX_DAYS)
        self._tries = check.whole("tries", tries, 0, MAX_RUNS)
        self._subjects = [each for each in subjects_of(self.rules) if each.kind in kinds]
        self._is_a_preset = is_a_preset(self.rules)
        self._is_whole = len(kinds) == len(KINDS)
        if not (self._is_whole or self._is_a_preset) and keeps_a_presets_rules(self.rules):
            self._subjects = [each for each in self._subjects if not _is_from_village(each)]
        self._expected = self.rules.expect if self._is_whole else {}
        if not (self._random_runs or self._tries):
            raise HeartstringsError("with no runs and no tries, nothing would be played.")
        world = StudyWorld(self.rules)
        if findings is None:
            findings = list(Review(world, Files("", read_file)).findings())
        self._proofs = {tuple(each.path): each.message for each in findings if each.code in PROVEN}
        self._shut = {each.message for each in findings if each.code == "romance-off"}
        self._has_rolls = any(each.chance for each in world.engine.rules.deeds.values())
        self._earliest: dict[Key, Run] = {}
        self._random_days: dict[Key, list[int]] = defaultdict(list)
        self._nearest: dict[Key, Nearest] = {}
        self._tried: dict[Key, int] = defaultdict(int)
        self._runs = self._random_done = self._steps = self._days_played = 0
        self._is_complete = False

    def run(self, executor: Executor | None = None) -> Iterator[tuple[int, int]]:
        """Plays, here or on an executor. After each playthrough it gives the count and a total."""
        rules = envelope.pack(self.rules.document) if executor else self.rules
        for jobs in self._rounds():
            total = self._runs + len(jobs)
            for run in (executor.map if executor else map)(partial(play, rules), jobs):
                self._take(run)
                waiting = sum(
                    not self._tried[e.key] and self._is_wanted(e, 0) for e in self._subjects
                )
                yield self._runs, max(total, self._runs + waiting)
        self._is_complete = True

    def report(self) -> Playtest:
        """All that has been found so far."""
        verdicts = [self._verdict(id, each) for id, each in self._expected.items()]
        runs = self._runs, self._random_done, self._days
        played = self._steps, self._days_played
        return Playtest(self._seed, verdicts, self.coverage(), *runs, *played, self._is_complete)

    def coverage(self) -> list[Coverage]:
        """The report's coverage. An inherited entry is listed only if it was reached."""
        return [
            self._coverage(each)
            for each in self._subjects
            if self._is_a_preset or not each.is_inherited or each.key in self._earliest
        ]

    def route(self, kind: str, id: str) -> Route:
        """The earliest way found to something, or with "expect" to an expectation's condition."""
        goals = {each.key: each.goal for each in self._subjects}
        goals |= {
            (EXPECT, name): goal_of(self.rules, each) for name, each in self._expected.items()
        }
        if (kind, id) not in goals:
            raise HeartstringsError(unknown(kind, id, [key[1] for key in goals if key[0] == kind]))
        if not (run := self._earliest.get((kind, id))):
            raise HeartstringsError(f'no way to the {kind} "{id}" has been found.')
        seen, goal = run.seen[kind, id], goals[kind, id]
        new_game = partial(Game, self.rules, run.job.seed)
        calls = trimmed(new_game, run.calls_to((kind, id)), goal, _TRIMMING)[0]
        game = new_game()
        for call in calls:
            game.play(call)
        who, toward = goal.met_by(game) or (seen.who, seen.toward)
        route = Route(id, who, "found", "", {}, toward=toward)
        if not fill_in(route, new_game(), game.calls) or len(game.calls) != len(calls):
            raise HeartstringsError(f'the route found to "{id}" does not replay. Report this.')
        route.message += "."
        return route

    def _rounds(self) -> Iterator[list[Job]]:
        first = self._seed * (MAX_RUNS + 1)
        random = [Job(first + n, self._days - 1) for n in range(self._random_runs)]
        jobs: list[Job] = []
        for number, style in enumerate(islice(styles(Style(self._seed)), self._tries)):
            job = partial(Job, first + number, style=style)
            for id, each in self._expected.items():
                if (days := self._days_to_try(id, each)) is not None:
                    jobs.append(job(days, (EXPECT, id), goal_of(self.rules, each)))
                    if number == min(1, self._tries - 1) and self._has_rolls:
                        jobs.append(jobs[-1]._replace(is_lucky=True))
            # What is reached on the way to one thing may need no playthrough of its own.
            for batch in self._batches() if number == 0 else [self._subjects]:
                wanted = [each for each in batch if self._is_wanted(each, number)]
                yield jobs + random + [job(MAX_DAYS, each.key, each.goal) for each in wanted]
                jobs, random = [], []
        yield random

    def _batches(self) -> Iterator[list[Subject]]:
        """Storylets from the last to the first, since later ones tend to need earlier ones."""
        scenes = [each for each in reversed(self._subjects) if each.kind == "storylet"]
        yield from (scenes[at : at + _BATCH] for at in range(0, len(scenes), _BATCH))
        yield [each for each in self._subjects if each.kind != "storylet"]

    def _is_wanted(self, subject: Subject, number: int) -> bool:
        """Whether to send a bot. A reached storylet or state gets one try, to learn how soon."""
        is_sought = not subject.is_inherited or (self._is_whole and self._is_a_preset)
        if self._is_barred_romance(subject) or not is_sought:
            return False
        if number and (subject.is_inherited or self._proof(subject)):
            return False
        is_timed = self._is_whole and number == 0 and subject.kind in ("storylet", "state")
        return subject.key not in self._earliest or (is_timed and self._day_of(subject.key) != 0)

    def _is_barred_romance(self, subject: Subject) -> bool:
        """Whether the subject is unreachable because the game has turned romance off."""
        if self.rules.settings.romance:
            return False
        if subject.kind == "state":
            return any(
                subject.id in each.rstrip(".").replace(",", " ").split() for each in self._shut
            )
        deed = self.rules.compiled["engine"].deeds.get(subject.id)
        return subject.kind == "activity" and bool(deed and deed.romantic)

    def _days_to_try(self, id: str, expectation: Expectation) -> int | None:
        """Up to which day another try could still change its verdict; None if none could."""
        day, latest = self._day_of((EXPECT, id)), expectation.by_day
        if day is None:
            return max(MAX_DAYS, 2 * expectation.not_before_day, latest or 0)
        if latest is not None and day > latest:
            return latest
        return expectation.not_before_day - 1 if 0 < expectation.not_before_day <= day else None

    def _day_of(self, key: Key) -> int | None:
        return self._earliest[key].seen[key].day if key in self._earliest else None

    def _take(self, run: Run) -> None:
        job = run.job
        self._runs, self._random_done = self._runs + 1, self._random_done + (not job.goal)
        self._steps, self._days_played = self._steps + run.steps, self._days_played + run.days
        for key, seen in run.seen.items():
            if key not in self._earliest or seen[:2] < self._earliest[key].seen[key][:2]:
                self._earliest[key] = run
            if not job.goal:
                self._random_days[key].append(seen.day)
        if job.key and run.nearest:
            self._tried[job.key] += 1
            if job.key not in self._nearest or run.nearest.cost < self._nearest[job.key].cost:
                self._nearest[job.key] = run.nearest

    def _proof(self, subject: Subject) -> str:
        path, proofs = subject.path, self._proofs
        return (
            proofs.get(path)
            or proofs.get((*path, "requires"))
            or proofs.get((*path[:2], "when"), "")
        )

    def _coverage(self, subject: Subject) -> Coverage:
        key, nearest = subject.key, self._nearest.get(subject.key)
        found = Coverage(subject.kind, subject.id, subject.path, self._day_of(key))
        found.random_days, found.is_inherited = sorted(self._random_days[key]), subject.is_inherited
        found.was_sought = nearest is not None
        if not found.is_reached:
            found.proof = self._proof(subject)
            found.held_back = "No bot has set out for it."
            if self._is_barred_romance(subject):
                found.held_back = "Romance is off."
            if nearest:
                found.clause, found.held_back = clause_of(nearest, 1), held_back(nearest, 1)
        return found

    def _verdict(self, id: str, expectation: Expectation) -> Verdict:
        key, is_over = (EXPECT, id), self._is_complete
        effort = f"{self._steps:,} steps, over {self._runs:,} playthroughs"
        effort += f" of which {self._tried[key]:,} set out for it"
        if key not in self._earliest:
            nearest = self._nearest.get(key)
            if expectation.never.strip():
                message = f"Never happened in {effort}. That is no proof."
                if nearest and (clause := clause_of(nearest, 0)):
                    message += f" The nearest try lacked {clause}."
                return Verdict(id, is_over or None, message)
            why = held_back(nearest, 0) if nearest else ""
            return Verdict(
                id, False if is_over else None, f"Not reached in {effort}. {why}".strip()
            )
        route = self.route(*key)
        day, first, last = route.days, expectation.not_before_day, expectation.by_day
        if expectation.never.strip():
            return Verdict(id, False, f"It happens on day {day}, to {route.who}.", route)
        if day < first:
            return Verdict(id, False, f"Reached on day {day}, which is before day {first}.", route)
        if last is not None and day > last:
            message = f"Reached on day {day} at the earliest, which is after day {last}."
            return Verdict(id, False if is_over else None, message, route)
        doubt = f" No way before day {first} was found in {effort}. That is no proof." * bool(first)
        return Verdict(id, is_over or not first or None, f"Reached on day {day}.{doubt}", route)


def playtest(
    rules: RulesSource,
    *,
    seed: int = 0,
    runs: int = RUNS,
    days: int = DAYS,
    tries: int = TRIES,
    executor: Executor | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Playtest:
    """Plays a game at random and toward everything in it, and tries its expectations.

    Args:
        rules: The rules.
        seed: The same one gives the same result.
        runs: How many playthroughs are random.
        days: How long each of those is.
        tries: The most playthroughs toward one goal.
        executor: Plays them, and is left open; else they are played here, one by one.
        progress: Is told the playthroughs done, and about how many there are in all.
    """
    tester = Playtester(rules, seed=seed, runs=runs, days=days, tries=tries)
    for done, total in tester.run(executor):
        if progress:
            progress(done, total)
    return tester.report()


def _is_from_village(subject: Subject) -> bool:
    """Whether it is one of village's states or activities, which are slow to play toward."""
    table, id = subject.path[:2]
    return table in ("states", "activities") and id in load_rules("village").document[table]
