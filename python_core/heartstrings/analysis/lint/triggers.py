"""Reactions, approaches, returns and approval that nothing sets off."""

from collections.abc import Iterator

from heartstrings.analysis.findings import Lint
from heartstrings.analysis.lint.subject import Subject
from heartstrings.analysis.proofs.formulas import Formula, joined, negated
from heartstrings.analysis.proofs.regions import can_hold
from heartstrings.analysis.written import is_in_a_preset
from heartstrings.rules.names import TARGET
from heartstrings.systems.storylets.compiled import Storylet, results_of, storylets_of


def idle_triggers(subject: Subject) -> Iterator[Lint]:
    """Finds reactions, approaches, returns and approvals that can never happen."""
    yield from _hidden_reactions(subject)
    yield from _unnoticed_deeds(subject)
    for storylet in storylets_of(subject.compiled).ranked:
        path, rule = ("storylets", storylet.id), storylet.rule
        why = rule.approach and _why_no_approach(subject, storylet)
        if why and not is_in_a_preset(path):
            yield "idle-approach", (*path, "approach"), f"never happens: {why}"
        returns = [vars(each)["returns"] for each in results_of(rule)]
        leaves = [vars(each)["leaves"] for each in results_of(rule)]
        if TARGET in returns and TARGET not in leaves and not storylet.reaches_away:
            message = "brings back the target, but is not offered while they are away. Add `away`."
            yield "idle-effect", (*path, "when"), message


def _hidden_reactions(subject: Subject) -> Iterator[Lint]:
    misses: list[Formula] = []
    for at, reaction in enumerate(subject.rules.reactions):
        path, when = ("reactions", at, "when"), subject.logic.condition(reaction.when)
        is_hidden = can_hold(when) and not can_hold(joined(True, [when, *misses]))
        if is_hidden and reaction.when and not is_in_a_preset(path, reaction.when):
            message = "never shows: whenever it fits, an earlier reaction does too. Move it up."
            yield "hidden-reaction", path, message
        misses.append(negated(when))


def _unnoticed_deeds(subject: Subject) -> Iterator[Lint]:
    """Finds targetless deeds that a trait judges but nobody witnesses or hears of."""
    rules = subject.rules
    judged = {key: id for id, trait in rules.traits.items() for key in trait.approves}
    for id, rule in rules.activities.items():
        trait = next((judged[key] for key in (id, *rule.tags) if key in judged), "")
        if trait and rule.target == "none" and not (rule.notability or rule.private):
            message = (
                f'nobody notices it, though the trait "{trait}" judges it. Give it a notability.'
            )
            yield "idle-effect", ("activities", id, "notability"), message


def _why_no_approach(subject: Subject, storylet: Storylet) -> str:
    if storylet.tags:
        return "a storylet with tags waits for the game to ask. Leave out one of the two."
    first, last = subject.rules.stories.approach_from, subject.rules.stories.approach_until
    when, hours = storylet.when, f"{first} <= self.hour < {last}"
    logic = subject.logic
    if (
        first < last
        and can_hold(logic.condition(when))
        and not can_hold(logic.condition(when, hours))
    ):
        return (
            f"approaches are from {first}:00 to {last}:00, when its condition is false. Change"
            " that, or stories.approach_from and approach_until."
        )
    return ""
