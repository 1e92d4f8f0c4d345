"""What every group of calls shares."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

from heartstrings.engine import population
from heartstrings.engine.compiled.activity import Activity, Given
from heartstrings.engine.deeds.own_deeds import own_pair
from heartstrings.engine.engine import Engine
from heartstrings.engine.events import Event
from heartstrings.engine.outcome import Outcome
from heartstrings.engine.pairs.dead import find_any_pair
from heartstrings.engine.pairs.recompute import come_to_rest
from heartstrings.engine.pairs.records import edit
from heartstrings.engine.pairs.values import changes_between
from heartstrings.errors import HeartstringsError, shown, unknown
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.world import arguments as check

Args = Mapping[str, bool | float | str] | None
Sight = Mapping[str, bool] | None
Tags = Sequence[str] | None
F = TypeVar("F", bound=Callable[..., Any])


def takes_args(call: F) -> F:
    """Has conditions read a call's `args` for as long as it runs."""

    @wraps(call)
    def with_args(self: "Calls", *positional: Any, args: Args = None, **named: Any) -> Any:
        if args is None:
            return call(self, *positional, **named)
        with self._given(args):
            return call(self, *positional, **named)

    return cast(F, with_args)


class Calls:
    """Holds the engine, and finishes each write."""

    def _attach(self, engine: Engine) -> None:
        self._engine = engine
        self._rules = engine.rules
        engine.is_heard = True
        self._subscribed: Container[str] = frozenset()

    def _done(self, outcome: Outcome | None = None) -> Outcome:
        """Completes a write, and hands its events to its outcome."""
        engine = self._engine
        outcome, engine.given = outcome or Outcome(), self._rules.nothing_given
        come_to_rest(engine)
        if outcome.ok:
            engine.stamp_events()
            outcome.events, engine.events = engine.events, []
        return outcome

    def _done_unless(self, refusal: str) -> Outcome:
        return Outcome(False, refusal) if refusal else self._done()

    def _change(self, pair: Pair, change: Callable[[Engine, Pair], object]) -> Outcome:
        """Makes a write that changes one pair, and says how far its values moved."""
        before = pair.values
        change(self._engine, edit(self._engine, pair, pin=True))
        outcome = self._done()
        outcome.changes = changes_between(self._engine, before, pair.values)
        return outcome

    @contextmanager
    def _town_at_work(self) -> Iterator[None]:
        """In here, events that involve no player are reported only if subscribed to."""
        engine = self._engine
        engine.subscribed, engine.unprompted = self._subscribed, True
        try:
            yield
        finally:
            engine.subscribed, engine.unprompted = Event.types, False

    @contextmanager
    def _given(self, args: object) -> Iterator[None]:
        """In here, conditions read these args."""
        engine = self._engine
        outer, engine.given = engine.given, self._with_args(args)
        try:
            yield
        finally:
            engine.given = outer

    @contextmanager
    def _in_sight(self, actor: str, sight: Sight) -> Iterator[None]:
        """In here, these people see or miss what the actor takes part in, wherever they are."""
        engine = self._engine
        if sight is not None:
            if not isinstance(sight, Mapping):
                raise HeartstringsError(f"sight must be a dictionary, not {shown(sight)}.")
            sees = {engine.living_or_dead(id): check.truth("sight", sight[id]) for id in sight}
            engine.sight = {engine.living_or_dead(actor): sees}
        try:
            yield
        finally:
            engine.sight = {}

    def _with_args(self, args: object) -> Given:
        """What conditions read while a call with these args runs."""
        declared, passed = self._rules.tables.args, dict(self._engine.given.args)
        if not isinstance(args, dict | Mapping):
            raise HeartstringsError(f"args must be a dictionary, not {shown(args)}.")
        for id, value in args.items():
            if id not in declared:
                raise HeartstringsError(f"{unknown('arg', id, declared)} Declare it under [args].")
            passed[id] = check.like(f'the arg "{id}"', declared[id], value, is_whole=False)
        return Given(passed)

    def _anyone(self, id: str | None) -> Character | None:
        """The character that an optional argument names, living or dead."""
        return self._engine.living_or_dead(id) if id else None

    def _free_id(self, id: str) -> str:
        """The id of someone new, for whom the world has room."""
        if self._engine.find(id := check.new_id("id", id)):
            raise HeartstringsError(f'there is a character "{id}" already.')
        population.check_room(self._engine, 1)
        return id

    def _deed(self, activity: str, target: str | None, actor: str) -> tuple[Activity, Pair]:
        """An activity, and the pair that its conditions read."""
        engine, found = self._engine, check.entry(self._rules.activities, "activity", activity)
        if target:
            return found, find_any_pair(engine, target, actor)
        self._check_needs_no_target(found)
        return found, own_pair(engine, engine.living_or_dead(actor))

    def _gift(self, item: str, target: str, actor: str, tags: Tags) -> tuple[Activity, Pair]:
        """The giving of an item, and what the target feels toward the actor."""
        return self._item(item, tags), find_any_pair(self._engine, target, actor)

    def _item(self, id: str, tags: Tags) -> Activity:
        """With tags, it need not be one that the rules list."""
        rules = self._rules
        if tags is None:
            return check.entry(rules.gifts, "item", id)
        if ":" in check.new_id("item", id):
            raise HeartstringsError(f'an item\'s id has no ":"; this is {shown(id)}.')
        if not rules.tables.gifts.default_taste:
            raise HeartstringsError("an item that the rules do not list needs gifts.default_taste.")
        for tag in (passed := check.ids("tags", tags)):
            if tag not in (known := rules.names.of("item tag")):
                advice = "List the tags that your game passes in gifts.item_tags."
                raise HeartstringsError(f"{unknown('item tag', tag, known)} {advice}")
        return rules.giving.with_tags(id, passed)

    def _check_needs_no_target(self, activity: Activity) -> None:
        if activity.target == "required":
            raise HeartstringsError(
                f'"{activity.id}" needs a target. To do it alone, give it target = "optional".'
            )

    def _known(self, kind: str, id: object) -> str:
        """An id that the rules define."""
        if not isinstance(id, str):
            raise HeartstringsError(f"the {kind} must be an id, not {shown(id)}.")
        try:
            self._rules.names.check(kind, id)
        except ValueError as error:
            raise HeartstringsError(str(error)) from None
        return id
