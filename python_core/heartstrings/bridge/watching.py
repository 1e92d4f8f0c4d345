"""What the debugger and the sandbox show of a world. It only reads, and only in plain text."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from heartstrings.bridge.event_sentences import clock_text
from heartstrings.bridge.variables import variables_of
from heartstrings.bridge.who_knows import known_things
from heartstrings.bridge.why_not import verdicts
from heartstrings.engine.outcome import RelationshipView
from heartstrings.rules.names import PLAYER
from heartstrings.rules.tables.town import AFFILIATIONS
from heartstrings.world import World

MAX_LISTED = 200


def watch(
    world: World,
    who: str = "",
    toward: str = PLAYER,
    search: str = "",
    town: bool = False,
    why_not: str | None = None,
    who_knows: str | None = None,
) -> dict[str, Any]:
    """The clock, the characters that match `search`, one relationship, and perhaps the town.

    `why_not` and `who_knows` each ask for those answers, and hold the text to search them for.
    The debugger lags behind the game, so a dead or missing character is replaced by a living one.
    """
    everyone = world.characters()
    who, toward = _living_id(world, who), _living_id(world, toward)
    if toward in ("", who):
        toward = _living_id(world, PLAYER)
    who = who or next((each for each in everyone if each != toward), "")
    if toward in ("", who):
        toward = next((each for each in everyone if each != who), "")
    return {
        "clock": clock_text(world),
        "time": world.time(),
        "total": len(everyone),
        "roster": list(islice(_roster(world, everyone, search.casefold()), MAX_LISTED)),
        "pair": _pair(world, world.relationship(who, toward)) if who and toward else {},
        "variables": list(variables_of(world, who, toward)),
        "town": _town(world, who, everyone) if town else {},
        "verdicts": verdicts(world, who, toward, why_not)
        if why_not is not None and who and toward
        else [],
        "known": [] if who_knows is None else known_things(world, who_knows),
    }


def _living_id(world: World, id: str) -> str:
    """The id that someone has now, as an heir has two; or "" if they are dead or gone."""
    return world.character(id).id if world.has_character(id) and world.is_alive(id) else ""


def _roster(world: World, everyone: list[str], search: str) -> Iterator[tuple[str, str, str]]:
    for id in everyone:
        name = _name(world, id)
        if search in name.casefold() or search in id.casefold():
            yield id, name, "" if id == PLAYER else _label(world, "state", world.state(id))


def _pair(world: World, view: RelationshipView) -> dict[str, Any]:
    who, toward = view.who, view.toward
    bonded = (end for each in _ties(world, who) for end in (each[0], each[2]))
    known = (each.toward for each in world.relationships(who))
    place = world.location(who)
    nearby = world.at_location(place) if place else []
    others = dict.fromkeys(chain([PLAYER, toward], bonded, known, nearby, world.characters()))
    return {
        "who": who,
        "toward": toward,
        "name": _name(world, who),
        "state": _label(world, "state", view.state),
        "emotion": _label(world, "emotion", view.emotion),
        "pictures": world.emotion_fallbacks(view.emotion),
        "others": [(id, _name(world, id)) for id in islice(others, MAX_LISTED) if id != who],
        "meters": [_meter(world, view, dimension) for dimension in view.values],
        "facts": {
            title: " · ".join(texts) for title, texts in _facts(world, view).items() if texts
        },
    }


def _meter(world: World, view: RelationshipView, id: str) -> dict[str, Any]:
    dimension, band = world.dimension(id), view.bands.get(id)
    reasons = world.explain(view.who, id, view.toward)
    return {
        "id": id,
        "label": str(dimension.label),
        "min": dimension.min,
        "max": dimension.max,
        "value": view.values[id],
        "band": _label(world, "band", band) if band else "",
        "reasons": [(str(each.reason), each.amount) for each in reasons],
    }


def _facts(world: World, view: RelationshipView) -> dict[str, list[str]]:
    person, pair = world.character(view.who), {view.who, view.toward}
    bonds = [kind for source, kind, target in _ties(world, view.who) if {source, target} == pair]
    location = person.location and _label(world, "location", person.location)
    place = location or "", person.spot, person.doing
    facts = {
        "Place": ["Away"] if person.away else [each for each in place if each],
        "Traits": [_label(world, "trait", each) for each in person.traits],
        "Bonds": [_label(world, "bond", kind) for kind in bonds],
        "Feelings": [f"{_label(world, 'feeling', k)} ×{n}" for k, n in view.feelings.items()],
        "Habits": view.habits,
        "Memories": [_label(world, "memory", each) for each in view.memories],
    }
    if world.rules.companion.tiers and (rapport := world.companion(view.who, view.toward)).messages:
        facts["Chat"] = [
            f"{rapport.tier_name} (tier {rapport.tier})",
            f"warmth {rapport.warmth:.0%}",
            f"trust {rapport.trust:.0%}",
            f"playfulness {rapport.playfulness:.0%}",
        ]
        facts["Rupture"] = [str(rapport.rupture.label)] if rapport.rupture else []
        facts["Milestones"] = [str(each.label) for each in rapport.milestones]
    return facts


def _town(world: World, who: str, everyone: list[str]) -> dict[str, Any]:
    """Everyone, or in a large town those who are the fewest bonds away from `who`."""
    shown: dict[str, list[tuple[str, str, str]]] = {}
    waiting = [PLAYER, who] if who else [PLAYER]
    for id in chain(waiting, everyone):
        if len(shown) >= MAX_LISTED:
            break
        if id not in shown:
            shown[id] = _ties(world, id)
            waiting += [end for source, _, target in shown[id] for end in (source, target)]
    people = [world.character(id) for id in sorted(shown)]
    ties = {tie for each in shown.values() for tie in each if {tie[0], tie[2]} <= shown.keys()}
    return {
        "people": [
            (
                p.id,
                str(p.name),
                _label(world, "location", p.location) if p.location else "",
                p.player,
            )
            for p in people
        ],
        "bonds": sorted(ties),
        "kinds": {k: (_label(world, "bond", k), v.mutual) for k, v in world.rules.bonds.items()},
    }


def _ties(world: World, who: str) -> list[tuple[str, str, str]]:
    found = world.bonds(who)
    return [
        (each.source, each.kind, each.target) for each in found if each.kind not in AFFILIATIONS
    ]


def _name(world: World, id: str) -> str:
    return str(world.character(id).name)


def _label(world: World, kind: str, id: str) -> str:
    return str(world.label(kind, id))
