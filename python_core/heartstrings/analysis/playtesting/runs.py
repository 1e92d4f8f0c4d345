"""One playthrough, at random or toward a goal, and all that it reached. Any process can play it."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import NamedTuple

from heartstrings.analysis.playtesting.subjects import EXPECT, Key, goal_of
from heartstrings.analysis.playtesting.wandering import Wanderer
from heartstrings.analysis.search.bot import Bot, Goal, Nearest
from heartstrings.analysis.search.conditions import Style
from heartstrings.analysis.search.game import Game, toward_arguments
from heartstrings.analysis.search.steps import WAIT, Call
from heartstrings.analysis.study_world import NEWCOMER
from heartstrings.analysis.workers import unpacked_rules
from heartstrings.engine.outcome import Outcome
from heartstrings.errors import HeartstringsError
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.rules import Rules
from heartstrings.rules.names import BARK, GIFT, PLAYER
from heartstrings.rules.topics import COUNTED
from heartstrings.systems.secrets.rules import secrets_in
from heartstrings.systems.storylets.barks import BarkSystem
from heartstrings.systems.storylets.events import StoryletEnded
from heartstrings.systems.storylets.plays import PLAYED
from heartstrings.systems.storylets.scenes import SceneSystem

WORK = 20_000
"""The steps after which a bot gives up."""
_PLAIN_NEWCOMERS = 3
_MOST_LINES = 8


class Job(NamedTuple):
    """One playthrough to play.

    Attributes:
        goal: What a bot plays toward, in a `style`; with none, the play is random.
        days: The last day.
        is_lucky: Whether to play as if every roll went well, and then find a seed in which they do.
    """

    seed: int
    days: int
    key: Key | None = None
    goal: Goal | None = None
    style: Style = Style()
    is_lucky: bool = False


class Sighting(NamedTuple):
    """When something was first reached in a run.

    Attributes:
        calls: How many of the run's calls lead there, before `last` if it has one.
    """

    day: int
    calls: int
    who: str
    toward: str
    last: Call | None = None


@dataclass(slots=True)
class Run:
    """What came of a job."""

    job: Job
    calls: list[Call]
    steps: int
    days: int
    seen: dict[Key, Sighting] = field(default_factory=dict)
    nearest: Nearest | None = None

    def calls_to(self, key: Key) -> list[Call]:
        """The calls that lead to something that the run reached."""
        seen = self.seen[key]
        return [*self.calls[: seen.calls], *filter(None, [seen.last])]


def play(rules: Rules | bytes, job: Job) -> Run:
    """Plays a job, under rules or their packed document."""
    rules = unpacked_rules(rules) if isinstance(rules, bytes) else rules
    run = _play(Game(rules, job.seed, job.is_lucky), job)
    return _with_real_rolls(rules, run) if job.is_lucky else run


def _play(game: Game, job: Job) -> Run:
    _bring_newcomers(game)
    watcher, nearest = _Watcher(game), None
    if job.goal:
        bot = Bot(game, job.goal, job.style)
        bot.pursue(lambda: game.work > WORK or job.key in watcher.seen, job.days)
        watcher.look(strangers=True)
        nearest = bot.nearest
        if job.key and (seen := watcher.seen.get(job.key)):
            _hear_barks(game, seen)
    else:
        wanderer = Wanderer(game, job.seed)
        while game.day() <= job.days:
            wanderer.play_a_day()
    needed = max((each.calls for each in watcher.seen.values()), default=0)
    return Run(job, game.calls[:needed], len(game.calls), game.day(), watcher.seen, nearest)


def _with_real_rolls(rules: Rules, lucky: Run) -> Run:
    """Replays a lucky run under the first seed that reaches the goal; else a run with no finds."""
    job, work = lucky.job, 0.0
    for seed in count(job.seed) if job.key and job.key in lucky.seen else ():
        watcher = _Watcher(game := Game(rules, seed))
        for call in lucky.calls:
            with suppress(HeartstringsError):  # It may name someone who is not in this world.
                if game.play(call) and game.calls[-1].result == call.result:
                    continue
            break
        watcher.look(strangers=True)
        if job.key in watcher.seen:
            return Run(job._replace(seed=seed), game.calls, lucky.steps, lucky.days, watcher.seen)
        if (work := work + game.work) > WORK:
            break
    return Run(job, [], lucky.steps, lucky.days)


def _hear_barks(game: Game, seen: Sighting) -> None:
    """Plays the pair's barks at the goal, so that late-game barks need no run of their own."""
    engine = game.engine
    who, toward = engine.find(seen.who), engine.find(seen.toward)
    if not (who and toward and who.present and toward.present) or who is toward:
        return
    barks = engine.system(BarkSystem)
    for tag in "", *engine.rules.names.of("bark tag"):
        lines = sum(len(each.rule.lines) for each in barks.candidates(game.pair(who, toward), tag))
        for _ in range(min(lines, _MOST_LINES)):
            game.play(Call("bark", (who.id, *toward_arguments(toward)), tag=tag))


def _bring_newcomers(game: Game) -> None:
    """Rules with no cast get a few plain NPCs, and one with each trait."""
    if any(not each.player for each in game.engine.everyone):
        return
    for number in range(1, _PLAIN_NEWCOMERS + 1):
        game.play(Call("add_character", (f"{NEWCOMER}_{number}",)))
    for number, trait in enumerate(game.rules.traits, _PLAIN_NEWCOMERS + 1):
        game.play(Call("add_character", (f"{NEWCOMER}_{number}",)))
        game.play(Call("set_trait", (f"{NEWCOMER}_{number}", trait)))


class _Watcher:
    """Notes the first time that each thing is reached."""

    def __init__(self, game: Game) -> None:
        self._game, self._engine, rules = game, game.engine, game.rules
        self.seen: dict[Key, Sighting] = {}
        self._news: dict[Key, tuple[str, str]] = {}
        self._expected = {(EXPECT, id): goal_of(rules, each) for id, each in rules.expect.items()}
        self._secrets, self._day = list(secrets_in(rules)), -1
        for id in rules.storylets:
            self._engine.watch([PLAYED.of(id)], partial(self._note, ("storylet", id)))
        for id in rules.barks:
            self._engine.watch([COUNTED.of(BARK + id)], partial(self._note, ("bark", id)))
        self._engine.hooks.on_state.append(self._state_changed)
        for who, toward in Goal("").pairs(game):
            self._news.setdefault(("state", game.pair(who, toward).state), (who.id, toward.id))
        game.on_call = self._called
        self.look(strangers=True)

    def look(self, strangers: bool) -> None:
        """Notes what has been reached by the calls so far."""
        game = self._game
        for id in self._secrets:
            for player in self._engine.players:
                if game.knows(player.id, id):
                    self._news["secret", id] = secrets_in(game.rules)[id].about, player.id
        for key, goal in self._expected.items():
            if key not in self.seen and (found := goal.met_by(game, strangers)):
                self._news[key] = found
        for key, people in self._news.items():
            self.seen.setdefault(key, Sighting(game.day(), len(game.calls), *people))
        self._news.clear()
        self._secrets = [id for id in self._secrets if ("secret", id) not in self.seen]

    def _note(self, key: Key, who: Character | None) -> None:
        if self._engine.undo is None:
            self._news.setdefault(key, (who.id if who and not who.player else "", PLAYER))

    def _state_changed(self, pair: Pair, _: str) -> None:
        if self._engine.undo is None and not pair.who.player:
            self._news.setdefault(("state", pair.state), (pair.who.id, pair.toward.id))

    def _called(self, call: Call, outcome: Outcome) -> None:
        game = self._game
        if call.kind in ("activity", "gift"):
            target = call.args[1] if call.args[1:] and isinstance(call.args[1], str) else ""
            self._news["activity", GIFT * (call.kind == "gift") + call.args[0]] = target, PLAYER
        for scene in game.open_scenes():
            self._news["storylet", scene.storylet] = scene.who.id, scene.toward.id
        is_new_day, self._day = call.name == WAIT and game.day() != self._day, game.day()
        self.look(strangers=is_new_day)
        for scene in game.open_scenes():  # A choice that is on offer is one step away.
            by = toward_arguments(scene.toward)
            for id in self._engine.system(SceneSystem).choices(scene):
                key, people = ("choice", f"{scene.storylet}:{id}"), (scene.who.id, scene.toward.id)
                if key not in self.seen and game.can_choose(id, *by):
                    self.seen[key] = Sighting(
                        game.day(), len(game.calls), *people, Call("choose", (id, *by))
                    )
        for event in outcome.events if call.given else ():  # A choice that only args unlock.
            if isinstance(event, StoryletEnded) and event.choice:
                sighting = Sighting(game.day(), len(game.calls), "", PLAYER)
                self.seen.setdefault(("choice", f"{event.storylet}:{event.choice}"), sighting)
