"""A kind of bond, ready for use."""

import ast

from heartstrings.relationships.book import Book
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.vocabulary import MATH
from heartstrings.rules.phrases import label_of
from heartstrings.town.residents import Resident

UNCAPPED = 2**62


class Kind:
    """A kind's rule, with its two bits in the mask that one resident holds for another.

    Attributes:
        out: The bit for a bond to the other; `into` is for one from them, and `both` for either.
        blocked_by: The bits that keep this kind from forming: its own, and those it excludes.
        reads_more_than_values: Whether `ends_when` does, and so has to be tested each day.
        selective: Whether some characters can have no bond of this kind at all.
        weighted: Whether who the two are changes the chance.
    """

    def __init__(self, book: Book, id: str, index: int) -> None:
        self.id = id
        self.index = index
        self.rule = rule = book.rules.bonds[id]
        self.label = label_of(id, rule.label)
        self.out, self.into, self.both = 1 << 2 * index, 2 << 2 * index, 3 << 2 * index
        self.cap = UNCAPPED if rule.cap is None else rule.cap
        self.mutual, self.romantic, self.factions = rule.mutual, rule.romantic, rule.factions
        self.cooldown, self.lasts_days = rule.cooldown, rule.lasts_days
        self.lasts_spread = rule.lasts_spread
        self.notability = rule.notability
        self.effects = book.shifts(rule.effects)
        self.target_effects = () if rule.mutual else book.shifts(rule.target_effects)
        self.requires = book.condition(rule.requires)
        self.spoken_for = book.condition(rule.spoken_for)
        self.ends_when = book.condition(rule.ends_when)
        words = ast.walk(parse(rule.ends_when)) if self.ends_when else ()
        named = {word.id for word in words if isinstance(word, ast.Name)}
        self.reads_more_than_values = bool(named - {*book.dimension, *MATH})
        factors = (rule.shared_tag, rule.friend_of_friend, rule.prominent_chance)
        self.weighted = rule.compatibility != "ignored" or factors != (1, 1, 1)
        self.needs_faction = rule.factions in ("same", "different")
        self.selective = self.romantic or self.needs_faction or self.spoken_for is not None
        self.blocked_by = self.both
        for place, (name, other) in enumerate(book.rules.bonds.items()):
            if name in rule.excludes or id in other.excludes or (rule.romantic and other.kin):
                self.blocked_by |= 3 << 2 * place

    def holders(self, source: Resident, target: Resident) -> tuple[Resident, ...]:
        """The ends of a bond at which it counts toward the cap."""
        return (source, target) if self.mutual else (source,)
