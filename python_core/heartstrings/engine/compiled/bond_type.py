"""Kinds of bond, and what they, factions and traits add to values."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from heartstrings.errors import HeartstringsError, unknown
from heartstrings.model.bonds import BondKey
from heartstrings.model.character import Character
from heartstrings.model.fields import Texts
from heartstrings.model.pair import Cause, Shifts
from heartstrings.rules.conditions.compiler import Compiler
from heartstrings.rules.phrases import REASON, Phrase, Template, label_of, plain
from heartstrings.rules.tables.town import AFFILIATIONS, Ending

if TYPE_CHECKING:
    from heartstrings.engine.compiled.activity import Result
    from heartstrings.engine.compiled.rules import CompiledRules
    from heartstrings.rules.tables import activities

UNCAPPED = 2**62
SAME_FACTION = Template("Same side: {faction}", "same_faction other_faction factions")
OTHER_FACTION = Template("Another side: {faction}", "same_faction other_faction factions")
VIEW = Template("A standing view: {trait}, of {other}", "feels")
ENDED = Template("No longer: {bond}", "bonds")
LEFT = Template("Was left: {bond}", "bonds")


class BondType:
    """A kind's rule, with its bits in the mask that one character holds for another.

    Attributes:
        out: The bit for a bond to the other; `into` is for one from them, and `both` for either.
        no_effects: The bit that keeps its effects off the holder's feelings.
        blocked_by: The bits that keep this kind from forming: its own, and those it excludes.
        ends_by_itself: Whether `ends_when` reads more than the pair, and so is tested each day.
        selective: Whether some characters can have no bond of this kind at all.
        weighted: Whether who the two are changes the chance.
        part_of: The kinds that include it.
        endings: The causes for which it can end, in the order in which they are tried.
        jealous: Whether its holders mind each other's courting.
    """

    def __init__(self, rules: "CompiledRules", id: str, index: int) -> None:
        tables = rules.tables
        self.id = id
        self.index = index
        self.rule = rule = tables.bonds[id]
        self.label = label_of("bond", id, rule.label)
        self.out, self.into, self.both = 1 << 2 * index, 2 << 2 * index, 3 << 2 * index
        self.no_effects = 1 << 2 * len(tables.bonds) + index
        self.cap = UNCAPPED if rule.cap is None else rule.cap
        self.mutual, self.romantic, self.factions = rule.mutual, rule.romantic, rule.factions
        self.kin, self.notability, self.lingers = rule.kin, rule.notability, rule.lingers
        self.cooldown, self.lasts_days = rule.cooldown, rule.lasts_days
        self.lasts_spread = rule.lasts_spread
        self.marriage, self.in_stories = rule.marriage, rule.life_story != "none"
        self.part_of = [name for name, other in tables.bonds.items() if id in other.includes]
        self.effects = rules.shifts(rule.effects)
        self.target_effects = () if rule.mutual else rules.shifts(rule.target_effects)
        self.requires = rules.condition(rule.requires)
        self.renews_when = rules.condition(rule.renews_when)
        compiler = Compiler(rules.names)
        self.ends_when = compiler.condition(rule.ends_when) if rule.ends_when.strip() else None
        self.ends_by_itself = bool(compiler.topics)
        self.endings: dict[str, Ending] = {}
        for name in id, *rule.includes:
            for cause, ending in reversed(tables.bonds[name].endings.items()):
                self.endings.setdefault(cause, ending)
        self.after = self._result(rules, rule.after, "after", ENDED)
        self.left = self._result(rules, rule.left, "left", LEFT)
        factors = (rule.shared_tag, rule.friend_of_friend, rule.prominent_chance)
        self.weighted = rule.compatibility != "ignored" or factors != (1, 1, 1)
        self.needs_faction = rule.factions in ("same", "different")
        self.selective = self.romantic or self.needs_faction
        jealousy = tables.town.jealousy
        self.jealous = jealousy is not None and (rule.romantic or jealousy.bond == id)
        self.blocked_by = self.both
        for place, (name, other) in enumerate(tables.bonds.items()):
            if name in rule.excludes or id in other.excludes or (rule.romantic and other.kin):
                self.blocked_by |= 3 << 2 * place

    def holders(self, source: Character, target: Character) -> tuple[Character, ...]:
        """The ends of a bond at which it counts toward the cap."""
        return (source, target) if self.mutual else (source,)

    def key(self, source: Character, target: Character) -> BondKey:
        """A bond's key in the indexes."""
        if self.mutual and target.serial < source.serial:
            return target, self.index, source
        return source, self.index, target

    def adds(self, mask: int) -> Shifts:
        """What it adds to the feelings of one who holds this mask."""
        if mask & self.no_effects:
            return ()
        own = self.effects if mask & self.out else ()
        return own + self.target_effects if mask & self.into else own

    def _result(
        self, rules: "CompiledRules", rule: "activities.Result | None", name: str, label: Template
    ) -> "Result | None":
        if rule is None:
            return None
        text = plain(REASON, rule.label) or label(bond=self.label)
        return rules.result(rule, Cause("bond_ended", self.id, name), text)


class BondTypes:
    """Every kind of bond.

    Attributes:
        friendly: The bits of the kinds that gossip follows; `kin`, `romantic` and `anywhere`
            likewise.
    """

    def __init__(self, rules: "CompiledRules") -> None:
        town = rules.tables.town
        self.all = [BondType(rules, name, index) for index, name in enumerate(rules.tables.bonds)]
        self.by_id = {kind.id: kind for kind in self.all}
        self.friendly = sum(kind.both for kind in self.all if kind.rule.friendly)
        self.kin = sum(kind.both for kind in self.all if kind.kin)
        self.romantic = sum(kind.both for kind in self.all if kind.romantic)
        self.anywhere = sum(kind.both for kind in self.all if kind.rule.anywhere)
        self._label = rules.any_label
        self._same_faction = rules.shifts(town.same_faction)
        self._other_faction = rules.shifts(town.other_faction)
        self._stances = {
            (name, other): rules.shifts(effects)
            for name, faction in rules.tables.factions.items()
            for other, effects in faction.feels.items()
        }
        self._by_mask: dict[int, Shifts] = {}
        self._views = [
            (name, about, rules.shifts(effects))
            for name, trait in rules.tables.traits.items()
            for about, effects in trait.feels.items()
        ]
        self.has_views = bool(self._views)
        self._view_sum = lru_cache(4096)(self._sum_views)

    def find(self, id: str) -> BondType:
        """The kind with this id, or an error that suggests the nearest."""
        if not isinstance(id, str) or id not in self.by_id:
            raise HeartstringsError(unknown("kind of bond", id, [*self.by_id, *AFFILIATIONS]))
        return self.by_id[id]

    def modifiers(self, who: Character, toward: Character) -> Shifts:
        """What bonds, factions and traits add to the values."""
        shifts: Shifts = ()
        if mask := who.ties.get(toward):
            if mask not in self._by_mask:
                self._by_mask[mask] = sum((kind.adds(mask) for kind in self.all), ())
            shifts = self._by_mask[mask]
        if self._views and who.traits:
            shifts += self._view_sum(who.traits, toward.traits + toward.tags)
        if who.faction and toward.faction:
            return shifts + self._stance(who.faction, toward.faction)
        return shifts

    def reasons(self, who: Character, toward: Character) -> Iterator[tuple[Phrase, Shifts]]:
        """The `modifiers` one by one, each with its reason."""
        mask = who.ties.get(toward, 0)
        for kind in self.all:
            yield kind.label, kind.adds(mask)
        if who.faction and toward.faction:
            side = SAME_FACTION if who.faction == toward.faction else OTHER_FACTION
            reason = side(faction=self._label("faction", toward.faction))
            yield reason, self._stance(who.faction, toward.faction)
        for name, about, shifts in self._views_of(who.traits, toward.traits + toward.tags):
            yield VIEW(trait=self._label("trait", name), other=self._label("trait", about)), shifts

    def most_for_strangers(self, index: int) -> int:
        """How far from its start a value can be, either way, with no record and no bond."""

        def size(shifts: Shifts) -> int:
            return sum(abs(amount) for at, amount in shifts if at == index)

        stances = (self._same_faction, self._other_faction, *self._stances.values())
        return max(map(size, stances)) + sum(size(shifts) for *_, shifts in self._views)

    def _views_of(self, traits: Texts, other: Texts) -> list[tuple[str, str, Shifts]]:
        return [view for view in self._views if view[0] in traits and view[1] in other]

    def _sum_views(self, traits: Texts, other: Texts) -> Shifts:
        return sum((shifts for *_, shifts in self._views_of(traits, other)), ())

    def _stance(self, own: str, other: str) -> Shifts:
        usual = self._same_faction if own == other else self._other_faction
        return self._stances.get((own, other), usual) if self._stances else usual
