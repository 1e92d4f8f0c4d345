"""Finds the barks that are never said."""

from collections.abc import Iterator

from heartstrings.analysis.findings import Lint
from heartstrings.analysis.proofs.formulas import joined, negated
from heartstrings.analysis.proofs.logic import Logic
from heartstrings.analysis.proofs.reach import Reach
from heartstrings.analysis.proofs.reasons import beyond_reach, contradiction, either, minimal
from heartstrings.analysis.proofs.regions import can_hold
from heartstrings.analysis.study_world import StudyWorld, is_own
from heartstrings.rules import Rules
from heartstrings.rules.conditions.parser import clauses
from heartstrings.rules.names import EACH
from heartstrings.systems.storylets.barks import Bark, barks_of


def unheard_barks(logic: Logic, reach: Reach, world: StudyWorld) -> Iterator[Lint]:
    """Warns of the game's own barks whose condition never holds, or that are always outranked."""
    ranked = barks_of(world.engine.rules).ranked
    for bark in ranked:
        when = logic.condition(bark.when)
        if not can_hold(when):
            why = f"its condition can never hold. {contradiction(logic, clauses(bark.when))}"
        elif not reach.allows(when):
            why = beyond_reach(reach, when)
        elif rivals := _outranked_by(logic, reach, bark, ranked):
            why = (
                f"whenever it fits, {either(rivals)} fits too and outranks it. Raise its priority,"
                " or give the other a cooldown."
            )
        else:
            continue
        if not can_hold(when) or is_own(world.rules, "barks", bark.id):
            yield "unheard-bark", ("barks", bark.id, "when"), f"is never said: {why}"


def _outranked_by(logic: Logic, reach: Reach, bark: Bark, ranked: list[Bark]) -> list[str]:
    """The ids of a minimal set of barks that always outrank this one, under all its tags."""

    def is_hidden(rivals: list[Bark]) -> bool:
        for tag in bark.tags or [""]:
            misses = (negated(logic.condition(r.when)) for r in rivals if tag in (r.tags or [""]))
            if reach.allows(joined(True, [logic.condition(bark.when), *misses])):
                return False
        return True

    rivals = [each for each in ranked if _goes_first(logic.rules, each, bark)]
    if not (rivals and is_hidden(rivals)):
        return []
    return [each.id for each in minimal(rivals, is_hidden)]


def _goes_first(rules: Rules, rival: Bark, bark: Bark) -> bool:
    """Whether its condition alone decides that the rival is said in the bark's place."""
    if rival.rank <= bark.rank or rival.filler or rival.is_limited or rival.cast.names:
        return False
    ages = (rules.characters[id].age for id in bark.who if id in rules.characters)
    has_infant = any(age is not None and age < rules.stories.min_age for age in ages)
    return (
        (bool(bark.who) and bark.who <= rival.who if rival.who else not has_infant)
        and (not rival.toward or EACH in rival.toward or set() < bark.toward <= rival.toward)
        and rival.romantic <= bark.romantic
        and rival.reaches_away >= bark.reaches_away
    )
