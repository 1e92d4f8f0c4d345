"""Parts of the town's life, and of schedules, that never come into play."""

from collections.abc import Iterator

from heartstrings.analysis.findings import Graded, Lint, note
from heartstrings.analysis.lint.ids import locations_in
from heartstrings.analysis.lint.subject import Subject
from heartstrings.analysis.proofs.formulas import Formula, joined, negated
from heartstrings.analysis.proofs.logic import Logic
from heartstrings.analysis.proofs.regions import can_hold
from heartstrings.analysis.written import plans_in
from heartstrings.rules.calendar import clock_face
from heartstrings.rules.statements import Keys
from heartstrings.rules.tables.cast import Schedule, Stop


def idle_town(subject: Subject) -> Iterator[Lint]:
    """Finds a town with no places, plans and stops that never apply, and gossip with no bonds."""
    rules = subject.rules
    for id, schedule in rules.schedules.items():
        yield from _hidden_plans(subject.logic, ("schedules", id), schedule)
        for path, stops in plans_in(id, schedule):
            yield from _hidden_stops(path, stops)
    gossip = rules.town.gossip
    if gossip and gossip.steps and not any(bond.friendly for bond in rules.bonds.values()):
        message = (
            "word cannot travel: no bond has friendly = true. For witnesses only, set steps = 0."
        )
        yield "idle-gossip", ("town", "gossip"), message


def nowhere_to_meet(subject: Subject) -> Iterator[Graded]:
    """Notes that NPCs act unprompted but no location exists. Some games want no town."""
    rules = subject.rules
    has_places = rules.locations or any(id for _, id in locations_in(rules))
    townsfolk = [id for id in subject.npcs if rules.characters[id].simulated]
    is_wanted = rules.town.act_chance and any(a.inclination for a in rules.activities.values())
    if is_wanted and townsfolk[1:] and not has_places:
        message = (
            "nobody has a location, so nobody does anything by themselves. Give them a home;"
            " or if the game moves them, list its places under [locations]."
        )
        yield note("idle-town", ("town", "act_chance"), message)


def _hidden_plans(logic: Logic, path: Keys, schedule: Schedule) -> Iterator[Lint]:
    misses: list[Formula] = []
    for at, day in enumerate(schedule.days):
        when = logic.condition(day.when)
        if can_hold(when) and not can_hold(joined(True, [when, *misses])):
            last = next(
                n for n in range(at) if not can_hold(joined(True, [when, *misses[: n + 1]]))
            )
            hider = schedule.days[last].when.strip()
            message = (
                "is never followed: whenever it fits, an earlier plan does too. Move it above the"
                f" one with {f'`{hider}`' if hider else 'no `when`'}."
            )
            yield "hidden-plan", (*path, "days", at, "when"), message
        misses.append(negated(when))
    if schedule.stops and not can_hold(joined(True, misses)):
        message = "are never followed: one of `days` fits every day. Narrow a `when` there."
        yield "hidden-plan", (*path, "stops"), message


def _hidden_stops(path: Keys, stops: list[Stop]) -> Iterator[Lint]:
    for at, stop in enumerate(stops):
        for later in stops[at + 1 :]:
            covers = not later.weekdays or set() < set(stop.weekdays) <= set(later.weekdays)
            if later.minute == stop.minute and covers and later.when in ("", stop.when):
                message = (
                    f"is never made: a later stop at {clock_face(stop.minute)} always wins."
                    " Change a time, or put this one after it."
                )
                yield "hidden-plan", (*path, at), message
                break
