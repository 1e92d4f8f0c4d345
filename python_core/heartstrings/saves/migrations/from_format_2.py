"""Format 2 to format 3: people go by number and not by id, and systems' tables are declared."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count
from operator import itemgetter
from typing import Any

from heartstrings.model.clock import DAY, MAX_TIME
from heartstrings.model.fields import Amounts, Tally, Texts
from heartstrings.rules.documents import entries_at
from heartstrings.rules.names import PLAYER
from heartstrings.saves import envelope
from heartstrings.saves.people import CHARACTERS
from heartstrings.saves.tables import Contents, SaveReader, Table, require

Row = dict[str, Any]

_TEXTS = ("parents", "spouses", "former_spouses")


def upgrade(contents: Any) -> Contents:
    """The contents in format 3. All that this does not read is checked by the load."""
    require(isinstance(contents, dict), "it has no tables")
    save = _Save(contents)
    _names(save)
    _People(save).upgrade()
    for step in _uses, _social, _secrets, _plays, _scenes, _approaches, _barks:
        step(save)
    return save.contents


class _Save:
    """Reads and writes tables as rows, in which a person or a happening is a plain number."""

    def __init__(self, contents: Contents) -> None:
        self.contents, self._reader = dict(contents), SaveReader(contents)

    def rows(self, name: str, defaults: Row | None = None, /, **columns: Any) -> list[Row]:
        table = Table(name, **columns)
        table.defaults = defaults or {}
        return [dict(zip(columns, row, strict=True)) for row in self._reader.rows(table)]

    def write(self, name: str, rows: Iterable[Row]) -> None:
        self.contents.pop(name, None)
        if rows := list(rows):
            self.contents[name] = {key: [row[key] for row in rows] for key in rows[0]}


def _once(time: int) -> tuple[int, int, int, int]:
    """The count of something that was last done then."""
    return 1, time, 1, 1


def _gathered(rows: list[Row], key: str, *cells: str) -> dict[Any, list[Any]]:
    """For each value of the columns in `key`, the cells of its rows."""
    found: dict[Any, list[Any]] = defaultdict(list)
    for row in rows:
        found[itemgetter(*key.split())(row)].append(itemgetter(*cells)(row))
    return found


def _names(save: _Save) -> None:
    """Splits generated villagers' names in two, and marks names not from the rules as typed."""
    people = save.rows(
        "characters", {"presence": "present"}, id=str, name=str, named=bool, presence=str
    )
    require(people, "it has no player")
    written = {
        "Player",
        *(name for row in save.rows("world", rules=bytes) for name in _names_in(row["rules"])),
    }
    parts, are_typed = [], []
    for row in people:
        is_made_up = row["id"].startswith("villager_") and not row["named"]
        parts.append(row["name"].partition(" ") if is_made_up else ("", "", ""))
        is_as_written = row["name"] in written or row["presence"] == "dormant"
        is_the_rules = is_as_written and (row["named"] or row["name"] == "Player")
        are_typed.append(not (is_made_up or is_the_rules))
    save.contents["characters"] = save.contents["characters"] | {
        "given_name": [each[0] for each in parts],
        "family_name": [each[2] for each in parts],
        "typed_names": [("name",) * each for each in are_typed],
    }


def _names_in(rules: bytes) -> list[str]:
    document = envelope.unpack_rules(rules)
    return [str(each.get("name")) for each in entries_at(document, "characters").values()]


def _uses(save: _Save) -> None:
    counts = dict.fromkeys(("times", "last", "that_day", "that_week"), int)
    rows = save.rows("own_uses", actor=int, counter=str, **counts)
    uses = itemgetter(*counts)
    save.write(
        "own_uses", ({"actor": r["actor"], "activity": r["counter"], "uses": uses(r)} for r in rows)
    )
    save.write("founders", ({"size": row["count"]} for row in save.rows("founders", count=int)))
    skipped: Counter[int] = Counter()
    for row in save.rows("skipped_days", time=int, minutes=Tally):
        skipped[row["time"]] = min(skipped[row["time"]] + row["minutes"], MAX_TIME)
    save.write("skipped_days", ({"time": time, "minutes": n} for time, n in skipped.items()))


def _social(save: _Save) -> None:
    now = max((row["time"] for row in save.rows("world", time=int)), default=0)
    promises = save.rows("promises", to=int, actor=int, promise=str, made=int, due=int)
    for row in promises:  # One that ran out while it lay dormant has its whole term again.
        row["due"] += now - row["made"] if row["due"] <= now else 0
    save.write("promises", promises)
    betrayers = _gathered(save.rows("betrayers", secret=str, who=int), "secret", "who")
    save.write("betrayals", ({"secret": id, "tellers": who} for id, who in betrayers.items()))
    tellers = _gathered(save.rows("tellers", rumour=int, teller=int), "rumour", "teller")
    believers = save.rows("believers", rumour=int, who=int, moved=Amounts)
    believed = _gathered(believers, "rumour", "who", "moved")
    numbers = dict.fromkeys(("happening", "impact", "latest", "step", "notability"), int)
    rumours = save.rows("rumours", {"step": 0, "notability": 0}, unprompted=bool, **numbers)
    times = {row["id"]: row["time"] for row in save.rows("happenings", id=int, time=int)}
    for row in rumours:
        row["day"] = times.get(row["happening"], 0) // DAY
        row |= {"tellers": tellers[row["happening"]], "believed": believed[row["happening"]]}
    save.write("rumours", rumours)


def _secrets(save: _Save) -> None:
    tellers = {r["id"]: r["target"] for r in save.rows("happenings", id=int, target=int | None)}
    people = save.rows("characters", {"presence": "present"}, serial=int, presence=str)
    removed = {row["serial"] for row in people if row["presence"] == "removed"}
    rows = save.rows("secrets", {"traced": False}, who=int, secret=str, happening=int, traced=bool)
    told_by = {(row["who"], row["secret"]): tellers.get(row["happening"]) for row in rows}
    for row in rows:
        trail, who = dict[int, None](), row["who"]
        while (who := told_by.get((who, row["secret"]))) is not None and who not in trail:
            trail[who] = None
        row["earlier"] = [each for each in list(trail)[1:] if each not in removed]
    save.write("secrets", rows)


def _plays(save: _Save) -> None:
    played = {"toward": int, "storylet": str}
    plays = save.rows("plays", who=int | None, times=int, last=int, choices=Texts, **played)
    for row in plays:
        row["uses"] = row.pop("times"), *_once(row.pop("last"))[1:]
    save.write("plays", (row for row in plays if row["who"] is not None))
    save.write("plays_with_anyone", (row for row in plays if row["who"] is None))
    roles = save.rows("sequel_roles", who=int, role=str, actor=int, **played)
    casts = _gathered(roles, "who toward storylet", "role", "actor")
    sequels = save.rows("sequels", who=int, **played)
    save.write("sequels", (r | {"cast": casts[tuple(r.values())]} for r in sequels))


def _scenes(save: _Save) -> None:
    roles = save.rows("scene_roles", toward=int, role=str, actor=int)
    casts = _gathered(roles, "toward", "role", "actor")
    scenes = save.rows("scenes", who=int, toward=int, storylet=str, deed=int | None)
    save.write("scenes", (row | {"cast": casts[row["toward"]]} for row in scenes))


def _approaches(save: _Save) -> None:
    columns = {"held": bool, "last": int | None, "that_day": int, "who": int | None}
    states = save.rows("approaches", player=int, storylet=str, ignored=bool, **columns)
    save.write("holds", ({"player": row["player"]} for row in states if row["held"]))
    begun = [row for row in states if row["last"] is not None]
    save.write("approach_pace", (r | {"uses": (1, r["last"], r["that_day"], 1)} for r in begun))
    save.write("approaches", (r | {"time": r["last"]} for r in begun if r["who"] is not None))
    visits = save.rows("visits", who=int, toward=int, time=int)
    save.write("visits", (r | {"player": r["toward"], "uses": _once(r["time"])} for r in visits))


def _barks(save: _Save) -> None:
    turns = _gathered(save.rows("lines_heard", toward=int, turn=int), "toward", "turn")
    save.write("bark_turns", ({"toward": who, "turn": max(each)} for who, each in turns.items()))
    said = save.rows("barks_said", who=int, toward=int, bark=str, time=int)
    save.write("barks_said", (row | {"uses": _once(row["time"])} for row in said))


class _People:
    """Binds entries and family to people, and parts those who had come to share an id."""

    def __init__(self, save: _Save) -> None:
        self._save = save
        self._people = save.rows(
            "characters",
            {"own_id": "", "presence": "present", **dict.fromkeys(_TEXTS, ())},
            id=str,
            own_id=str,
            serial=Tally,
            presence=str,
            named=bool,
            **dict.fromkeys(_TEXTS, Texts),
        )
        self._by_id: dict[str, list[Row]] = {}
        # A dormant character is older than their namesake, and one who was removed gave way.
        for each in sorted(self._people, key=lambda each: each["presence"] == "removed"):
            self._by_id.setdefault(each["id"], []).append(each)

    def upgrade(self) -> None:
        self._write_family()
        self._bind_entries()
        self._part_namesakes()
        table = dict(self._save.contents["characters"])
        table |= {key: [each[key] for each in self._people] for key in ("id", "own_id", "entry")}
        self._save.contents["characters"] = {k: v for k, v in table.items() if k not in _TEXTS}

    def _write_family(self) -> None:
        parents, spouses = [], []
        for each in self._people[:]:
            for id in each["parents"]:
                parent = self._by_id.get(id, [None])[0] or self._stand_in(id)
                parents.append({"child": each["serial"], "parent": parent["serial"]})
            for id in each["spouses"]:
                mutual = (one for one in self._by_id.get(id, ()) if each["id"] in one["spouses"])
                spouse, former = next(mutual, None) or self._stand_in(id), each["former_spouses"]
                spouses.append(
                    {"who": each["serial"], "spouse": spouse["serial"], "former": id in former}
                )
        self._save.write("parents", parents)
        self._save.write("spouses", spouses)

    def _stand_in(self, id: str) -> Row:
        """A removed character for a relative whom the save knows only by id."""
        known = self._by_id.setdefault(id, [])
        if not (known and known[-1]["presence"] == "removed"):
            known.append(self._new_person(id))
        return known[-1]

    def _new_person(self, id: str) -> Row:
        save = self._save
        worlds = save.rows("world", serials=Tally)
        require(len(worlds) == 1, "it does not hold one world")
        serial = max(worlds[0]["serials"], self._people[-1]["serial"] + 1)
        save.contents["world"] = save.contents["world"] | {"serials": [serial + 1]}
        person = {"id": id, "own_id": "", "serial": serial, "presence": "removed", "named": False}
        blank = person | {"name": id}
        columns = save.contents["characters"].items()
        save.contents["characters"] = {
            name: _with_cell(column, blank.get(name, CHARACTERS.defaults.get(name, ())))
            for name, column in columns
        }
        self._people.append(person | {"spouses": ()})
        return self._people[-1]

    def _bind_entries(self) -> None:
        """Binds each entry to its oldest named character. A former player's id has a number."""
        inherited = {each["id"] for each in self._people if each["own_id"]}
        bound = {""}
        for each in self._people:
            id = each["own_id"] or each["id"]
            before, _, number = id.rpartition("_")
            entry = before if number.isdigit() and before in inherited - bound else id
            is_first_player = entry == PLAYER and PLAYER not in bound
            is_named = each["named"] or is_first_player
            each["entry"] = entry if is_named and entry not in bound else ""
            bound.add(each["entry"])
        parents = self._save.contents.get("parents", {}).get("parent", ())
        for each in reversed(self._people):  # If they are added again, so are their children.
            if each["presence"] == "removed" and each["serial"] in parents:
                each["entry"] = each["entry"] or ("" if each["id"] in bound else each["id"])
                bound.add(each["entry"])
        if PLAYER not in bound:  # The first player has been removed.
            self._new_person(f"{PLAYER}_1")["entry"] = PLAYER

    def _part_namesakes(self) -> None:
        """Of two in the world or dead who share an id, an heir keeps it, or else the living."""
        here = [each for each in self._people if each["presence"] in ("present", "dead")]
        taken = {each[key] for each in self._people for key in ("id", "own_id")}
        seen = set()
        for each in sorted(here, key=lambda each: (not each["own_id"], each["presence"] == "dead")):
            for key in "id", "own_id":
                if each[key] and each[key] in seen:
                    numbered = (f"{each[key]}_{number}" for number in count(1))
                    each[key] = next(id for id in numbered if id not in taken)
                    taken.add(each[key])
                seen.add(each[key])


def _with_cell(column: Any, cell: object) -> Any:
    """A stored column, in either of its forms, with one more row."""
    if isinstance(column, dict):
        values = _with_cell(column.get("values"), cell)
        return {"values": values, "rows": _with_cell(column.get("rows"), len(values) - 1)}
    require(isinstance(column, list | tuple), "characters has a column that is no list")
    return [*column, cell]
