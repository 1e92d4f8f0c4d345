"""The rows of a table in one world, and what becomes of them as people come and go."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from heartstrings.model.character import Character
from heartstrings.model.clock import MAX_TIME, NEVER, Alarm
from heartstrings.model.tables import R, StateTable
from heartstrings.rules.names import FREE

if TYPE_CHECKING:
    from heartstrings.engine.engine import Engine

Key = tuple[Any, ...]


class Rows(Generic[R]):
    """`System.open` makes one. Every change is announced, and a trial takes it back.

    Attributes:
        dormant: The rows that lie dormant, each with the time since when.
        on_due: Called with a row that has just been dropped at its deadline.
        on_lost: Called with a row that a removal, a death, `forget` or `succeed` has dropped.
        for_save: Gives the rows to save. A system that keeps them in a faster form replaces it.
    """

    def __init__(self, engine: "Engine", table: StateTable[R]) -> None:
        self.table, self._engine = table, engine
        self.dormant: list[tuple[R, int]] = []
        self.on_due: Callable[[R], object] = lambda _: None
        self.on_lost: Callable[[R], object] = lambda _: None
        self.for_save: Callable[[], Iterable[R]] = self.__iter__
        self._rows: dict[Key, R] = {}
        self._groups: dict[Key, dict[Key, R]] = {}
        self._alarms: dict[Key, Alarm] = {}
        self._turn = engine.clock.next_turn()

    def __iter__(self) -> Iterator[R]:
        """Every row, in an order that a load does not change."""
        return iter(sorted(self._rows.values()))

    def __len__(self) -> int:
        return len(self._rows)

    def get(self, *key: object) -> R | None:
        """The row with this key."""
        return self._rows.get(key)

    def group(self, *values: object) -> list[R]:
        """The rows that have these values in the columns of `group_by`, in order of key."""
        return list(self._groups[values].values()) if values in self._groups else []

    def where(self, test: Callable[[R], object]) -> list[R]:
        """The rows that pass a test, in order."""
        return sorted(filter(test, self._rows.values()))

    def put(self, row: R) -> None:
        """Adds a row, in place of any with its key."""
        self._change(self.table.key_of(row), row, row)

    def drop(self, row: R | None) -> None:
        """Removes the row with this one's key, if there is one."""
        if row is not None and (key := self.table.key_of(row)) in self._rows:
            self._change(key, row, None)

    def load(self, rows: Iterable[R], dormant: Iterable[tuple[R, int]], patched: bool) -> None:
        """Takes a save's rows. Those that lay dormant return with a patch, unless replaced."""
        table, now = self.table, self._engine.clock.now
        for row in rows:
            if self._is_dormant(row):
                self.dormant.append((row, now))
            elif not any(row[at] and self._is_lost(row[at]) for at in table.people):
                self._store(table.key_of(row), row)
        for row, since in dormant:
            if not patched or self._is_dormant(row):
                self.dormant.append((row, since))
            elif table.key_of(row) not in self._rows:
                at = table.deadline
                later = {} if at is None else {at: min(row[at] + now - since, MAX_TIME)}
                self._store(table.key_of(row), table.with_cells(row, later))
        for key in self._rows if table.deadline is not None else ():
            self._schedule(key)

    def missing_ids(self, row: R) -> list[tuple[str, str]]:
        """The ids that a row holds and the rules lack, each after its kind."""
        names, held = self._engine.rules.names, self.table.ids
        return [
            (kind, row[at])
            for at, kind in held
            if kind not in FREE and row[at] not in names.of(kind)
        ]

    def let_go(self, who: Character) -> None:
        """Drops or trims the rows that name someone who has been removed, or has died."""
        table = self.table

        def without(row: R) -> R | None:
            if who in row:
                return None
            kept = {at: [e for e in row[at] if who not in _flat(e)] for at in table.groups}
            shorter = {at: tuple(each) for at, each in kept.items() if len(each) < len(row[at])}
            return table.with_cells(row, dict(shorter)) if shorter else row

        if self._is_lost(who) and (table.people or table.groups):
            self._revise(without)

    def forget(self, who: Character, user: Character) -> None:
        """Drops the rows that hold what `who` knows of `user`."""
        if places := self.table.forgotten:
            self._revise(lambda row: None if [row[at] for at in places] == [who, user] else row)

    def succeed(self, player: Character, heir: Character) -> None:
        """Drops the player's rows, or passes them to the heir, as `on_succeed` says."""
        table = self.table

        def inherited(row: R) -> R | None:
            if table.on_succeed == "drop" or (player in row and heir in row):
                return None if player in row or heir in row else row
            cells: dict[int, object] = {at: heir for at in table.people if row[at] is player}
            return table.with_cells(row, cells) if cells else row

        if table.on_succeed in ("drop", "pass"):
            self._revise(inherited)

    def _is_lost(self, who: Character) -> bool:
        return who.presence == "removed" or (who.presence, self.table.on_death) == ("dead", "drop")

    def _is_dormant(self, row: R) -> bool:
        has_dormant_person = any(
            row[at] and row[at].presence == "dormant" for at in self.table.people
        )
        return has_dormant_person or bool(self.missing_ids(row))

    def _revise(self, revised: Callable[[R], R | None]) -> None:
        self.dormant = [(new, since) for row, since in self.dormant if (new := revised(row))]
        changes = [(row, new) for row in self._rows.values() if (new := revised(row)) is not row]
        for row, new in sorted(changes):
            self.drop(row)
            if new:
                self.put(new)
            else:
                self.on_lost(row)

    def _change(self, key: Key, row: R, new: R | None) -> None:
        engine, table = self._engine, self.table
        if engine.undo is not None:
            engine.undo.append(partial(self._store, key, self._rows.get(key)))
        self._store(key, new)
        if table.deadline is not None and engine.undo is None:
            self._schedule(key)
        if engine.touched:
            engine.touched.topics.add(table.topic)
        if table.topic in engine.watched_kinds:
            cells = (c for at in table.concerned for item in _flat(row[at]) for c in _flat(item))
            people: list[Character | None] = [each for each in cells if isinstance(each, Character)]
            for topic in table.topic, *(table.topic.of(row[at]) for at, _ in table.ids):
                for who in people or [None]:
                    engine.changed(topic, who)

    def _store(self, key: Key, row: R | None) -> None:
        old = self._rows.pop(key) if row is None else self._rows.get(key)
        if row is not None:
            self._rows[key] = row
        if group_of := self.table.group_of:
            group = self._groups.pop(values := group_of(row or old), {})
            if row is None:
                del group[key]
            else:
                is_in_order = old or not group or next(reversed(group)) < key
                group[key] = row
                group = group if is_in_order else dict(sorted(group.items()))
            if group:
                self._groups[values] = group

    def _schedule(self, key: Key) -> None:
        clock, row, at = self._engine.clock, self._rows.get(key), self.table.deadline
        if key in self._alarms:
            clock.schedule(self._alarms.pop(key), NEVER)
        if row is not None and at is not None:
            alarm = self._alarms[key] = Alarm((self._turn, *key), partial(self._expire, row))
            clock.schedule(alarm, max(row[at], clock.now + 1))

    def _expire(self, row: R) -> None:
        self.drop(row)
        self.on_due(row)


def _flat(item: object) -> tuple[object, ...]:
    return item if isinstance(item, tuple) else (item,)
