"""The state, the rules and the systems together. Conditions and effects get it as `engine`."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from heartstrings.engine.events import Event
from heartstrings.engine.rows import Rows
from heartstrings.engine.touched import OTHER_STATE, Touched
from heartstrings.model.character import Character
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Pair
from heartstrings.model.state import State
from heartstrings.model.tables import R, StateTable
from heartstrings.rules.phrases import Phrase
from heartstrings.rules.topics import ANYONE, DAY_ZERO, DETAILS, OWN, Topic

if TYPE_CHECKING:
    from heartstrings.engine.compiled.rules import CompiledRules
    from heartstrings.engine.deeds.action import Action
    from heartstrings.engine.system import System

T = TypeVar("T")
S = TypeVar("S", bound="System")
Watcher = Callable[[Character | None], None]


class Hooks:
    """Where systems plug in. Each list is called in the order in which the systems were built.

    Attributes:
        after_action: An activity has had its effects on one pair, which is yet to be recomputed.
        on_public: An activity was done in public, before these witnesses or else those present.
        on_state: A pair has left this state for another.
        after_values: A pair's values were worked out again, and nothing else is half done.
        on_values: A pair's values have changed from these. Not in a trial.
        on_player_pair: A record toward a player was recomputed. Not in a trial.
        at_rest: A call, or a minute's jobs, is over, and all is settled. Not in a trial.
        on_pair_due: Something that a system keeps in a pair is due.
        gain_scales: What multiplies a pair's gains now, in thousandths, and the reason.
        on_removal: Someone is about to leave the world, removed or dead.
        on_taken_back: For a topic, what clears it of the happenings with these ids.
    """

    def __init__(self) -> None:
        self.after_action: list[Callable[[Action], None]] = []
        self.on_public: list[Callable[[Action, list[Character] | None], None]] = []
        self.on_state: list[Callable[[Pair, str], None]] = []
        self.after_values: list[Callable[[Pair], None]] = []
        self.on_values: list[Callable[[Pair, list[int]], None]] = []
        self.on_player_pair: list[Callable[[Pair], None]] = []
        self.at_rest: list[Callable[[], None]] = []
        self.on_pair_due: list[Callable[[Pair], None]] = []
        self.gain_scales: list[Callable[[Pair], tuple[int, Phrase] | None]] = []
        self.on_removal: list[Callable[[Character], None]] = []
        self.on_taken_back: dict[Topic, Callable[[range], None]] = {}


class Engine(State):
    """One running world.

    Attributes:
        tables: All the state that systems keep.
        events: The events that the current call has yet to report. To drop them, replace the list.
        subscribed: The types of event that are wanted even if no player is involved.
        unprompted: Whether the town is acting by itself, as it does while time passes.
        is_heard: Whether events reach the game, as they do once it is set up or loaded.
        dirty_pairs: The records that `settle` has to recompute.
        recomputed_pairs: The records that have yet to be passed to the `after_values` hooks.
        distant: By topic, the watchers of third parties (see `Topic.about`), with those people.
        deferred: The `distant` watchers that `settle` has yet to call, each with its argument.
        counts: While nothing changes, what each `count` has come to; otherwise None.
        given: What the call under way has passed.
        sight: For the call's actor, who can see them and who cannot, if the call says.
        later: What a result has left until the deed is over, such as a death.
        undo: In a `trial`, the steps that take it back; otherwise None.
        touched: What the write under way has changed, if the caller wants to know.
        copies: If it is set beside `touched`, each pair as it was before its first edit.
        earlier_pairs: The copies of pairs that `undo_chat` restores, which a save keeps.
        load_report: What the load that made it has laid aside, in sentences for the developer.
    """

    def __init__(self, rules: "CompiledRules", seed: int, time: int | None = None) -> None:
        super().__init__(rules.tables, seed, rules.names.year.start if time is None else time)
        self.rules = rules
        self.systems: dict[type, System] = {}
        self.hooks = Hooks()
        self.watchers: dict[Topic, list[Watcher]] = {}
        self.watched_kinds: set[Topic] = set()
        self.distant: dict[Topic, list[tuple[tuple[str, ...], Watcher]]] = {}
        self.deferred: dict[tuple[Watcher, Character | None], None] = {}
        self.counts: dict[object, int] | None = None
        self.given = rules.nothing_given
        self.sight: dict[Character, dict[Character, bool]] = {}
        self.later: list[Callable[[], object]] = []
        self.blank = Pair(self.nobody, self.nobody, [], [], False)
        self.is_peeking = False
        self.tables: dict[StateTable[Any], Rows[Any]] = {}
        self.events: list[Event] = []
        self._stamped = self.events, 0
        self.subscribed: Container[str] = Event.types
        self.unprompted = self.is_heard = False
        self.dirty_pairs: list[Pair] = []
        self.recomputed_pairs: list[Pair] = []
        self.undo: list[Callable[[], object]] | None = None
        self.detached: set[Pair] = set()
        self.touched: Touched | None = None
        self.copies: dict[Pair, Pair] | None = None
        self.earlier_pairs: list[Pair] = []
        self.load_report: list[str] = []

    def system(self, kind: type[S]) -> S:
        """The world's system of that class."""
        try:
            return cast(S, self.systems[kind])
        except KeyError:
            raise LookupError(f"{kind.__name__} is not built: add it to SYSTEMS.") from None

    def rows(self, table: StateTable[R]) -> Rows[R]:
        """The rows of a table that a system has opened."""
        try:
            return self.tables[table]
        except KeyError:
            advice = "have a system open it, and add that to SYSTEMS"
            raise LookupError(f'the table "{table.name}" is not open: {advice}.') from None

    def emit(self, event: Event, always: bool = True) -> None:
        """Reports an event: always if it involves a player, and else only to a subscriber."""
        if always or event.type in self.subscribed:
            self.events.append(event)

    def stamp_events(self) -> None:
        """Gives the events that have no time yet the time that it is now."""
        events, now = self.events, self.clock.now
        stamped, count = self._stamped
        for event in events[count:] if events is stamped else events:
            event.time = now
        self._stamped = events, len(events)

    def watch(self, topics: Iterable[Topic], watcher: Watcher) -> None:
        """Calls the watcher whenever one of these topics has `changed`."""
        for topic in sorted(topics):
            own = self.watchers.setdefault(topic.base, [])
            if topic.people:
                self.distant.setdefault(topic.base, []).append((topic.people, watcher))
            else:
                own.append(watcher)
            self.watched_kinds.add(topic.kind)

    def changed(self, topic: Topic, character: Character | None = None) -> None:
        """Says that something which words read has changed, for one character or for everyone."""
        self.touch(topic)
        for watcher in self.watchers.get(topic, ()):
            watcher(character)
        if topic in self.distant:
            self.defer(topic, character)

    def defer(self, topic: Topic, *people: Character | None) -> None:
        """Queues the watchers of a topic `about` these people, for `settle` to call once each."""
        for watched, watcher in self.distant.get(topic, ()):
            concerned = None
            for wanted, who in zip(watched, people, strict=True):
                if wanted == OWN:  # A player is in far more pairs than the other of the two.
                    concerned = concerned if concerned and not concerned.player else who
                elif who and wanted != ANYONE and wanted not in who.ids:
                    break
            else:
                self.deferred[watcher, concerned] = None

    def counted(self, key: object, count: Callable[[], int]) -> int:
        """A `count`, which inside `counting_once` is worked out once for each key."""
        if self.counts is None:
            return count()
        if key not in self.counts:
            self.counts[key] = count()
        return self.counts[key]

    @contextmanager
    def counting_once(self) -> Iterator[None]:
        """For testing a condition on many pairs, while nothing that it reads changes."""
        outer, self.counts = self.counts, {}
        try:
            yield
        finally:
            self.counts = outer

    def touch(self, topic: Topic) -> None:
        """Puts the caller's cached reads of a topic out of date, and recomputes nothing."""
        if self.touched:
            self.touched.topics.add(topic)

    def put(self, table: dict[Any, Any], key: Any, value: Any) -> None:
        """Sets an entry in a way that a trial can take back."""
        if self.undo is not None:
            old = table.get(key)
            had = key in table
            self.undo.append(lambda: table.__setitem__(key, old) if had else table.pop(key))
        self.touch(OTHER_STATE)
        table[key] = value

    def assign(self, owner: object, name: str, value: object, topic: Topic | None = None) -> None:
        """Like `put`, for an object's field. A character's touches `DETAILS` by default."""
        if self.undo is not None:
            self.undo.append(partial(setattr, owner, name, getattr(owner, name)))
        self.touch(topic or (DETAILS if isinstance(owner, Character) else OTHER_STATE))
        setattr(owner, name, value)

    def happen(
        self, kind: str, subject: str, detail: str, actor: Character, target: Character | None
    ) -> Happening:
        """A new happening, here and now."""
        self.happenings += 1
        location = (target and target.location) or actor.location
        now = self.clock.now
        return Happening(self.happenings, kind, subject, detail, actor, target, now, location)

    def has_begun(self) -> bool:
        """Whether play has begun. Until something happens or time passes, it is setting up."""
        return self.happenings > 0 or self.clock.now > self.clock.start

    def current_era(self) -> str:
        """The era, or "" if there is none or its rule is gone."""
        return self.era if self.era in self.rules.tables.eras else ""

    def day_zero(self) -> int | None:
        """The real date of day 0, in days since 1970; None unless the game is in real time."""
        zero = self.flags.get(DAY_ZERO)
        return zero if type(zero) is int else None

    def excuses_absence(self, who: Character) -> bool:
        """Whether someone is a real-time player whose absence causes no decay or broken promise."""
        return who.player and self.day_zero() is not None and not self.rules.settings.absence_costs

    def first_weekday(self) -> int:
        """The day of the week of day 0."""
        zero = self.day_zero()
        return 0 if zero is None else self.rules.names.year.real_weekday(zero)

    def weekday(self, day: int | None = None) -> int:
        """The day of the week, from 0, of today or of the day given."""
        day = self.clock.day if day is None else day
        return (day + self.first_weekday()) % self.rules.settings.days_per_week

    def day_of_year(self) -> int:
        """The day of the year, from 0."""
        return self.clock.day % self.rules.settings.days_per_year

    def is_birthday(self, character: Character) -> bool:
        """Whether today is a character's birthday."""
        return character.birthday == self.clock.day % self.rules.settings.days_per_year
