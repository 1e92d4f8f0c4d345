"""What characters do unprompted, from the same activities as the player's."""

from collections.abc import Iterator
from math import prod

from heartstrings.relationships.activity import Activity
from heartstrings.relationships.graph import Deed
from heartstrings.relationships.performing import carry_out, roll
from heartstrings.relationships.records import pair_of
from heartstrings.relationships.refusals import is_allowed
from heartstrings.town.bonds import is_spoken_for
from heartstrings.town.draws import each_with_chance, other_than, pick, weighted_index
from heartstrings.town.residents import Place, Resident
from heartstrings.town.town import Town


def act(town: Town) -> Iterator[Deed]:
    """One tick's actions, each as it is done."""
    if town.choices:
        for actor in each_with_chance(town.everyone, town.rules.act_chance, town.random.random):
            place = actor.place
            if place and len(place.members) > 1 and (deed := _act(town, actor, place)):
                yield deed


def _act(town: Town, actor: Resident, place: Place) -> Deed | None:
    graph, draw = town.graph, town.random.random
    target = _company(town, actor, place)
    own = pair_of(graph, actor.character, target.character)
    theirs = pair_of(graph, target.character, actor.character)
    inclinations = town.inclinations(own.values, own, graph)
    weights = list(map(float.__mul__, _leanings(town, actor.character.traits), inclinations))
    while (index := weighted_index(weights, draw)) >= 0:
        activity = town.choices[index]
        if is_allowed(graph, activity, theirs) and _is_proper(town, actor, activity, target):
            return carry_out(graph, activity, roll(graph, activity, theirs, town.random), theirs)
        weights[index] = 0
    return None


def _company(town: Town, actor: Resident, place: Place) -> Resident:
    draw, residents = town.random.random, town.residents
    if actor.ties and draw() < town.rules.bonded_share:
        near = [id for id in actor.ties if residents[id].place is place]
        if near:
            near.sort()
            return residents[pick(near, draw)]
    return other_than(actor, place.members, draw)


def _is_proper(town: Town, actor: Resident, activity: Activity, target: Resident) -> bool:
    """A player's partner neither courts nor is courted."""
    return not activity.romantic or not any(
        is_spoken_for(town, actor, kind) or is_spoken_for(town, target, kind)
        for kind in town.kinds
        if kind.romantic
    )


def _leanings(town: Town, traits: tuple[str, ...]) -> list[float]:
    if traits not in town.leanings:
        described = town.graph.book.rules.traits.items()
        tables = [trait.inclinations for name, trait in described if name in traits]
        town.leanings[traits] = [
            prod(
                (each.get(key, 1) for each in tables for key in (choice.id, *choice.tags)),
                start=1.0,
            )
            for choice in town.choices
        ]
    return town.leanings[traits]
