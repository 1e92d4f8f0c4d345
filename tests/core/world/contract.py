"""The duties of every table, each as a check on a played world in which the table has rows.

A duty takes a game, which is a function that makes such a world afresh, and the table's name.
"""

from contextlib import contextmanager
from copy import copy, deepcopy
from functools import lru_cache, partial, reduce, wraps
from inspect import getmembers, isfunction, signature
from itertools import product
from operator import eq, getitem, is_
from random import Random

from heartstrings import World
from heartstrings.bridge.world_calls import WRITES
from heartstrings.editor.renaming import Rename
from heartstrings.editor.stack import Stack
from heartstrings.engine.pairs.records import trial
from heartstrings.engine.rows import Rows
from heartstrings.model.character import Character
from heartstrings.model.clock import DAY, MAX_TIME
from heartstrings.model.fields import IdOf
from heartstrings.model.happening import Happening
from heartstrings.model.tables import parts_of
from heartstrings.rules import validate_rules
from heartstrings.rules.names import FREE, TABLES
from heartstrings.saves import envelope
from tests.core.world.playing import any_write, attempt, new_world, played

GAMES, CALLS, SAMPLES = 40, 300, 2


def tables_in(world):
    return {table.name: rows for table, rows in world._engine.tables.items()}


def find_games():
    """For each table, some games that end with rows in it."""
    found = {name: [] for name in tables_in(new_world(0))}
    for seed in range(GAMES):
        world, random = new_world(seed), Random(seed)
        wanted = {name for name, games in found.items() if len(games) < SAMPLES}
        for length in range(1, CALLS if wanted else 0):
            attempt(world, any_write(world, random))
            for name in [each for each in wanted if length > 20 and rows_of(world, each)]:
                found[name].append(partial(played, seed, length))
                wanted.remove(name)
    return found


def rows_of(world, name):
    return list(tables_in(world)[name].for_save())


def all_rows_of(world, name):
    return rows_of(world, name) + [row for row, _ in tables_in(world)[name].dormant]


def cells_in(value):
    if isinstance(value, tuple | list):
        return [cell for each in value for cell in cells_in(each)]
    return [value]


def people_in(value):
    return list(dict.fromkeys(each for each in cells_in(value) if isinstance(each, Character)))


def plain(value):
    """A row as it compares between two worlds."""
    if isinstance(value, Character | Happening):
        return type(value), value.serial if isinstance(value, Character) else value.id
    return tuple(map(plain, value)) if isinstance(value, tuple | list) else value


def shown(value):
    """A row as a failure names it."""
    if isinstance(value, Character | Happening):
        return f"<{value.id}>"
    return f"({', '.join(map(shown, value))})" if isinstance(value, tuple | list) else repr(value)


@contextmanager
def about(name, *rows):
    """Whatever fails in here, in a check or in the core, names the table and the rows."""
    note = f'In the table "{name}", with {", ".join(map(shown, rows))}'
    try:
        yield
    except Exception as error:
        error.add_note(note)
        raise


def for_first_row(check):
    """Makes a duty of a check on a world and its table's first row."""

    @wraps(check)
    def duty(game, name):
        row = rows_of(world := game(), name)[0]
        with about(name, row):
            check(world, name, row)

    return duty


def for_each_person(check):
    """The same for each of that row's living people, in a fresh world for each."""

    @wraps(check)
    def duty(game, name):
        for place in range(len(people_in(rows_of(game(), name)[0]))):
            row = rows_of(world := game(), name)[0]
            if (who := people_in(row)[place]).present:
                with about(name, row):
                    check(world, name, row, who)

    return duty


def loads_as_it_is(world):
    saved = world.snapshot()
    assert World.restore(saved, world.rules).snapshot() == saved, "a load changes the save"


def make_every_read(world):
    """All that need no more than a person or a dimension, with each of them, and uncut."""
    people = [*world.characters(), *(each.id for each in world._engine.dead())]
    known = dict.fromkeys(("who", "target", "about", "viewer", "id"), people)
    known |= {"dimension": world.dimensions(), "limit": [1000]}
    for name, read in getmembers(World, isfunction):
        parameters = list(signature(read).parameters.values())[1:]
        needed = {each.name: each.default is each.empty for each in parameters}
        if name[0] != "_" and name not in WRITES and all(n in known for n in needed if needed[n]):
            choices = [
                [{n: value} for value in known[n]] + [{}] * (not needed[n])
                for n in needed
                if n in known
            ]
            for chosen in product(*choices):
                attempt(world, (name, (), {n: each[n] for each in chosen for n in each}))


@lru_cache(maxsize=16)
def _rules_in(packed):
    return validate_rules(envelope.unpack_rules(packed))


def loaded_under(world, document, name):
    """The world under other rules, and the table's rows as the load hands them to its system."""
    handed, load = {}, Rows.load

    def spy(rows, *arguments):
        load(rows, *arguments)
        handed[rows.table.name] = set(map(plain, rows))

    Rows.load = spy
    try:
        return World.restore(world.snapshot(), _rules_in(envelope.pack(document))), handed[name]
    finally:
        Rows.load = load


def entries_behind(kind, id):
    """The path of each entry whose id is in a cell, with what the cell is once that is renamed."""
    if kind != "counter":
        return [((TABLES[kind], id), "renamed")] if kind in TABLES else []
    match id.split(":"):
        case ["storylet", storylet, choice]:
            return [
                (("storylets", storylet), f"storylet:renamed:{choice}"),
                (("storylets", storylet, "choices", choice), f"storylet:{storylet}:renamed"),
            ]
        case [prefix, name]:
            return [(({"gift": "items", "bark": "barks"}[prefix], name), f"{prefix}:renamed")]
    return [(("activities", id), "renamed")]


def with_new_id(world, entry, was):
    """The rules' tables, with one entry renamed as the editor would."""
    document = deepcopy(world.rules.document)
    if entry[0] in map(TABLES.get, FREE):  # A location, say, may be in use with no entry.
        document.setdefault(entry[0], {}).setdefault(entry[1], {})
    rename = Rename(entry, "renamed", Stack([], document, world.rules.names, [], world.rules))
    for path, is_key, text in sorted(rename.places(document), key=lambda place: -len(place[0])):
        holder = document
        for key in path[:-1]:
            holder = holder[key]
        if is_key:
            holder[text] = holder.pop(path[-1])
        else:
            holder[path[-1]] = text
    reduce(getitem, entry[:-1], document)["renamed"]["was"] = was
    return document


def sleeps_and_wakes(world, row, name, without, back):
    """Under the first rules a row lies dormant, through play and reloads; then it is as it was."""
    table = tables_in(world)[name].table
    away, handed = loaded_under(world, without, name)
    assert plain(row) not in handed, "the row is not laid aside"
    assert away.load_report(), "the load does not report what it laid aside"
    make_every_read(away)
    away.advance_days(3)
    away = World.restore(away.snapshot(), away.rules)
    if not (people := [row[at] for at in table.people if row[at]]) or all(
        each.serial in {c.serial for c in away._engine.everyone + away._engine.dormant_characters}
        for each in people
    ):
        key, live = plain(table.key_of(row)), rows_of(away, name)
        if table.deadline is not None:
            later = min(row[table.deadline] + 3 * DAY, MAX_TIME)  # No deadline stays none.
            row = table.with_cells(row, {table.deadline: later})
        is_replaced = key in [plain(table.key_of(each)) for each in live]
        assert is_replaced or plain(row) in loaded_under(away, back, name)[1], "it does not return"


@for_first_row
def a_reload(world, name, row):
    twin, random = World.restore(world.snapshot(), world.rules), Random(1)
    assert plain(rows_of(twin, name)) == plain(rows_of(world, name)), "a load changes the rows"
    for _ in range(40):
        call = any_write(world, random)
        assert attempt(twin, call) == attempt(world, call), f"{call} differs after a load"
    assert twin.snapshot() == world.snapshot(), "play goes another way after a load"


@for_first_row
def a_preview(world, name, row):
    saved, rows = world.snapshot(), tables_in(world)[name]
    for who in world.characters()[1:5]:
        for activity in world.activities():
            attempt(world, ("preview", (activity, who), {}))
    with trial(world._engine):
        for each in rows:
            rows.drop(each)
    assert world.snapshot() == saved, "a preview leaves a change behind"


@for_each_person
def a_removal_and_the_id_used_again(world, name, row, who):
    if (id := who.id) != "player":
        world.remove_character(id)
        assert who not in people_in(all_rows_of(world, name)), f"{id} is removed, and still held"
        world.add_character(id)
        assert world._engine.find(id) is not who, f"the new {id} is the old one"
        world.advance_days(8)
        loads_as_it_is(world)


def ids_are_declared(game, name):
    """Text that is a person's id goes to another with `succeed`; a rule's misses its rename."""
    world = game()
    names, table = world.rules.names, tables_in(world)[name].table
    ids = {*world.characters(), *(id for kind in TABLES for id in names.of(kind))}
    for at, (column, kind) in enumerate(table.columns.items()):
        if not any(each is Character or isinstance(each, IdOf) for each in parts_of(kind)):
            for row in rows_of(world, name):
                with about(name, row):
                    texts = (cell for cell in cells_in(row[at]) if type(cell) is str)
                    assert ids.isdisjoint(texts), f"{column} holds an id as plain text"


@for_each_person
def a_death(world, name, row, who):
    world.die(who.id)
    if tables_in(world)[name].table.on_death == "keep":
        assert row in rows_of(world, name), f"the row is lost when {who.id} dies"
    else:
        assert who not in people_in(all_rows_of(world, name)), f"{who.id} is dead, and still held"
    world.advance_days(8)
    loads_as_it_is(world)


@for_first_row
def forget(world, name, row):
    rows = tables_in(world)[name]
    places, before = rows.table.forgotten, list(rows)
    two = [row[at] for at in places] or people_in(row)[:2]
    if len(two) == 2 and all(each.present for each in two):
        old = [each for each in all_rows_of(world, name) if [each[at] for at in places] == two]
        world.forget(two[0].id, two[1].id)
        if places:
            # The same call may make a new row, even an equal one. A faster form has no identity.
            is_same = is_ if rows.for_save == rows.__iter__ else eq
            left = [new for new in all_rows_of(world, name) for each in old if is_same(new, each)]
            assert not left, f"forget leaves {shown(left)}"
        else:
            assert list(rows) == before, "forget changes rows that it should keep"
        loads_as_it_is(world)


@for_each_person
def succeed(world, name, row, who):
    engine, table = world._engine, tables_in(world)[name].table
    outsiders = (c for c in engine.everyone if not c.player and c not in people_in(row))
    player, heir = (who, next(outsiders)) if who.player else (engine.find("player"), who)
    failure = f'"{table.on_succeed}" is not done when {heir.id} succeeds {player.id}'
    world.succeed(heir.id, player.id)
    after = rows_of(world, name)
    if table.on_succeed == "keep":
        assert row in after, failure
    elif table.on_succeed == "drop":
        assert row not in after or who not in row, failure
    elif player in row and heir not in row:
        assert tuple(heir if each is player else each for each in row) in after, failure
    world.advance_days(8)
    loads_as_it_is(world)


@for_each_person
def dormancy(world, name, row, who):
    if who in row and who.entry != "player" and not who.own_id:
        # As if a mod had brought them, and the rules had never had any entry of theirs.
        engine, document = world._engine, world.rules.document
        if who.entry:
            engine.removed[who.entry] = None
            del engine.cast[who.entry]
        engine.cast["modded"], who.entry, who.optional = who, "modded", True
        back = document | {"characters": document["characters"] | {"modded": {}}}
        sleeps_and_wakes(world, row, name, document | {"lore": {}}, back)


@for_first_row
def a_rule_dropped(world, name, row):
    table = tables_in(world)[name].table
    listed = [(TABLES[kind], row[at]) for at, kind in table.ids if kind in TABLES]
    patches = [with_new_id(world, entry, []) for entry in listed]
    for (rules_table, _), without in zip(listed, patches, strict=True):
        if rules_table in map(TABLES.get, FREE):
            kept = loaded_under(world, without, name)[1]
            assert plain(row) in kept, "the row is laid aside for an id that needs no entry"
        else:
            sleeps_and_wakes(world, row, name, without, world.rules.document)
    # What happens at a deadline outlives the row, and names its rule.
    if table.deadline is not None and row[table.deadline] < MAX_TIME:
        world.advance_minutes(max(row[table.deadline] - world.time(), 1))
        for without in patches:
            make_every_read(loaded_under(world, without, name)[0])


@for_first_row
def a_rename(world, name, row):
    table = tables_in(world)[name].table
    for at, kind in table.ids:
        for entry, new_id in entries_behind(kind, row[at]):
            renamed = with_new_id(world, entry, [entry[-1]])
            expected = plain(table.with_cells(row, {at: new_id}))
            failure = f"the row does not follow its {kind}'s rename"
            assert expected in loaded_under(world, renamed, name)[1], failure
            if kind == "counter":  # Such a row never lies aside, so a late `was` must find it too.
                without = loaded_under(world, with_new_id(world, entry, []), name)[0]
                assert expected in loaded_under(without, renamed, name)[1], f"{failure}, if late"


def keeps_nothing_outside_its_tables(seed):
    """A system's own attributes stay as they were built, but for those that it lists as caches."""
    world, random = new_world(seed), Random(seed)
    kept = [
        (system, name, copy(value))
        for system in world._engine.systems.values()
        for name, value in vars(system).items()
        if isinstance(value, dict | list | set | tuple | int | str | None)
        if name not in system.caches
    ]
    for _ in range(CALLS):
        attempt(world, any_write(world, random))
        for system, name, value in kept:
            assert getattr(system, name) == value, f"{type(system).__name__}.{name} is not saved"


DUTIES = (
    a_reload,
    a_preview,
    ids_are_declared,
    a_removal_and_the_id_used_again,
    a_death,
    forget,
    succeed,
    dormancy,
    a_rule_dropped,
    a_rename,
)
