"""The town to a row and back."""

from collections.abc import Iterable

from heartstrings.relationships.clock import DAY
from heartstrings.rules import Rules
from heartstrings.saves.shape import StoryRow, TownRow, impossible, require
from heartstrings.saves.streams import dump_stream, load_stream
from heartstrings.town.arranging import allows_romance
from heartstrings.town.bonds import FIXED, UNENDING, link
from heartstrings.town.kind import Kind
from heartstrings.town.news import Story
from heartstrings.town.residents import Resident
from heartstrings.town.town import Rumour, Town

SavedBond = tuple[str, str, int]


def dump_town(town: Town) -> tuple[object, ...]:
    """The town as a `TownRow`."""
    today = town.graph.clock.day
    cooldowns = {
        kind.id: {r.id: day for r in town.everyone if (day := r.ready[kind.index]) > today}
        for kind in town.kinds
    }
    return (
        dump_stream(town.random),
        _dump_bonds(town),
        {name: bonds for name, bonds in town.dormant_bonds.items() if bonds},
        cooldowns | town.dormant_cooldowns,
        {resident.id: resident.leads for resident in town.everyone if resident.leads},
        town.trips,
        [_dump_story(story) for story in town.news],
        [
            (_dump_story(r.story), r.impact, r.step, r.tellers, r.crowd)
            for r in town.rumours.values()
        ],
    )


def load_town(town: Town, row: TownRow, saved_rules: Rules) -> None:
    """Fills a town that has its residents and nothing else."""
    load_stream(town.random, row.random)
    for name, bonds in row.bonds.items():
        _load_bonds(town, name, bonds, saved_rules, dormant=False)
    for name, bonds in row.dormant_bonds.items():
        _load_bonds(town, name, bonds, saved_rules, dormant=True)
    for name, cooldowns in row.cooldowns.items():
        _require_known(town, cooldowns, "a cooldown")
        if kind := town.kind.get(name):
            for id, day in cooldowns.items():
                town.residents[id].ready[kind.index] = day
        else:
            town.dormant_cooldowns[name] = cooldowns
    _require_known(town, [*row.leaders, *row.trips], "a leader or a trip")
    for id, factions in row.leaders.items():
        town.residents[id].leads = factions
    town.trips = row.trips
    for story_row in row.news:
        town.news.add(_load_story(town, story_row))
    town.news.floor = 0  # It may have been set by an earlier day's stories.
    for rumour in row.rumours:
        _require_known(town, rumour.tellers, "a rumour")
        story = _load_story(town, rumour.story)
        day = story.time // DAY
        story = town.news.find(day, story.key) or story
        require(story.key[4] in story.knowers, "a rumour is unknown to its own target")
        tellers = list(rumour.tellers)
        town.rumours[day, story.key] = Rumour(
            story, rumour.impact, rumour.step, tellers, rumour.crowd
        )


def _dump_bonds(town: Town) -> dict[str, list[SavedBond]]:
    lists: list[list[SavedBond]] = [[] for _ in town.kinds]
    for resident in town.everyone:
        source = resident.id
        for target, mask in sorted(resident.ties.items()):
            for kind in town.kinds:
                if mask & kind.out and not (kind.mutual and target < source):
                    key = source, kind.index, target
                    ends = FIXED if key in town.fixed else town.ends.get(key, UNENDING)
                    lists[kind.index].append((source, target, ends))
    return {kind.id: lists[kind.index] for kind in town.kinds}


def _load_bonds(
    town: Town, name: str, bonds: Iterable[SavedBond], saved_rules: Rules, dormant: bool
) -> None:
    kind, residents, tomorrow = town.kind.get(name), town.residents, town.graph.clock.day + 1
    patched = saved_rules is not town.graph.book.rules
    for bond in bonds:
        source, target, ends = residents.get(bond[0]), residents.get(bond[1]), bond[2]
        if source is None or target is None or source is target:
            raise impossible(f'a bond "{name}" is not between two of its characters')
        if (
            kind is None
            or (kind.romantic and not allows_romance(town, source, target))
            or (dormant and not (patched and _has_room(source, kind, target)))
        ):
            town.dormant_bonds.setdefault(name, []).append(bond)
        elif source.ties.get(target.id, 0) & kind.out:
            require(patched, f'a bond "{name}" is there twice')  # A patch can make it mutual.
        else:
            link(town, source, kind, target, max(ends, tomorrow) if ends > 0 else ends)


def _has_room(source: Resident, kind: Kind, target: Resident) -> bool:
    ends = kind.holders(source, target)
    clashes = source.ties.get(target.id, 0) & kind.blocked_by & ~kind.both
    return not clashes and all(each.counts[kind.index] < kind.cap for each in ends)


def _dump_story(story: Story) -> tuple[object, ...]:
    return story.key, story.time, story.weight, sorted(story.knowers)


def _load_story(town: Town, row: StoryRow) -> Story:
    _require_known(town, [*row.key[3:], *row.knowers], "a piece of news")
    require(row.key[3] != row.key[4], "a piece of news is about one character twice")
    require(row.time <= town.graph.clock.now, "a piece of news is from the future")
    return Story(row.key, row.time, row.weight, set(row.knowers))


def _require_known(town: Town, ids: Iterable[str], what: str) -> None:
    for id in ids:
        if id not in town.residents:
            raise impossible(f'{what} names "{id}", who is not among its characters')
