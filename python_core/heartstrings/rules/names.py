"""The ids that a set of rules defines, so that every reference to one can be checked."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from heartstrings.errors import unknown
from heartstrings.rules.calendar import Year
from heartstrings.rules.documents import Document, entries_at, list_at, table_at
from heartstrings.rules.families import RELATIONS

TABLES: dict[str, str] = {}
"""The table of each kind of id. The schema fills it in, from the fields that have an `IdKind`."""
FREE = (
    "location",
    "faction",
    "flag",
    "character tag",
    "character id",
    "gender",
    "group",
    "luck",
    "counter",
)
"""Kinds of id that a game may make up as it runs, so that no reference to one is a mistake."""
KNOWN_GROUP = "faction or location"
"""A faction or location that the rules must name somewhere, so that a typo is reported."""
ACTOR, TARGET = ROLES = ("actor", "target")
EACH = "each"
NOBODY = "nobody"
MAX_SUGGESTIONS = 30
PLAYER = "player"
JEALOUSY = "jealousy"
"""The memory of having been jealous over someone."""
GIFT, STORYLET, PROMISE, BARK = "gift:", "storylet:", "promise:", "bark:"
"""How the ids of deeds begin, when they are no activity of the rules."""
ANY_GIFT = "gift"
"""What `times` calls all gifts together."""
ANY_CHAT = "chat"
"""What a promise's `kept_by` calls a chat message."""
KEPT_PROMISE, BROKEN_PROMISE, LIE = STORY_TAGS = ("kept_promise", "broken_promise", "lie")
"""The tags of the deeds that every world has."""
BORN, ADOPTED, DIED = LIFE_EVENTS = ("born", "adopted", "died")
"""The kinds of happening that begin and end a life."""


def first_tag_memory(tag: str) -> str:
    """The memory of the first activity with this tag."""
    return f"first_{tag}"


def state_memory(state: str) -> str:
    """The memory of first reaching this state."""
    return f"became_{state}"


def heard_memory(activity: str) -> str:
    """The memory of seeing, or hearing, that someone did this activity to another."""
    return f"heard_{activity}"


class Names:
    """The ids of each kind, read from rules that may still hold mistakes.

    Attributes:
        limits_suggestions: Whether only the first mistakes get a "Did you mean", which is slow.
        is_from_a_save: Whether the rules come from a save, and so get the more lenient checks.
        starts: For "flag", "attribute" and "arg", the first value of each.
        read_clauses: What `reads_of` has found with these names.
        roles: The roles of the storylet or bark that is being checked.
        has_a_deed: Whether its `when` needs `heard`.
    """

    limits_suggestions = is_from_a_save = has_a_deed = False
    roles: tuple[str, ...] = ()

    def __init__(self, document: Document) -> None:
        ids = {kind: list(table_at(document, key)) for kind, key in TABLES.items()}
        ids["character"].append(PLAYER)
        ids["relation"] = list(RELATIONS)
        self.year = Year(document)
        ids["season"], ids["weekday"] = list(self.year.seasons), self.year.weekdays
        self.starts = {kind: _starts(document, kind) for kind in ("flag", "attribute")}
        self.starts["arg"] = args = table_at(document, "args")
        ids["arg"] = list(args)
        for kind in "flag", "attribute":
            ids[f"number {kind}"] = [k for k, v in self.starts[kind].items() if type(v) is int]
        for kind in ("milestone", "rupture", "message"):
            ids[kind] = list(table_at(document, "companion", f"{kind}s"))
        ids[KNOWN_GROUP] = [*ids["faction"], *ids["location"], *_groups_in(document)]
        ids["character or each"] = [EACH, NOBODY, *ids["character"]]
        ids["character or nobody"] = [NOBODY, *ids["character"]]
        ids["character or role"] = [*ROLES, *ids["character"]]
        deeds = {key: document.get(key) for key in ("activities", "gifts", "tastes", "companion")}
        deeds |= {key: document.get(key) for key in ("storylets", "promises")}
        ids["tag"] = list(_texts_under(deeds, "tags"))
        ids["item tag"] = list(_texts_under(document.get("items"), "tags"))
        ids["item tag"] += map(str, list_at(table_at(document, "gifts"), "item_tags"))
        ids["item or item tag"] = ids["item"] + ids["item tag"]
        # Where `give` is to pass items of its own, a condition may name any.
        self._has_unlisted_items = bool(list_at(table_at(document, "gifts"), "item_tags"))
        ids["item to give"] = ids["item"]
        for kind in "storylet", "bark":
            entries = entries_at(document, f"{kind}s").values()
            ids[f"{kind} tag"] = [str(tag) for each in entries for tag in list_at(each, "tags")]
        ids["activity, tag or dimension"] = ids["activity"] + ids["tag"] + ids["dimension"]
        ids["activity or tag"] = ids["activity"] + ids["tag"]
        ids["activity, tag or gift"] = ids["activity or tag"] + [GIFT + id for id in ids["item"]]
        ids["activity, tag, gift or chat"] = [*ids["activity, tag or gift"], ANY_CHAT]
        ids["deed"] = [*ids["activity, tag or gift"], *STORY_TAGS]
        ids["happening"] = [*ids["deed"], *ids["bond"], *LIFE_EVENTS]
        counted = ids["thing to count"] = [*ids["activity, tag or gift"], ANY_GIFT]
        counted += ids["item or item tag"] + ids["storylet"] + ids["bark"] + ids["bark tag"]
        counted += [STORYLET + id for id in ids["storylet"]] + [BARK + id for id in ids["bark"]]
        for name, storylet in table_at(document, "storylets").items():
            ids[f"{name} choice"] = choices = list(table_at(storylet, "choices"))
            counted += [*choices, *(f"{name}:{id}" for id in choices)]
        ids["named memory"] = [*ids["memory"], *_texts_under(document, "memory"), JEALOUSY]
        ids["memory"] = [
            *ids["named memory"],
            *map(first_tag_memory, ids["tag"]),
            *map(state_memory, ids["state"]),
            *map(heard_memory, ids["activity"]),
        ]
        for name, dimension in table_at(document, "dimensions").items():
            ids[f"{name} band"] = list(table_at(dimension, "bands"))
        self._ids = {kind: dict.fromkeys(found) for kind, found in ids.items()}
        self._suggestions_left = MAX_SUGGESTIONS
        self.read_clauses: dict[tuple[str, ...], object] = {}

    def of(self, kind: str) -> Collection[str]:
        """The ids of one kind, in the rules' order."""
        return self._ids.get(kind, {})

    @contextmanager
    def casting(self, roles: tuple[str, ...], has_a_deed: bool = False) -> Iterator[None]:
        """In here, the rules may name these roles too, and perhaps a deed."""
        outer = self.roles, self.has_a_deed
        self.roles, self.has_a_deed = self.roles + roles, self.has_a_deed or has_a_deed
        try:
            yield
        finally:
            self.roles, self.has_a_deed = outer

    def check(self, kind: str, name: str) -> None:
        """Raises ValueError, with the nearest id, unless `name` is a `kind`."""
        known = self.of(kind)
        if kind == "character or role" and self.roles:
            known = [*self.roles, *known]
        # Rules that describe no trait leave traits as free labels.
        is_free = kind in FREE or (kind == KNOWN_GROUP and self.is_from_a_save)
        is_free |= kind == "item to give" and self._has_unlisted_items
        if name not in known and not is_free and (known or kind != "trait"):
            self._suggestions_left -= self.limits_suggestions
            raise ValueError(unknown(kind, name, known if self._suggestions_left >= 0 else ()))


def _starts(document: Document, kind: str) -> dict[str, Any]:
    entries = table_at(document, f"{kind}s").items()
    return {id: each.get("start", 0) if isinstance(each, dict) else each for id, each in entries}


def _groups_in(document: Document) -> Iterator[str]:
    people = {key: document.get(key) for key in ("characters", "schedules", "crowd")}
    for key in "faction", "leads", "factions", "home", "location", "locations":
        yield from _texts_under(people, key)


def _texts_under(value: object, wanted: str) -> Iterator[str]:
    for key, inner in table_at(value).items():
        for each in inner if isinstance(inner, list) else [inner]:
            if isinstance(each, dict):
                yield from _texts_under(each, wanted)
            elif key == wanted and isinstance(each, str) and each:
                yield each
