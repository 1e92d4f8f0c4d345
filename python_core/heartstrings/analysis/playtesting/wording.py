"""A playtest's findings in words, for the terminal, the page and JUnit alike."""

from statistics import median_low

from heartstrings.analysis.playtesting.results import Coverage, Playtest, Verdict

PLURALS = {
    "storylet": "Storylets",
    "choice": "Choices",
    "secret": "Secrets",
    "bark": "Barks",
    "state": "States",
    "activity": "Activities that can be locked",
}


def by_kind(playtest: Playtest) -> dict[str, list[Coverage]]:
    """The coverage under each heading that has any: the game's own first, the soonest first."""
    ordered = sorted(playtest.coverage, key=lambda each: (each.is_inherited, each.day or 0))
    groups = {title: [e for e in ordered if e.kind == kind] for kind, title in PLURALS.items()}
    return {title: group for title, group in groups.items() if group}


def effort(playtest: Playtest) -> str:
    """How much was played."""
    stopped = "" if playtest.is_complete else "Stopped early. "
    return (
        f"{stopped}Seed {playtest.seed}: {playtest.runs:,} playthroughs, with {playtest.steps:,}"
        f" steps over {playtest.days:,} days. {playtest.random_runs:,} were random, of"
        f" {playtest.random_days:,} days each."
    )


def status(verdict: Verdict) -> str:
    """A verdict as one word."""
    return {True: "passed", False: "FAILED", None: "unsettled"}[verdict.passed]


def how_often(entry: Coverage, playtest: Playtest) -> str:
    """In how many random playthroughs it came up, and on which day as a rule."""
    days, share = entry.random_days, f"{len(entry.random_days)} of {playtest.random_runs}"
    return f"{share}, around day {median_low(days)}" if days else share


def why_missed(entry: Coverage) -> str:
    """What held it back, after any proof."""
    return f"Proven: it {entry.proof} {entry.held_back}" if entry.proof else entry.held_back
