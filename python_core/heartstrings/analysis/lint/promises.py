"""Promises whose parts do not agree."""

from collections import defaultdict
from collections.abc import Iterator

from heartstrings.analysis.findings import Graded, note, warning
from heartstrings.analysis.lint.people import named_in
from heartstrings.analysis.lint.subject import Subject
from heartstrings.rules.conditions.parser import calls_to
from heartstrings.rules.conditions.references import argument_of
from heartstrings.rules.names import GIFT
from heartstrings.rules.statements import Keys
from heartstrings.rules.tables.stories import Promise


def odd_promises(subject: Subject) -> Iterator[Graded]:
    """Finds promises that are made in the wrong scene, kept by the wrong deed or never broken."""
    promises = subject.own("promises")
    makers: dict[str, dict[Keys, Keys]] = defaultdict(dict)
    for path, result in subject.results:
        if id := vars(result)["promise"]:
            makers[id][path[:2]] = (*path, "promise")
    unmade = [id for id in promises if id not in makers]
    for id, promise in promises.items():
        named, places = named_in(subject, promise.label), list(makers[id].values())
        strays = [path for path in places if _is_with_others(subject, path, named)]
        if unmade and places[1:]:
            path = (strays or places)[-1]
            twin = next(each for each in places if each != path)
            message = (
                f'makes the promise "{id}", as {twin[0]}.{twin[1]} does, while nothing makes'
                f' "{unmade[0]}". Did you mean that one?'
            )
            yield (warning if strays else note)("odd-promise", path, message)
        elif strays:
            message = f'"{id}" is about {named[0]}, by its label, but is made to someone else.'
            yield note("odd-promise", strays[0], message)
        yield from _odd_keeping(subject, id, promise)


def _odd_keeping(subject: Subject, id: str, promise: Promise) -> Iterator[Graded]:
    path, words = ("promises", id), f" {id} {promise.label} ".casefold().replace("_", " ")
    wanted = [item for item in subject.rules.items if f" {item.replace('_', ' ')} " in words]
    gifts = [each.removeprefix(GIFT) for each in promise.kept_by if each.startswith(GIFT)]
    if wanted and gifts and set(wanted).isdisjoint(gifts):
        message = f'takes "{gifts[0]}", but the promise is named after "{wanted[0]}".'
        yield note("odd-promise", (*path, "kept_by"), message)
    for name, rule in subject.own("activities").items():
        needs = (argument_of(call.args[0]) for call in calls_to("promised", rule.requires))
        is_unkept = id in needs and {name, *rule.tags}.isdisjoint(promise.kept_by)
        if is_unkept and any(kept in subject.rules.activities for kept in promise.kept_by):
            message = f'lacks "{name}", which can be done only while this is promised.'
            yield note("odd-promise", (*path, "kept_by"), message)
    if promise.broken and not promise.days:
        message = "applies when the time runs out, but the promise has no `days`."
        yield note("odd-promise", (*path, "broken"), message)


def _is_with_others(subject: Subject, path: Keys, named: list[str]) -> bool:
    who = subject.rules.storylets[str(path[1])].who if path[0] == "storylets" else []
    return bool(named and who) and set(who).isdisjoint(named)
