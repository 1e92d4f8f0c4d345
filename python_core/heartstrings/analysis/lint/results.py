"""Keys of a result that never come into play."""

from collections.abc import Iterator

from heartstrings.analysis.findings import Lint
from heartstrings.analysis.lint.subject import Subject
from heartstrings.analysis.proofs.regions import can_hold
from heartstrings.analysis.written import is_in_a_preset
from heartstrings.engine.compiled.effect import EFFECTS, effects_in
from heartstrings.rules.names import ACTOR, NOBODY, TARGET
from heartstrings.rules.statements import Keys
from heartstrings.rules.tables.activities import Activity, Result
from heartstrings.rules.tables.stories import Choice, Storylet


def idle_results(subject: Subject) -> Iterator[Lint]:
    """Chances that decide nothing, and effects on someone who is not there."""
    for path, rule in subject.results:
        if isinstance(rule, Activity | Choice):
            yield from _idle_chance(subject, path, rule)
        if isinstance(rule, Activity) and rule.target == "none":
            why = 'the activity has target = "none"'
            yield from _without_a_target(path, rule, why, False)
            if rule.backfire:
                yield from _without_a_target((*path, "backfire"), rule.backfire, why, False)
        elif isinstance(rule, Storylet) and rule.is_alone:
            why = f'the storylet is with "{NOBODY}"'
            yield from _without_a_target(path, rule, why, NOBODY not in rule.who)
        elif isinstance(rule, Storylet):
            yield from _toward_themselves(path, rule)


def _idle_chance(subject: Subject, path: Keys, rule: Activity | Choice) -> Iterator[Lint]:
    if isinstance(rule.chance, str):
        if not can_hold(subject.logic.under_one(rule.chance)):
            message = "is always 1 or more. A chance runs from 0 to 1, so 60% is 0.6."
            yield "idle-chance", (*path, "chance"), message
    elif rule.backfire and min(rule.chance, getattr(rule, "max_chance", 1)) >= 1:
        what = "choice" if isinstance(rule, Choice) else "activity"
        message = f"never happens: give the {what} a chance below 1."
        yield "idle-chance", (*path, "backfire"), message


def _without_a_target(path: Keys, rule: Result, why: str, is_both: bool) -> Iterator[Lint]:
    """Finds effects that need a target where there is none. With `is_both`, it is the actor."""
    for key, value in effects_in(rule).items():
        if is_in_a_preset((*path, key)):
            continue
        if not EFFECTS[key].targetless:
            message = f"never applies: {why}, so nobody feels it. Move it into an `also`."
            yield "idle-effect", (*path, key), message
        message = f'never applies: {why}, so there is no "{TARGET}". Name the actor or a character.'
        names = value if isinstance(value, list | dict) and key != "also" else [value]
        if key in ("sets", "adds", "leaves", "returns", "dies") and TARGET in names and not is_both:
            yield "idle-effect", (*path, key), message
        for at, also in enumerate(value) if key == "also" else ():
            ends = {also.who, also.toward}
            if ends == {ACTOR, TARGET} or (TARGET in ends and not is_both):
                yield "idle-effect", (*path, key, at), message


def _toward_themselves(path: Keys, rule: Storylet) -> Iterator[Lint]:
    results: list[tuple[Keys, Result]] = [(path, rule)]
    results += [((*path, "choices", id), each) for id, each in rule.choices.items()]
    for keys, result in results if len(rule.who) == 1 else ():
        for at, also in enumerate(vars(result)["also"]):
            if {also.who, also.toward} == {TARGET, *rule.who}:
                message = f'never applies: the target is {rule.who[0]}. The player is "{ACTOR}".'
                yield "idle-effect", (*keys, "also", at), message
