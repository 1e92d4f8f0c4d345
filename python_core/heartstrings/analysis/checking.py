"""Finds the mistakes in a set of rules, and the parts of it that no game may ever see."""

from collections.abc import Callable
from concurrent.futures import Executor
from pathlib import Path

from heartstrings.analysis.findings import Files, Finding
from heartstrings.analysis.playtesting.session import Playtester
from heartstrings.analysis.review import Review
from heartstrings.analysis.study_world import StudyWorld
from heartstrings.errors import RulesError
from heartstrings.rules import Rules, load_rules
from heartstrings.rules.layers import Read, read_file
from heartstrings.rules.loader import RulesSource

_SEARCHED = ("storylet", "state", "activity")
_TRIES = 3


class Check:
    """A check in two phases: fast warnings as it is constructed, and then the slower `search`.

    Attributes:
        rules: None if they do not load.
        mistakes: Every error, or else every warning.
    """

    def __init__(self, source: RulesSource, read: Read | None = None) -> None:
        root = "" if isinstance(source, Rules) else str(source)
        root = root if "://" in root or not root else Path(root).as_posix()
        self.files = Files(root, read or read_file)
        self.rules: Rules | None = None
        try:
            world = StudyWorld(load_rules(source, self.files.read))
        except RulesError as error:
            self.mistakes = _in_order(list(map(self.files.error, error.problems)))
        else:
            self.rules = world.rules
            self.mistakes = _in_order(list(Review(world, self.files).findings()))

    def search(
        self, executor: Executor | None = None, progress: Callable[[int, int], None] | None = None
    ) -> list[Finding]:
        """A note for each state, locked activity and storylet that a short playtest misses."""
        if not self.rules:
            return []
        tester = Playtester(
            self.rules, runs=0, tries=_TRIES, kinds=_SEARCHED, findings=self.mistakes
        )
        for done, total in tester.run(executor):
            if progress:
                progress(done, total)
        notes = [
            self.files.finding(
                "note", f"{each.kind}-not-found", each.path, f"no bot reached it. {each.held_back}"
            )
            for each in tester.coverage()
            if each.was_sought and not (each.is_reached or each.proof)
        ]
        return _in_order(notes)


def check(source: RulesSource, read: Read | None = None, *, search: bool = True) -> list[Finding]:
    """Every error, or else every warning and note. Bad rules raise nothing.

    Args:
        source: A rules file's path, a preset's name, or loaded rules.
        read: Gives a file's bytes from its path, so that unsaved text can be checked.
        search: Whether to play toward each state, activity and storylet too, which takes longer.
    """
    checked = Check(source, read)
    return _in_order(checked.mistakes + (checked.search() if search else []))


def _in_order(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda each: (each.severity == "note", each.file, each.line))
