"""Prints findings and routes."""

from collections import Counter
from itertools import groupby

from heartstrings.analysis import Finding, Route, Step
from heartstrings.cli.terminal import counted, say, show_table
from heartstrings.engine.compiled.activity import BACKFIRE, SUCCESS


def show_findings(source: str, findings: list[Finding], shown: int = 0) -> None:
    """Prints each finding that is not `shown` yet as compilers do, and then the totals."""
    for finding in findings[shown:]:
        say(str(finding))
    totals = Counter(finding.severity for finding in findings)
    summary = ", ".join(counted(count, severity) for severity, count in totals.items())
    say(f"{source}: {summary or 'nothing to report'}.")


def show_route(source: str, route: Route) -> None:
    """Prints a route step by step, with the dimensions that move."""
    say(f"{route.state}, for {route.who}, under {source}")
    show_steps(route)
    say(route.message)


def show_steps(route: Route, is_brief: bool = False) -> None:
    """Prints a route's table of steps. With `is_brief`, a repeated step gets one row."""
    moving = [
        name
        for name, start in route.start.items()
        if any(step.values.get(name, start) != start for step in route.steps)
    ]
    rows, count, state = [], 0, ""
    for _, group in groupby(route.steps, lambda step: _wording(step) if is_brief else id(step)):
        *before, step = group
        count += step.is_activity * (len(before) + 1)
        words = _wording(step) + f" ×{len(before) + 1}" * bool(before)
        values = (step.values.get(name, "") for name in moving)
        news, state = step.state if step.state != state else "", step.state
        rows.append([count if step.is_activity else "", step.day, words, *values, news])
    show_table(["#", "day", "step", *moving, "state"], rows)


def show_routes(source: str, routes: list[Route]) -> None:
    """Prints one line for each state, the soonest first."""
    say(f"Every state, for {routes[0].who}, under {source}. Day 0 is the first day.")
    ordered = sorted(routes, key=lambda each: (each.verdict != "found", each.days, each.activities))
    show_table(["state", "day", "activities", "chance", ""], map(_overview, ordered))


def _overview(route: Route) -> list[object]:
    if route.verdict != "found":
        return [route.state, "", "", "", route.message]
    remark = "" if route.shortest else "more steps may find a shorter one"
    return [
        route.state,
        route.days,
        route.activities,
        f"{route.chance * 100:.3g}%".rjust(6),
        remark,
    ]


def _wording(step: Step) -> str:
    if step.kind in ("gift", "chat") and step.result != SUCCESS:
        return f"{step.label} ({step.result})"
    if step.chance < 1 or step.result == BACKFIRE:
        turn = "backfires" if step.result == BACKFIRE else "succeeds"
        return f"{step.label} ({turn}: {step.chance * 100:.3g}%)"
    return step.label
