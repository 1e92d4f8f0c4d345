"""How a system declares its state: as tables of rows, whose column types say what each holds."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Annotated, Any, Generic, Literal, TypeVar, get_args

from heartstrings.model.character import Character
from heartstrings.model.fields import IdOf, Time
from heartstrings.model.happening import Happening
from heartstrings.rules.topics import Topic

R = TypeVar("R", bound=tuple[Any, ...])

Deadline = Annotated[Time, "deadline"]
"""When a row expires. Its clock stops while the row lies dormant."""


class StateTable(Generic[R]):
    """One kind of row. The engine saves, orders, undoes, renames and removes them.

    A column is a `Character`; a `Happening`; an id from the rules, as `Annotated[str, IdOf(…)]`; a
    `Deadline`; a tuple of people, or of tuples with a person in each; or plain data. A row's people
    are all different. It lies dormant while one of them does, or while the rules lack one of its
    ids. It goes when one of them is removed, but someone in a tuple is only taken out of that.

    Args:
        name: Its name in a save, and its topic's.
        row: A `NamedTuple`. Rows are listed in the order of their first columns.
        key: The columns, or properties, that tell one row from another.
        group_by: Those by which `Rows.group` finds a few rows at once.
        concerns: The one column whose person's conditions a change concerns. Default: all.
        on_death: Whether rows are kept when one of their people dies, or go as for a removal.
        on_forget: "keep"; or the columns of `who` and `user` in the rows that `forget` drops.
        on_succeed: Whether rows are kept by the people whom they name, are dropped if they name
            the player or the heir, or pass from the one to the other.

    Attributes:
        topic: What a word that reads it names in `reads`. `topic.of(id)` is for one id's rows.
        people: The places of the columns that hold a person, and `groups` of those that hold some.
        ids: The place and the kind of each id from the rules.
    """

    def __init__(
        self,
        name: str,
        row: type[R],
        *,
        key: tuple[str, ...],
        group_by: tuple[str, ...] = (),
        concerns: str = "",
        on_death: Literal["keep", "drop"] | None = None,
        on_forget: Literal["keep"] | tuple[str, str] | None = None,
        on_succeed: Literal["keep", "drop", "pass"] | None = None,
    ) -> None:
        self.name, self.row, self.topic = name, row, Topic(name, narrow=True)
        self.columns: dict[str, Any] = row.__annotations__
        self.key_of, self.group_of = _getter(key), _getter(group_by) if group_by else None
        self.on_death, self.on_succeed = on_death, on_succeed
        names, kinds = list(self.columns), list(enumerate(self.columns.values()))
        self.people = [at for at, kind in kinds if kind in (Character, Character | None)]
        self.groups = [at for at, k in kinds if Character in parts_of(k) and at not in self.people]
        self.happenings = [at for at, kind in kinds if kind in (Happening, Happening | None)]
        self.ids = [(at, p.kind) for at, k in kinds for p in get_args(k) if isinstance(p, IdOf)]
        self.deadline = next((at for at, kind in kinds if kind == Deadline), None)
        self.concerned = [names.index(concerns)] if concerns else self.people + self.groups
        self.forgotten = list(map(names.index, on_forget)) if isinstance(on_forget, tuple) else []
        duties = {"on_death": on_death, "on_forget": on_forget, "on_succeed": on_succeed}
        unsaid = [duty for duty, answer in duties.items() if answer is None]
        if unsaid and (self.people or self.groups):
            raise TypeError(f'the table "{name}" holds people, so it needs {", ".join(unsaid)}.')

    def with_cells(self, row: R, cells: dict[int, object]) -> R:
        """A row with other values in these places."""
        make: Callable[..., R] = self.row
        return make(*(cells.get(at, cell) for at, cell in enumerate(row)))


def parts_of(kind: Any) -> Iterator[Any]:
    """A column's type, and all the types and marks inside it."""
    yield kind
    for inner in get_args(kind):
        yield from parts_of(inner)


def _getter(names: tuple[str, ...]) -> Callable[[Any], tuple[Any, ...]]:
    if len(names) > 1:
        return attrgetter(*names)
    get = attrgetter(*names) if names else None
    return lambda row: (get(row),) if get else ()
