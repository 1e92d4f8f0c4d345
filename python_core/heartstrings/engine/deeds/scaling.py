"""What a result asks of each dimension, after traits, birthdays, repeats and ill feeling."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from heartstrings.engine.compiled.activity import Result
from heartstrings.engine.compiled.dimension import Dimension
from heartstrings.engine.deeds.action import Action
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import why_platonic
from heartstrings.engine.outcome import Cut
from heartstrings.engine.pairs.hurts import hurt_in
from heartstrings.engine.pairs.values import holding_cap
from heartstrings.model.pair import Pair, Shifts
from heartstrings.model.thousandths import ONE, scaled, thousandths
from heartstrings.rules.phrases import Template, noun_of
from heartstrings.rules.tables.fields import MAX_VALUE

if TYPE_CHECKING:
    from heartstrings.engine.compiled.rules import CompiledRules

REPEATED = Template("It means less when it is repeated", "repeat_scale")
BECAUSE_TRAIT = Template("It does not suit someone {trait}", "gains losses")
MENDED = Template("There is no more hurt to make up for", "mends")
AT_LIMIT = Template("At the limit")
_MAX_GAIN_SCALE = 1000


class ScaledShifts:
    """One result's changes. What each set of traits makes of them is worked out once."""

    def __init__(self, rules: "CompiledRules", result: Result) -> None:
        self._rules, self._result = rules, result
        self._by_traits: dict[tuple[str, ...], tuple[Shifts, list[Cut]]] = {}

    def for_action(self, action: Action, worked_out: Shifts | None = None) -> Shifts:
        """The changes to ask for. The gains that were cut on the way go into the action's cuts."""
        engine, pair = action.engine, action.pair
        traits = pair.who.traits
        if worked_out is not None:
            shifts, cuts = self._with_traits(traits, worked_out)
        else:
            if traits not in self._by_traits:
                self._by_traits[traits] = self._with_traits(traits, self._result.shifts)
            shifts, cuts = self._by_traits[traits]
        if cuts:
            action.cuts += [Cut(cut.dimension, cut.amount, cut.reason) for cut in cuts]
        asked = []
        for index, amount in shifts:
            dimension = self._rules.dimensions[index]
            if action.scale != ONE:
                amount = bounded(scaled(amount, action.scale))
            if pair.platonic and dimension.romantic:
                reason = why_platonic(engine, pair.who, pair.toward)
                amount = _cut(action.cuts, dimension, amount, 0, reason)
            elif dimension.is_gain(amount):
                amount = _gain(action, dimension, amount)
            asked.append((index, amount))
        return tuple(asked)

    def _with_traits(self, traits: tuple[str, ...], shifts: Shifts) -> tuple[Shifts, list[Cut]]:
        rules, result = self._rules, self._result
        cuts: list[Cut] = []
        asked = []
        for index, amount in shifts:
            dimension = rules.dimensions[index]
            gain = dimension.is_gain(amount)
            # In the rules' order, so that the order in which traits were given changes no rounding.
            for name, trait in rules.tables.traits.items():
                scales = (trait.gains if gain else trait.losses) if name in traits else {}
                for key in dict.fromkeys((result.cause.subject, *result.tags, dimension.id)):
                    if key in scales:
                        after = bounded(scaled(amount, thousandths(scales[key])))
                        reason = BECAUSE_TRAIT(trait=noun_of("trait", name, trait.label))
                        amount = _cut(cuts, dimension, amount, after, reason)
            asked.append((index, amount))
        return tuple(asked), cuts


def cuts_at_limits(
    engine: Engine, pair: Pair, requested: Iterable[tuple[int, int]], changes: dict[str, int]
) -> list[Cut]:
    """The gains that did not fit under a range, a cap or a feeling's stack."""
    cuts = []
    for index, amount in requested:
        if amount:
            dimension = engine.rules.dimensions[index]
            lost = amount - changes.get(dimension.id, 0)
            if lost and dimension.is_gain(amount) and dimension.is_gain(lost):
                cuts.append(Cut(dimension.id, abs(lost), limit_reason(engine, pair, dimension)))
    return cuts


def main_reason(engine: Engine, result: Result, cuts: list[Cut]) -> str:
    """Why a result's largest gain was cut, or "". Cuts to its smaller gains are left out."""
    dimensions = engine.rules.dimensions
    gains = {dimensions[at].id: abs(n) for at, n in result.shifts if dimensions[at].is_gain(n)}
    most = max(gains.values(), default=0)
    main = (each for each in cuts if gains.get(each.dimension, most) == most)
    return next((each.reason for each in main), "")


def limit_reason(engine: Engine, pair: Pair, dimension: Dimension) -> str:
    """What holds a value where it is."""
    if pair.platonic and dimension.romantic:
        return why_platonic(engine, pair.who, pair.toward)
    cap = holding_cap(engine, pair, dimension) if dimension.caps else None
    highest = max(pair.values[dimension.index], pair.base[dimension.index])
    return cap.label if cap and highest >= cap.max else AT_LIMIT()


def _gain(action: Action, dimension: Dimension, amount: int) -> int:
    """A gain after scaling. An apology ignores gain scales, and is limited to the hurt left."""
    engine, pair, cuts = action.engine, action.pair, action.cuts
    if action.repeat_scale != ONE:
        amount = _cut(cuts, dimension, amount, scaled(amount, action.repeat_scale), REPEATED())
    if action.mends:
        most = hurt_in(engine, pair, dimension)
        return _cut(cuts, dimension, amount, max(-most, min(amount, most)), MENDED())
    for formula, reason in dimension.gain_scales:
        if (factor := formula(pair.values, pair, engine)) != 1:
            after = bounded(scaled(amount, thousandths(max(0, min(factor, _MAX_GAIN_SCALE)))))
            amount = _cut(cuts, dimension, amount, after, reason)
    for hook in engine.hooks.gain_scales:
        if found := hook(pair):
            amount = _cut(cuts, dimension, amount, scaled(amount, found[0]), found[1])
    return amount


def _cut(cuts: list[Cut], dimension: Dimension, before: int, after: int, reason: str) -> int:
    if dimension.is_gain(before) and dimension.is_gain(before - after):
        cuts.append(Cut(dimension.id, abs(before - after), reason))
    return after


def bounded(amount: int) -> int:
    """The nearest amount that a save can hold."""
    return max(-MAX_VALUE, min(MAX_VALUE, amount))
