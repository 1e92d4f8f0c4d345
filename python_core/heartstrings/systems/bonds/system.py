"""Plugs bonds into the engine: they fade, sour and make news."""

from collections.abc import Iterator

from heartstrings.engine.compiled.bond_type import BondType
from heartstrings.engine.compiled.effect import MODIFIER, VALUE, Change
from heartstrings.engine.engine import Engine
from heartstrings.engine.news.kinds import KINDS, Kind
from heartstrings.engine.pairs.bonds import Link, bonded, bonds_of, has_bond, set_terms, terms_of
from heartstrings.engine.pairs.records import pair_of
from heartstrings.engine.system import System
from heartstrings.engine.texts import filled_in
from heartstrings.engine.time import every_new_day
from heartstrings.model.character import Character
from heartstrings.model.happening import Happening
from heartstrings.model.pair import VALUES, Cause, Pair
from heartstrings.rules.phrases import NEWS, Phrase, Template
from heartstrings.rules.texts import variant
from heartstrings.systems.bonds.changes import FORMER, end
from heartstrings.systems.bonds.formation import fading_day

FORMED = Template("{source} and {target}: {bond}", "bonds")
ENDED = Template("{source} and {target}, no longer: {bond}", "bonds")
ONCE = Template("Once: {bond}", "bonds")


class BondSystem(System):
    """Fades old bonds each day, and checks `ends_when` whenever feelings change."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._can_sour = [kind for kind in engine.rules.bonds.all if kind.ends_when]
        hooks = engine.hooks
        if self._can_sour:
            hooks.after_values.append(self._review)
        hooks.on_removal.append(self._forget)
        every_new_day(engine, self._end_old_bonds)

    def can_change(self) -> Iterator[Change]:
        """What bonds, factions and traits add to values, and what lingers of a bond."""
        rules = self.engine.rules.tables
        for bond in rules.bonds.values():
            for name, amount in (*bond.effects.items(), *bond.target_effects.items()):
                yield Change(MODIFIER, name, amount)
                if bond.lingers:
                    yield Change(VALUE, name, amount, adds=True)
        for trait in rules.traits.values():
            for effects in trait.feels.values():
                yield from (Change(MODIFIER, name, amount) for name, amount in effects.items())
        stances = [rules.town.same_faction, rules.town.other_faction]
        stances += [effects for each in rules.factions.values() for effects in each.feels.values()]
        for name in rules.dimensions:
            amounts = [0, *(stance.get(name, 0) for stance in stances)]
            yield from (Change(MODIFIER, name, min(amounts)), Change(MODIFIER, name, max(amounts)))

    def _end_old_bonds(self) -> None:
        engine = self.engine
        today, kinds, fading = engine.clock.day, engine.rules.bonds.all, []
        for a, index, b in engine.bonds.ending.pop(today, ()):
            source, target = (b, a) if kinds[index].mutual and b.id < a.id else (a, b)
            fading.append((source.id, index, target.id, source, target))
        for _, index, _, source, target in sorted(fading):
            if terms_of(engine, bond := (source, kinds[index], target)).ends == today:
                self._fade(bond)
        for kind in self._can_sour:
            if kind.ends_by_itself and engine.bonds.totals[kind.index]:
                for who in engine.everyone:
                    for other in bonded(who, kind.out):
                        self._end_if_soured(pair_of(engine, who, other), kind)

    def _fade(self, bond: Link) -> None:
        engine, (source, kind, target) = self.engine, bond
        if kind.renews_when:
            ends = ((source, target), (target, source)) if kind.mutual else ((source, target),)
            pairs = (pair_of(engine, *each) for each in ends)
            if all(kind.renews_when(pair.values, pair, engine) for pair in pairs):
                terms = terms_of(engine, bond)._replace(ends=fading_day(engine, kind))
                set_terms(engine, bond, terms)
                return
        end(engine, bond, "faded", by=source)

    def _review(self, pair: Pair) -> None:
        mask = pair.bonds
        for kind in self._can_sour:
            if mask & kind.out and pair.kept and pair.dirty != VALUES:
                self._end_if_soured(pair, kind)

    def _end_if_soured(self, pair: Pair, kind: BondType) -> None:
        """A player decides for themselves, so their own feelings end nothing."""
        engine, bond = self.engine, (pair.who, kind, pair.toward)
        if pair.who.player or not (kind.ends_when and has_bond(*bond)):
            return
        if kind.ends_when(pair.values, pair, engine) and terms_of(engine, bond).origin != "set":
            end(engine, bond, "soured", leaver=pair.who, by=pair.who)

    def _forget(self, character: Character) -> None:
        bonds = self.engine.bonds
        for bond in bonds_of(self.engine, character):
            end(self.engine, bond, "gone", quiet=True)
        bonds.dormant = [each for each in bonds.dormant if character not in each]
        bonds.dormant_cooldowns = [
            each for each in bonds.dormant_cooldowns if character not in each
        ]


def _reason(engine: Engine, pair: Pair, cause: Cause) -> Phrase:
    return ONCE(bond=engine.rules.any_label("bond", cause.subject))


def _sentence(engine: Engine, happening: Happening) -> Phrase:
    rules, formed = engine.rules, happening.kind == "bond_formed"
    people = {"source": happening.actor, "target": happening.target or happening.actor}
    kind = rules.bonds.by_id.get(happening.subject)
    template = kind and (kind.rule.formed if formed else kind.rule.ended)
    if kind and happening.detail in kind.endings:
        template = kind.endings[happening.detail].told
    if template:
        return filled_in(engine, variant(template, happening.id), NEWS, people)
    names = {role: each.mention for role, each in people.items()}
    return (FORMED if formed else ENDED)(**names, bond=rules.any_label("bond", happening.subject))


KINDS[FORMER] = Kind("bond", reason=_reason)
KINDS["bond_formed"] = KINDS["bond_ended"] = Kind("bond", _sentence)
