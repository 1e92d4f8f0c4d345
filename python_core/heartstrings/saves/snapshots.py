"""A whole world to bytes and back."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from heartstrings.collector import collector_paused
from heartstrings.engine.building import Systems, empty_engine
from heartstrings.engine.engine import Engine
from heartstrings.engine.events import StateUnlocked
from heartstrings.engine.pairs.recompute import come_to_rest
from heartstrings.engine.system import Patch
from heartstrings.engine.time import advance
from heartstrings.errors import RulesError
from heartstrings.model.clock import DAY
from heartstrings.model.fields import CharacterId, Int64, StateId, Tally, Time, Value
from heartstrings.model.pair import Pair
from heartstrings.rules import Rules, validate_rules
from heartstrings.rules.renames import Renames, passed_over, renames_between
from heartstrings.saves import envelope, people
from heartstrings.saves.chats import load_chats, save_chats
from heartstrings.saves.happenings import load_happenings, save_happenings
from heartstrings.saves.migrations import migrate
from heartstrings.saves.pairs import PairLoader, save_pairs
from heartstrings.saves.state_tables import load_tables, save_tables
from heartstrings.saves.streams import Stream, dump_stream, load_stream
from heartstrings.saves.tables import (
    ObjectTable,
    SaveReader,
    SaveWriter,
    Table,
    invalid_rules,
    require,
)


@dataclass(slots=True)
class Header:
    """What a save has one of. `rules` is the merged rules as msgpack; the rest is as in `State`."""

    rules: bytes
    seed: Int64
    time: Time
    random: Stream
    town_random: Stream
    era: str
    serials: Tally
    happenings: Tally


HEADER = ObjectTable("world", Header)
DIMENSIONS = Table("dimensions", id=str, start=Value)
FLAGS = Table("flags", id=str, value=bool | Int64 | str)
UNANNOUNCED = Table("unannounced", who=CharacterId, toward=CharacterId, state=StateId)
"""The states that a patch has unlocked, which the next write reports."""

# The rules of worlds that are still in memory, so that a change of rules validates only the new.
_RULES_IN_USE = WeakValueDictionary[bytes, Rules]()


@collector_paused()
def snapshot(engine: Engine) -> bytes:
    """The whole state as a save. The same world always gives the same bytes."""
    writer = SaveWriter([*engine.records(), *engine.dormant_pairs, *engine.earlier_pairs])
    header = Header(
        rules=envelope.pack(engine.rules.tables.document),
        seed=engine.seed,
        time=engine.clock.now,
        random=dump_stream(engine.random),
        town_random=dump_stream(engine.town_random),
        era=engine.era,
        serials=engine.serials,
        happenings=engine.happenings,
    )
    _RULES_IN_USE[header.rules] = engine.rules.tables
    writer.objects(HEADER, [header])
    dimensions = [*engine.rules.dimension, *engine.dormant_dimensions]
    writer.columns(DIMENSIONS, [dimensions, engine.start_values])
    writer.rows(FLAGS, list(engine.flags.items()))
    unlocks = [each for each in engine.events if isinstance(each, StateUnlocked)]
    writer.rows(UNANNOUNCED, [(each.who, each.toward, each.state) for each in unlocks])
    people.save_bonds(engine, writer)
    save_pairs(engine, writer)
    save_chats(writer)
    save_tables(engine, writer)
    save_happenings(engine, writer)
    people.save_characters(engine, writer)
    return envelope.seal(writer.contents)


@collector_paused()
def restore(data: bytes, rules: Rules | None, systems: Systems) -> Engine:
    """The world in a save, under these rules, or else under those that it was played with."""
    contents, last_steps = migrate(*envelope.unseal(data))
    if not last_steps:
        return _load(contents, rules, systems)
    engine = _load(contents, None, systems)
    for step in last_steps:
        step(engine)
    return restore(snapshot(engine), rules, systems)


def _load(contents: Any, rules: Rules | None, systems: Systems) -> Engine:
    require(isinstance(contents, dict), "it has no tables")
    reader = SaveReader(contents)
    headers = reader.objects(HEADER)
    require(len(headers) == 1, "it does not hold one world")
    (header,) = headers
    unchanged = rules is not None and envelope.pack(rules.document) == header.rules
    known = rules and (rules if unchanged else _RULES_IN_USE.get(header.rules))
    saved_rules = known or _saved_rules(header.rules)
    starts_at = [each.names.year.day_start for each in (saved_rules, rules or saved_rules)]
    require(header.time >= starts_at[0], "its time is before its first day")
    if (early := starts_at[1] - starts_at[0] - (header.time - starts_at[0]) % DAY) > 0:
        return restore(_played_on(contents, early, systems), rules, systems)
    engine = empty_engine(rules or saved_rules, systems, header.seed, header.time)
    patched = engine.rules.tables is not saved_rules

    reader.now, reader.is_patched = header.time, patched
    starts = _dimension_starts(reader, saved_rules)
    if patched:
        reader.renames = _renames(saved_rules, engine, starts)
    new_ids = reader.renames.get("dimension", {})
    loader = PairLoader(engine, saved_rules, {new_ids.get(id, id): n for id, n in starts.items()})
    _load_header(engine, reader, header)
    _load_flags(engine, reader, saved_rules)
    characters = people.read_characters(engine, reader)
    load_happenings(engine, reader)
    pairs = loader.read(reader)
    returned = people.admit_characters(engine, characters, patched)
    people.load_bonds(engine, reader, patched)
    loader.attach(pairs)
    load_chats(engine, reader)
    engine.load_report += load_tables(engine, reader)
    for system in engine.systems.values():
        system.resume()

    engine.events += [StateUnlocked(*row) for row in reader.rows(UNANNOUNCED)]
    saved = list(engine.records())
    for pair in saved:
        (loader.adapt if patched else loader.resume)(pair)
    if patched:
        _follow_patch(engine, Patch(saved_rules, reader.renames, returned), saved)
    return engine


def _played_on(contents: Any, minutes: int, systems: Systems) -> bytes:
    """The save a little later, under its own rules.

    If a patch has days start later, the date must not go back, so the time until then has to pass.
    """
    engine = _load(contents, None, systems)
    engine.unprompted = True
    advance(engine, minutes)
    return snapshot(engine)


def _load_header(engine: Engine, reader: SaveReader, header: Header) -> None:
    load_stream(engine.random, header.random)
    load_stream(engine.town_random, header.town_random)
    engine.era = reader.renames.get("era", {}).get(header.era, header.era)
    engine.serials, engine.happenings = header.serials, header.happenings


def _load_flags(engine: Engine, reader: SaveReader, saved_rules: Rules) -> None:
    """Loads the flags. A rename does not overwrite a value that play has set under the new id."""
    saved = dict(reader.rows(FLAGS))
    for old, new in reader.renames.get("flag", {}).items():
        before = saved_rules.flags.get(new)
        if old in saved and not (before and saved.get(new) != before.start):
            saved[new] = saved.pop(old)
    for id, rule in engine.rules.tables.flags.items():
        if type(value := saved.get(id)) is int:
            saved[id] = rule.clamp(value)
    engine.flags = saved | {id: value for id, value in engine.flags.items() if id not in saved}


def _follow_patch(engine: Engine, patch: Patch, saved: list[Pair]) -> None:
    """Of all that a patch changes, the game hears only of unlocks, so that no reward is lost."""
    for system in engine.systems.values():
        system.patch(patch)
    come_to_rest(engine)
    reported = {(pair.who.id, pair.toward.id) for pair in saved if not pair.crowd}
    engine.events = [
        each
        for each in engine.events
        if isinstance(each, StateUnlocked) and (each.who, each.toward) in reported
    ]


def _saved_rules(packed: bytes) -> Rules:
    try:
        return validate_rules(envelope.unpack_rules(packed))
    except RulesError as error:
        raise invalid_rules(error) from None


def _dimension_starts(reader: SaveReader, saved_rules: Rules) -> dict[str, int]:
    rows = list(reader.rows(DIMENSIONS))
    described = [(name, rule.start) for name, rule in saved_rules.dimensions.items()]
    is_sound = rows[: len(described)] == described and len(dict(rows)) == len(rows) <= 1000
    require(is_sound, "its dimensions are not those of its rules")
    return dict(rows)


def _renames(saved: Rules, engine: Engine, dimensions: Iterable[str]) -> Renames:
    """The renames that the save has to follow, less any that would merge two dimensions."""
    renames, in_use = renames_between(saved.document, engine.rules.tables.document), set(dimensions)
    for old, new in list(renames.get("dimension", {}).items()):
        if new in in_use:
            del renames["dimension"][old]
            if old in in_use:
                engine.load_report.append(passed_over("dimension", old, new))
        elif old in in_use:
            in_use.add(new)
    return renames
