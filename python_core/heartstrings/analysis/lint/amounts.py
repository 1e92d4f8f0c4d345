"""Numbers whose sign, size or order does not fit what is around them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from heartstrings.analysis.findings import Graded, note, warning
from heartstrings.analysis.lint.subject import Subject
from heartstrings.analysis.written import plans_in
from heartstrings.rules.calendar import clock_face
from heartstrings.rules.names import BROKEN_PROMISE, KEPT_PROMISE
from heartstrings.rules.statements import Keys
from heartstrings.rules.tables.activities import Result

_IS_WELCOME = {
    "kept": True,
    "broken": False,
    "betrayed": False,
    "lied_to": False,
    "slandered": False,
}
_MANY = 7
_FAR = 2


def wrong_signs(subject: Subject) -> Iterator[Graded]:
    """Finds results with a suspect sign, such as a reward for a broken promise."""
    for path, result in subject.results:
        gains, is_welcome = _gains(subject, result), _IS_WELCOME.get(str(path[-1]))
        if is_welcome is not None and path[0] in ("promises", "secrets", "stories"):
            wrong = [id for id, gain in gains.items() if (gain > 0) != is_welcome]
            if wrong:
                message = (
                    f"makes {' and '.join(wrong)} {'worse' if is_welcome else 'better'}. Is a sign"
                    " wrong, or are two results swapped?"
                )
                is_sure = not is_welcome and sum(gains.values()) > 0
                yield (warning if is_sure else note)("wrong-sign", path, message)
        backfire = getattr(result, "backfire", None)
        failed = sum(_gains(subject, backfire).values()) if backfire else 0
        if gains and failed > 0 and failed >= sum(gains.values()):
            message = "does as much good as a success, or more. Are the two swapped?"
            yield note("wrong-sign", (*path, "backfire"), message)
    for id, trait in subject.own("traits").items():
        for deed, sign in (KEPT_PROMISE, 1), (BROKEN_PROMISE, -1):
            if trait.approves.get(deed, 0) * sign < 0:
                message = f"is {'below' if sign > 0 else 'above'} 0. Is the sign wrong?"
                yield note("wrong-sign", ("traits", id, "approves", deed), message)


def _gains(subject: Subject, result: Result) -> dict[str, int]:
    """A result's numeric effects, signed so that an improvement is above 0."""
    dimensions = subject.compiled.dimension
    return {
        id: abs(amount) if dimensions[id].is_gain(amount) else -abs(amount)
        for id, amount in vars(result)["effects"].items()
        if type(amount) is int and amount and dimensions[id].rule.better != "neither"
    }


def odd_numbers(subject: Subject) -> Iterator[Graded]:
    """A digit too many or too few, or an hour from a twelve-hour clock."""
    yield from _outliers(subject)
    yield from _bands_out_of_order(subject)
    yield from _stops_out_of_order(subject)


def _bands_out_of_order(subject: Subject) -> Iterator[Graded]:
    for id, dimension in subject.own("dimensions").items():
        edges = [(name, band.min) for name, band in dimension.bands.items()]
        falls = [(a, b) for a, b in pairwise(edges) if a[1] >= b[1]]
        if len(falls) == 1 and edges[3:]:
            (first, high), (second, low) = falls[0]
            message = f'starts at {low}, but follows "{first}" at {high}. The other bands rise.'
            yield note("odd-number", ("dimensions", id, "bands", second), message)


def _stops_out_of_order(subject: Subject) -> Iterator[Graded]:
    in_day = subject.rules.names.year.in_day
    for id, schedule in subject.own("schedules").items():
        for path, stops in plans_in(id, schedule):
            sure = [(n, s.minute) for n, s in enumerate(stops) if not (s.when or s.weekdays)]
            for (_, before), (index, after) in pairwise(sure):
                if in_day(after) < in_day(before):
                    message = (
                        f"is at {clock_face(after)}, which comes earlier in the day than the stop"
                        f" above it, at {clock_face(before)}. Times are on a 24-hour clock."
                    )
                    yield note("odd-number", (*path, index), message)


def _outliers(subject: Subject) -> Iterator[Graded]:
    for name, amounts in _amounts(subject).items():
        *others, (size, path) = sorted(amounts, key=lambda each: each[0])
        dimension = subject.rules.dimensions.get(name)
        if not subject.is_own(path) or size % 10:
            continue
        if dimension and size > dimension.max - dimension.min:
            scale = f"the whole range of {name}, {dimension.min} to {dimension.max}"
        elif len(others) >= _MANY and size > _FAR * others[-1][0]:
            largest = others[-1][0]
            scale = f"the other {len(others)} amounts of {name}, which go up to {largest:.15g}"
        else:
            continue
        message = f"{size:.15g} is far above {scale}. Is there a digit too many?"
        yield note("odd-number", path, message)


def _amounts(subject: Subject) -> dict[str, list[tuple[float, Keys]]]:
    """The sizes of the plain numbers that can be compared with each other."""
    found: list[tuple[str, object, Keys]] = []
    for path, result in subject.results:
        effects = vars(result)["effects"].items()
        found += [(id, amount, (*path, "effects", id)) for id, amount in effects]
        found.append(("notability", getattr(result, "notability", 0), (*path, "notability")))
    for id, trait in subject.rules.traits.items():
        found += [("approves", n, ("traits", id, "approves", k)) for k, n in trait.approves.items()]
    amounts = defaultdict(list)
    for name, amount, path in found:
        if amount and isinstance(amount, int | float):
            amounts[name].append((abs(amount), path))
    return amounts
