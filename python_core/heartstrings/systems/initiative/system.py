"""NPCs act unprompted: each picks an activity or a gift, and a target."""

from functools import cache
from math import prod

from heartstrings.engine.compiled.activity import Activity
from heartstrings.engine.deeds.own_deeds import own_pair
from heartstrings.engine.deeds.pipeline import carry_out, publish, roll
from heartstrings.engine.deeds.refusals import is_allowed
from heartstrings.engine.draws import each_with_chance, other_than, weighted_index
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.recompute import catch_up, settle
from heartstrings.engine.pairs.records import pair_of
from heartstrings.engine.system import ResultsOnly
from heartstrings.engine.time import every_day_at
from heartstrings.model.character import Character, by_serial
from heartstrings.model.places import Place
from heartstrings.rules.conditions.compiler import Compiler
from heartstrings.rules.names import GIFT


class InitiativeSystem(ResultsOnly):
    """Each day, a share of the town acts."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        tables = engine.rules.tables
        self._town = tables.town
        weights = {id: rule.inclination for id, rule in tables.activities.items()}
        weights |= {GIFT + id: rule.inclination for id, rule in tables.items.items()}
        self._choices = [engine.rules.deeds[id] for id, weight in weights.items() if weight]
        compiler = Compiler(tables.names).from_the_actor()
        self._inclinations = compiler.formulas(filter(None, weights.values()))
        self._any_alone = any(each.target != "required" for each in self._choices)
        self._trait_weights = cache(self._weigh_traits)
        self._bond_weight = cache(self._weigh_bonds)
        if self._choices and self._town.act_chance:
            every_day_at(engine, [tables.meeting_time], self._act_all)

    def _act_all(self) -> None:
        engine = self.engine
        draw = engine.town_random.random
        for actor in each_with_chance(engine.everyone, self._town.act_chance, draw):
            if actor.place and len(actor.place.members) > 1:
                self._act(actor, self._pick_target(actor, actor.place))
            elif self._any_alone and actor.takes_part and actor.present:
                self._act(actor, actor)

    def _act(self, actor: Character, target: Character) -> None:
        engine, random = self.engine, self.engine.town_random
        own, theirs = pair_of(engine, actor, target), pair_of(engine, target, actor)
        inclinations = self._inclinations(own.values, own, engine)
        weights = list(map(float.__mul__, self._trait_weights(actor.traits), inclinations))
        while (index := weighted_index(weights, random.random)) >= 0:
            activity = self._choices[index]
            is_alone = actor is target or activity.target == "none"
            pair = own_pair(engine, actor) if is_alone else theirs
            if (
                (actor is not target or activity.target != "required")
                and is_allowed(engine, activity, pair)
                and self._respects_players_partners(actor, activity, target)
            ):
                result = roll(engine, activity, [pair], random, None)
                publish(activity, carry_out(engine, activity, result, pair))
                catch_up(engine)
                settle(engine)
                return
            weights[index] = 0

    def _pick_target(self, actor: Character, place: Place) -> Character:
        draw = self.engine.town_random.random
        if actor.ties and draw() < self._town.bonded_share:
            anywhere = self.engine.rules.bonds.anywhere
            near = [
                each
                for each, mask in actor.ties.items()
                if each.place is place or (mask & anywhere and each.place)
            ]
            near.sort(key=by_serial)
            index = weighted_index([self._bond_weight(actor.ties[each]) for each in near], draw)
            if index >= 0:
                return near[index]
        return other_than(actor, place.members, draw)

    def _respects_players_partners(
        self, actor: Character, activity: Activity, target: Character
    ) -> bool:
        """A player's partner neither courts nor is courted."""
        romantic = self.engine.rules.bonds.romantic
        return not activity.romantic or not any(
            each.ties.get(player, 0) & romantic
            for player in self.engine.players
            for each in (actor, target)
        )

    def _weigh_bonds(self, mask: int) -> float:
        return max(kind.rule.company for kind in self.engine.rules.bonds.all if mask & kind.both)

    def _weigh_traits(self, traits: tuple[str, ...]) -> list[float]:
        described = self.engine.rules.tables.traits.items()
        tables = [trait.inclinations for name, trait in described if name in traits]
        return [
            prod(
                (each.get(key, 1) for each in tables for key in (choice.id, *choice.tags)),
                start=1.0,
            )
            for choice in self._choices
        ]
