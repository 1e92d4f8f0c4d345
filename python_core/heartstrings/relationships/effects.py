"""What an activity asks of each dimension, after traits, repeats and birthdays."""

from heartstrings.relationships.activity import Activity, Result
from heartstrings.relationships.book import Book
from heartstrings.relationships.dimension import Dimension
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.ledger import holding_cap
from heartstrings.relationships.refusals import NO_ROMANCE
from heartstrings.relationships.relationship import Relationship, Shifts
from heartstrings.relationships.results import Cut
from heartstrings.relationships.thousandths import ONE, scaled, thousandths
from heartstrings.rules.phrases import Phrase, Template, noun_of
from heartstrings.rules.tables.fields import MAX_VALUE

REPEATED = Template("It means less when it is repeated")
BECAUSE_TRAIT = Template("It does not suit someone {trait}")
AT_LIMIT = Template("At the limit")


def requested_effects(
    book: Book, activity: Activity, result: Result, pair: Relationship, scale: int, repeats: int
) -> tuple[Shifts, list[Cut]]:
    """The changes to ask for, and the gains that were cut on the way."""
    effects = result.effects
    cuts: list[Cut] = []
    if pair.who.traits and book.rules.traits:
        traits = pair.who.traits
        if traits not in result.by_traits:
            result.by_traits[traits] = _with_traits(book, activity, effects, traits)
        effects, known = result.by_traits[traits]
        cuts = [Cut(cut.dimension, cut.amount, cut.reason) for cut in known] if known else cuts
    worn = thousandths(activity.terms.repeat_scale**repeats) if repeats else ONE
    if scale == ONE and worn == ONE and not pair.platonic:
        return effects, cuts
    asked = []
    for index, amount in effects:
        dimension = book.dimensions[index]
        amount = _bounded(scaled(amount, scale))
        if pair.platonic and dimension.romantic:
            amount = _cut(cuts, dimension, amount, 0, NO_ROMANCE())
        elif dimension.is_gain(amount):
            amount = _cut(cuts, dimension, amount, scaled(amount, worn), REPEATED())
        asked.append((index, amount))
    return tuple(asked), cuts


def cuts_at_limits(
    graph: Graph, pair: Relationship, requested: Shifts, changes: dict[str, int]
) -> list[Cut]:
    """The gains that did not fit under a range, a cap or a feeling's stack."""
    cuts = []
    for index, amount in requested:
        dimension = graph.book.dimensions[index]
        lost = amount - changes.get(dimension.id, 0)
        if lost and dimension.is_gain(amount) and dimension.is_gain(lost):
            cuts.append(Cut(dimension.id, abs(lost), limit_reason(graph, pair, dimension)))
    return cuts


def limit_reason(graph: Graph, pair: Relationship, dimension: Dimension) -> Phrase:
    """What holds a value where it is."""
    if pair.platonic and dimension.romantic:
        return NO_ROMANCE()
    cap = holding_cap(graph, pair, dimension) if dimension.caps else None
    highest = max(pair.values[dimension.index], pair.base[dimension.index])
    return cap.label if cap and highest >= cap.max else AT_LIMIT()


def _with_traits(
    book: Book, activity: Activity, effects: Shifts, traits: tuple[str, ...]
) -> tuple[Shifts, list[Cut]]:
    cuts: list[Cut] = []
    asked = []
    for index, amount in effects:
        dimension = book.dimensions[index]
        gain = dimension.is_gain(amount)
        # In the rules' order, so that the order in which traits were given changes no rounding.
        for name, trait in book.rules.traits.items():
            scales = (trait.gains if gain else trait.losses) if name in traits else {}
            for key in dict.fromkeys((activity.id, *activity.tags, dimension.id)):
                if key in scales:
                    after = _bounded(scaled(amount, thousandths(scales[key])))
                    reason = BECAUSE_TRAIT(trait=noun_of(name, trait.label))
                    amount = _cut(cuts, dimension, amount, after, reason)
        asked.append((index, amount))
    return tuple(asked), cuts


def _cut(cuts: list[Cut], dimension: Dimension, before: int, after: int, reason: Phrase) -> int:
    if dimension.is_gain(before) and dimension.is_gain(before - after):
        cuts.append(Cut(dimension.id, abs(before - after), reason))
    return after


def _bounded(amount: int) -> int:
    return max(-MAX_VALUE, min(MAX_VALUE, amount))
