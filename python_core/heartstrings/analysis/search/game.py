"""A real world that a bot plays through the public calls, with a record of them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from statistics import fmean

from heartstrings.analysis.search.steps import WAIT, Call
from heartstrings.engine.compiled.activity import BACKFIRE, Activity
from heartstrings.engine.deeds.own_deeds import own_pair
from heartstrings.engine.engine import Engine
from heartstrings.engine.outcome import Outcome
from heartstrings.engine.pairs.dead import last_pair
from heartstrings.engine.pairs.records import fresh_pair, trial
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.rules import Rules
from heartstrings.rules.names import PLAYER
from heartstrings.systems.chat import messages
from heartstrings.systems.storylets.scenes import SCENES, Scene, SceneSystem
from heartstrings.world import World

_FITS_A_TRIAL = {"activity", "gift", "chat", "storylet"}
# A day costs about as much as one step for this many characters.
_CAST_PER_STEP = 2
_MESSAGE_STEPS = 5


class _Rigged(Random):
    """A generator whose first draw is forced, to decide a roll. The rest are the world's."""

    def __init__(self) -> None:
        super().__init__(0)
        self.first: float | None = None
        self.real = Random(0)

    def random(self) -> float:
        first, self.first = self.first, None
        return self.real.random() if first is None else first


_RIGGED = _Rigged()


class Game(World):
    """One playthrough.

    Attributes:
        is_lucky: Whether every roll goes the way that its call hopes.
        calls: All that was played, each with how it turned out.
        work: A measure of the time spent, in steps.
        on_call: Told of each call that was played, with its outcome.
    """

    def __init__(self, rules: Rules, seed: int = 0, is_lucky: bool = False) -> None:
        super().__init__(rules, seed)
        self.is_lucky = is_lucky
        self.calls: list[Call] = []
        self.work = 2.0 + len(self._engine.everyone)
        self.on_call: Callable[[Call, Outcome], None] | None = None

    @property
    def engine(self) -> Engine:
        """The engine behind the calls."""
        return self._engine

    def pair(self, who: Character, toward: Character) -> Pair:
        """What one feels toward another, living or dead; or toward themselves, for a lone deed."""
        if found := who.pairs.get(toward):
            return found
        if who is toward:
            return own_pair(self._engine, who)
        return last_pair(self._engine, who, toward) or fresh_pair(self._engine, who, toward)

    def open_scenes(self) -> list[Scene]:
        """The storylets that are under way."""
        rows = self._engine.rows(SCENES)
        return list(rows) if rows else []

    def play(self, call: Call) -> bool:
        """Makes a call, and gives whether it was allowed."""
        if call.name == WAIT:
            day = self.day()
            outcome = self.advance_minutes(max(0, call.args[0] - self.time()))
            self.work += (self.day() - day) * (len(self._engine.everyone) // _CAST_PER_STEP)
        else:
            outcome = self._make(call, self.is_lucky)
        self.work += _MESSAGE_STEPS if call.name == "chat" else 1
        if outcome.ok:
            self.calls.append(call._replace(result=outcome.result))
            if self.on_call:
                self.on_call(call, outcome)
        return outcome.ok

    @contextmanager
    def trying(self, calls: Sequence[Call]) -> Iterator[float]:
        """Makes calls in a trial, with rolls forced. Yields their chance, or 0 if refused."""
        self.work += 2
        with trial(self._engine):
            chance = 1.0
            for call in calls:
                if (chance := chance * self.chance(call)) and not self._make(call, True).ok:
                    chance = 0.0
            yield chance

    def chance(self, call: Call) -> float:
        """How likely a call is to turn out as it hopes."""
        activity, engine = self.deed_of(call), self._engine
        if not (activity and activity.chance):
            return 1.0
        scene = self._scene_of(call) if call.name == "choose" else None
        if scene:
            pairs = [self.pair(scene.who, scene.toward)]
        else:
            target, actor = [*call.args, ""][1], [*call.args[2:], PLAYER][0]
            ids = target if isinstance(target, tuple) else [target or actor]
            pairs = [self.pair(*map(engine.living_or_dead, (id, actor))) for id in ids]
        with self._given(dict((*(scene.args if scene else ()), *call.given))):
            odds = fmean(
                [activity.chance(p.values, p, engine, scene and scene.roles) for p in pairs]
            )
        return round(1 - odds if call.result == BACKFIRE else odds, 9)

    def deed_of(self, call: Call) -> Activity | None:
        """The activity, gift, scene or choice that a call is about to be."""
        rules, storylets = self._rules, self._engine.system(SceneSystem).storylets
        if call.kind in ("activity", "gift"):
            return (rules.gifts if call.kind == "gift" else rules.activities)[call.args[0]]
        if call.name == "start_storylet":
            return storylets[call.args[0]].opening
        if call.kind == "storylet" and (scene := self._scene_of(call)):
            storylet = storylets[scene.storylet]
            return storylet.choices.get(call.args[0]) if call.name == "choose" else storylet.opening
        return None

    def _try_chat(self, who: str, text: str) -> Outcome:
        """Reading is most of a message's cost, so a trial reads each only once."""
        engine, pair = self._engine, self._companion(who, PLAYER)
        read = engine.rules.shared.setdefault(__name__, {})
        if (key := (text, pair.platonic)) not in read:
            read[key] = messages.understand(engine, pair, text, "", None)
        return self._done(messages.take_in(engine, pair, read[key], ""))

    def _scene_of(self, call: Call) -> Scene | None:
        toward = [*call.args[call.name == "choose" :], PLAYER][0]
        return self._engine.rows(SCENES).get(self._engine.find(toward))

    def _make(self, call: Call, is_rigged: bool) -> Outcome:
        engine, real = self._engine, self._engine.random
        if call.name == "chat" and engine.undo is not None:
            return self._try_chat(*call.args)
        if is_rigged and (activity := self.deed_of(call)) and activity.chance:
            _RIGGED.first, _RIGGED.real = 1 - 1e-12 if call.result == BACKFIRE else 0.0, real
            engine.random = _RIGGED
        try:
            made = getattr(self, call.name)(*call.args, **call.options)
        finally:
            engine.random = real
        return made if isinstance(made, Outcome) else Outcome(bool(made))


def lucky_game(rules: Rules, who: str, traits: Sequence[str] = (), seed: int = 0) -> Game:
    """The game in which a route starts. It adds `who` if the cast lacks them."""
    game = Game(rules, seed, is_lucky=True)
    if not game.has_character(who):
        game.add_character(who)
    for trait in traits:
        game.set_trait(who, trait)
    return game


def fits_a_trial(calls: Sequence[Call]) -> bool:
    """Whether `trying` can take all of them back."""
    return all(each.kind in _FITS_A_TRIAL or each.name == "start_storylet" for each in calls)


def toward_arguments(toward: Character) -> tuple[str, ...]:
    """What a call has for its actor or its `toward`: nothing, for the player."""
    return () if toward.id == PLAYER else (toward.id,)
