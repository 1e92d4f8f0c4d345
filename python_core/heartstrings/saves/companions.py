"""Companion relationships to rows and back."""

from dataclasses import astuple
from operator import attrgetter

from heartstrings.companion.circle import TONES, Circle
from heartstrings.companion.patterns import key_of
from heartstrings.companion.rapport import Pattern, Rapport, Record, Rupture, Session
from heartstrings.companion.sessions import set_alarm
from heartstrings.rules import Rules
from heartstrings.saves.shape import RapportRow, impossible

_plain_fields = attrgetter(*RapportRow._fields[:-3])


def dump_rapport(rapport: Rapport) -> tuple[object, ...]:
    """A companion relationship as a `RapportRow`."""
    return (
        *_plain_fields(rapport),
        rapport.session and astuple(rapport.session),
        rapport.rupture and astuple(rapport.rupture),
        [astuple(pattern) for pattern in rapport.patterns.values()],
    )


def load_rapport(circle: Circle, row: RapportRow, saved_rules: Rules) -> None:
    """Checks a row, and adds it. Rules that no longer keep text erase what was kept."""
    if fault := _fault(circle, row):
        raise impossible(f'the chat of "{row.who}" with "{row.user}" {fault}')
    fields = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in zip(row._fields[:-3], row, strict=False)
    }
    rapport = circle.rapports[row.who, row.user] = Rapport(**fields)  # type: ignore[arg-type]
    rapport.records = [Record(*record) for record in row.records]
    rapport.rupture = row.rupture and Rupture(*row.rupture)
    rapport.patterns = {key_of(*each[:2]): Pattern(*each) for each in row.patterns}
    if row.session:
        ends, lengths, surfaced, laughed_at = row.session
        rapport.session = Session(ends, list(lengths), list(surfaced), list(laughed_at))
        set_alarm(circle, rapport, ends)
    if saved_rules.companion.keep_text and not circle.rules.keep_text:
        rapport.milestones = {name: (time, "") for name, (time, _) in row.milestones.items()}


def _fault(circle: Circle, row: RapportRow) -> str:
    characters, clock = circle.graph.characters, circle.graph.clock
    if row.who not in characters or row.user not in characters or row.who == row.user:
        return "is not between two of its characters"
    if (row.who, row.user) in circle.rapports:
        return "is there twice"
    if len(row.tones) != len(TONES):
        return "lacks warmth, trust or playfulness"
    if row.interactions > sum(row.totals.values()) - row.totals.get("hostile", 0):
        return "has more interactions than messages"
    times = [row.first_message, row.last_crisis, row.last_hard_moment, row.last_disagreement]
    times += [record[0] for record in row.records] + [row.rupture and row.rupture[2]]
    times += [time for time, _ in row.milestones.values()]
    days = [row.step_day, *row.days, *(day for each in row.patterns for day in each[3:])]
    if (
        any(time and time > clock.now for time in times)
        or any(day and day > clock.day for day in days)
        or (row.session and row.session[0] <= clock.now)
        or any(first > last for *_, first, last, _ in row.patterns)
        or list(row.days) != sorted(set(row.days))
    ):
        return "has a time that cannot be"
    return ""
