"""Which storylets are ready. A read tests them all; signals test only what a change concerns."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from heartstrings.engine.condition_index import Verdicts, bits_of
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.records import pair_of
from heartstrings.engine.system import Patch, ResultsOnly
from heartstrings.model.character import Character, by_serial
from heartstrings.model.clock import Alarm
from heartstrings.model.pair import Pair
from heartstrings.model.tables import StateTable
from heartstrings.rules.conditions.words import SELF
from heartstrings.rules.topics import DETAILS, NEW_DAY, REAL_TIME
from heartstrings.systems.storylets.cast_inputs import cast_inputs_of
from heartstrings.systems.storylets.compiled import Storylet
from heartstrings.systems.storylets.events import StoryletReady
from heartstrings.systems.storylets.plays import LOG, PlayLog, StoryletId


class Ready(NamedTuple):
    """One storylet's bits in the masks of a `Watch`."""

    toward: Character
    who: Character
    storylet: StoryletId
    passing: bool
    ready: bool
    waiting: bool


READY = StateTable(
    "ready_storylets",
    Ready,
    key=("toward", "who", "storylet"),
    on_death="drop",
    on_forget="keep",
    on_succeed="drop",
)
"""In play it holds only dormant rows. The rest are kept in watches, which are faster."""


class Watch:
    """The state of every storylet for one NPC and one player, as bit masks.

    Attributes:
        unspent: As `PlayLog.unspent` gives it; None if that is to be asked again.
        passing: Storylets whose condition holds. `ready` is those that also have a cast.
        waiting: Storylets that were ready on their date, and so stay ready past it.
        recast: Storylets whose cast must be searched for again.
    """

    __slots__ = ("passing", "ready", "recast", "toward", "unspent", "verdicts", "waiting", "who")

    def __init__(self, who: Character, toward: Character) -> None:
        self.who, self.toward = who, toward
        self.verdicts: Verdicts | None = None
        self.unspent: int | None = None
        self.passing = self.ready = self.waiting = self.recast = 0

    def order(self) -> tuple[int, int]:
        """A sort key that is the same after a load."""
        return self.toward.serial, self.who.serial


class ReadinessSystem(ResultsOnly):
    """Watches each player with the main cast, and with those of the crowd who know them.

    Attributes:
        watches: By player, and then by character.
        on_ready: Called with a player, and what has newly become ready for them.
        due: Those that have an automatic storylet ready.
    """

    caches = "_release", "watches", "due", "_players", "_cast", "_serials"

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._log = engine.system(PlayLog)
        self._storylets = storylets = self._log.storylets
        self.watches: dict[Character, dict[Character, Watch]] = {}
        self.on_ready: list[Callable[[Character, int], None]] = []
        self.due: set[Watch] = set()
        self._dirty: set[Watch] = set()
        self._players: list[Character] = []
        self._cast, self._serials = engine.main_cast, 0
        self._inputs = inputs = cast_inputs_of(engine.rules)
        self._recast_for_all, self._saved = 0, self.open(READY)
        self._saved.for_save = self._rows
        if not storylets.ranked:
            return
        for topic, mask in inputs.by_topic.items():
            engine.watch([topic], partial(self._recast_all, mask))
        for topic, mask in inputs.by_own_topic.items():
            engine.watch([topic], partial(self._recast, mask))
        for topic, mask in inputs.by_bonded_topic.items():
            engine.watch([topic], partial(self._recast_bonded, mask))
        for topic, groups in storylets.index.by_topic.items():
            engine.watch(
                [topic], partial(self._groups_are_stale, groups, *storylets.index.reach_of(groups))
            )
        engine.watch([LOG, DETAILS], self._log_is_stale)
        self._release = Alarm((engine.clock.next_turn(),), partial(self._log_is_stale, None))
        for each in storylets.timed:
            engine.watch(each.limiter.topics, self._log_is_stale)
        self._reads_limits = any(each.limiter.has_formulas for each in storylets.timed)
        engine.watch([NEW_DAY, REAL_TIME], self._start_day)  # The second can move the week.
        engine.hooks.on_player_pair.append(self._pair_changed)
        engine.hooks.on_removal.append(self._forget)
        engine.hooks.at_rest.append(self._update)
        if inputs.thresholds or inputs.bounds:
            engine.hooks.on_values.append(self._values_changed)

    def ready(self, pair: Pair, tag: str = "") -> list[Storylet]:
        """Those with this tag, or with none, that can be started now, best first."""
        if not pair.toward.present:
            return []
        storylets = self._storylets
        unspent = self._log.unspent(pair) & storylets.tagged(tag)
        passing = storylets.index.holding(self.engine, pair, unspent, self.waiting(pair))
        passing = storylets.without_barred_romance(self.engine, pair, passing)
        return [storylets.ranked[n] for n in bits_of(passing & ~self._unfit(pair, passing))]

    def waiting(self, pair: Pair) -> int:
        """The storylets that stay ready past their date."""
        watch = self.watches.get(pair.toward, {}).get(pair.who)
        return watch.waiting if watch else 0

    def note_start(self, storylet: Storylet, pair: Pair) -> None:
        """Once started, a storylet has to meet its dates again."""
        if watch := self.watches.get(pair.toward, {}).get(pair.who):
            self.engine.assign(watch, "waiting", watch.waiting & ~storylet.bit)

    def resume(self) -> None:
        if self._storylets.ranked:
            self._watch_everyone()
            self.engine.clock.schedule(self._release, self._log.next_release())
        self._dirty.clear()
        self._recast_for_all = 0
        for row in self._saved:
            self._saved.drop(row)
            if watch := self.watches.get(row.toward, {}).get(row.who):
                bit = self._storylets.by_id[row.storylet].bit
                watch.passing |= bit * row.passing
                watch.ready |= bit * row.ready
                if watch.ready & self._storylets.automatic:
                    self.due.add(watch)
                watch.waiting |= bit * row.waiting & self._storylets.waiting

    def _rows(self) -> Iterator[Ready]:
        for watch in sorted(self._concerned(None), key=Watch.order):
            masks = watch.passing, watch.ready, watch.waiting
            for place in bits_of(watch.passing | watch.waiting):
                bits = (mask >> place & 1 == 1 for mask in masks)
                yield Ready(watch.toward, watch.who, self._storylets.ranked[place].id, *bits)

    def patch(self, patch: Patch) -> None:
        self._start_day(None)

    def _unfit(self, pair: Pair, mask: int) -> int:
        """The storylets in `mask` that lack a cast, or whose opening would be refused."""
        engine, storylets, unfit = self.engine, self._storylets, 0
        if not mask & storylets.guarded:
            return 0
        apart = mask & storylets.refusable
        for sequel in self._log.sequels.group(pair.who, pair.toward):
            apart |= mask & storylets.by_id[sequel.storylet].bit
        for each in (storylets.ranked[place] for place in bits_of(apart)):
            roles = each.cast.fill(engine, pair, self._log.sequel_cast(each, pair.who, pair.toward))
            if roles is None or any(g.refusal(engine, pair, roles) for g in each.opening.guards):
                unfit |= each.bit
        return unfit | storylets.uncast(engine, pair, mask & ~apart)

    def _update(self) -> None:
        engine = self.engine
        if engine.main_cast is not self._cast or engine.players != self._players:
            self._watch_everyone()
            self._recast_for_all |= self._storylets.with_cast  # A player can have no role.
        elif engine.serials != self._serials:
            self._watch_newcomers()
        if mask := self._recast_for_all:
            self._recast_for_all = 0
            self._recast(mask, None)
        if not self._dirty:
            return
        dirty, self._dirty = self._dirty, set()
        fresh: dict[Character, int] = {}
        if self._storylets.timed:
            engine.clock.schedule(self._release, self._log.next_release())
        engine.counts = {} if engine.distant else None
        for watch in sorted(dirty, key=Watch.order) if len(dirty) > 1 else dirty:
            if watch.who.crowd and watch.toward not in watch.who.pairs:  # They have forgotten.
                del self.watches[watch.toward][watch.who]
            elif new := self._retest(watch):
                fresh[watch.toward] = fresh.get(watch.toward, 0) | new
                for place in bits_of(new):
                    id = self._storylets.ranked[place].id
                    engine.emit(StoryletReady(id, watch.who.id, watch.toward.id))
        engine.counts = None
        for player, mask in fresh.items():
            for listener in self.on_ready:
                listener(player, mask)

    def _retest(self, watch: Watch) -> int:
        """Brings a watch up to date, and gives what is newly ready."""
        engine, storylets = self.engine, self._storylets
        pair = pair_of(engine, watch.who, watch.toward)
        if watch.verdicts is None:
            watch.verdicts = storylets.index.new_verdicts()
        if watch.unspent is None:
            watch.unspent = self._log.unspent(pair) & storylets.watched
        storylets.index.update(engine, pair, watch.verdicts, watch.unspent)
        passing = watch.unspent & ~watch.verdicts.ruled_out(watch.waiting)
        passing = storylets.without_barred_romance(engine, pair, passing)
        if passing == watch.passing and not watch.recast:
            return 0
        to_test = passing & (~watch.passing | watch.recast)
        ready = (watch.ready & passing | to_test) & ~self._unfit(pair, to_test)
        new, watch.passing, watch.ready, watch.recast = ready & ~watch.ready, passing, ready, 0
        watch.waiting = (watch.waiting | new & storylets.waiting) & watch.unspent
        if ready & storylets.automatic:
            self.due.add(watch)
        return new & storylets.tagged("")

    def _watch_everyone(self) -> None:
        engine, old = self.engine, self.watches
        self._players = engine.players[:]
        self._cast, self._serials = engine.main_cast, engine.serials
        self.watches = {player: old.get(player, {}) for player in engine.players}
        for player, watches in self.watches.items():
            for who in (*engine.main_cast, *player.felt_by):
                if who not in watches and not who.player:
                    watches[who] = Watch(who, player)
                    self._dirty.add(watches[who])
            for other in engine.players:
                watches.pop(other, None)
        self._dirty &= set(self._concerned(None))

    def _watch_newcomers(self) -> None:
        first = bisect_left(self._cast, self._serials, key=by_serial)
        self._serials = self.engine.serials
        for who in self._cast[first:]:
            for player, watches in self.watches.items():
                self._dirty.add(watches.setdefault(who, Watch(who, player)))

    def _concerned(self, character: Character | None) -> Iterable[Watch]:
        if character is None:
            return [watch for each in self.watches.values() for watch in each.values()]
        if character in self.watches:
            return self.watches[character].values()
        return [each[character] for each in self.watches.values() if character in each]

    def _pair_changed(self, pair: Pair) -> None:
        if (watches := self.watches.get(pair.toward)) is not None and not pair.who.player:
            if pair.who not in watches:
                watches[pair.who] = Watch(pair.who, pair.toward)
                self._recast_for_all |= self._inputs.by_acquaintance
            self._dirty.add(watch := watches[pair.who])
            if self._reads_limits:
                watch.unspent = None
            if self._inputs.by_pair:
                watch.recast |= self._inputs.by_pair

    def _groups_are_stale(
        self, groups: list[int], mask: int, tiers: list[int], character: Character | None
    ) -> None:
        """Marks clause groups stale. Retests only if other groups have not ruled them out."""
        if self.engine.undo is None:
            for watch in self._concerned(character):
                if (verdicts := watch.verdicts) is None:
                    self._dirty.add(watch)
                    continue
                verdicts.stale.update(groups)
                concerned = mask & (watch.unspent or 0)
                if concerned and concerned & ~verdicts.ruled_out_in(tiers, watch.waiting):
                    self._dirty.add(watch)

    def _log_is_stale(self, character: Character | None) -> None:
        if self.engine.undo is None:
            for watch in self._concerned(character):
                self._dirty.add(watch)
                watch.unspent = None

    def _start_day(self, _: Character | None) -> None:
        """Cooldowns run down, and every cast is looked for again."""
        self._log_is_stale(None)
        self._recast(self._storylets.guarded, None)

    def _recast_all(self, mask: int, _: Character | None) -> None:
        """Recasts for everyone, once, at the end of the call: a town's day asks many times."""
        if self.engine.undo is None:
            self._recast_for_all |= mask

    def _recast(self, mask: int, character: Character | None) -> None:
        for watch in self._concerned(character) if self.engine.undo is None else ():
            if watch.passing & mask:
                watch.recast |= watch.passing & mask
                self._dirty.add(watch)

    def _recast_bonded(self, mask: int, character: Character | None) -> None:
        for each in character.ties if character else [None]:
            if not (each and each.player):
                self._recast(mask, each)

    def _values_changed(self, pair: Pair, old: list[int]) -> None:
        """A feeling that has crossed a role's threshold can complete a cast, or break it up."""
        for index, thresholds in self._inputs.thresholds.items() if self._is_near(pair) else ():
            if (value := pair.values[index]) != old[index]:
                for needed, mask in thresholds.items():
                    if needed.is_met(value) != needed.is_met(old[index]):
                        anchor = pair.toward if needed.felt_by_role else pair.who
                        if anchor.player != (needed.anchor == SELF):
                            self._recast(mask, anchor)
        for index, bounds in self._inputs.bounds.items():
            if (value := pair.values[index]) != (before := old[index]):
                for bound, mask in bounds.items():
                    if bound is None or (value - bound) * (before - bound) <= 0:
                        self._recast_for_all |= mask

    def _is_near(self, pair: Pair) -> bool:
        """Whether either of the two is a player, or is watched. Most of the crowd is neither."""
        for watches in self.watches.values():
            if pair.who in watches or pair.toward in watches:
                return True
        return pair.with_player

    def _forget(self, character: Character) -> None:
        self._dirty.difference_update(self._concerned(character))
        self.due.difference_update(self._concerned(character))
        self.watches.pop(character, None)
        for watches in self.watches.values():
            watches.pop(character, None)
        self._recast(self._storylets.with_cast, None)
