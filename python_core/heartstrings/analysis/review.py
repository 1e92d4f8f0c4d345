"""The warnings for rules that load: likely mistakes, and what is proven never to happen."""

from collections.abc import Iterator

from heartstrings.analysis.barks import unheard_barks
from heartstrings.analysis.findings import Files, Finding
from heartstrings.analysis.lint import lint
from heartstrings.analysis.lint.subject import Subject
from heartstrings.analysis.proofs.formulas import joined, negated
from heartstrings.analysis.proofs.logic import Logic
from heartstrings.analysis.proofs.reach import Reach
from heartstrings.analysis.proofs.reasons import beyond_reach, contradiction, either, minimal
from heartstrings.analysis.proofs.regions import can_hold
from heartstrings.analysis.proofs.sources import every_source
from heartstrings.analysis.storylets import StoryReview
from heartstrings.analysis.study_world import StudyWorld
from heartstrings.engine.compiled.activity import Activity
from heartstrings.rules.conditions.parser import clauses, parse
from heartstrings.rules.conditions.references import references
from heartstrings.rules.statements import Keys
from heartstrings.rules.tables.expectations import Expectation

PROVEN = (
    *("hidden-state", "unreachable-state", "locked-activity"),
    *("unplayable-storylet", "locked-choice", "unheard-bark"),
)
"""The codes of the warnings that follow from the rules alone."""


class Review:
    """Finds the warnings and notes for one set of rules."""

    def __init__(self, world: StudyWorld, files: Files) -> None:
        self._world, self._files = world, files
        self._rules, self._logic = world.engine.rules, Logic(world.rules)
        self._sources = sources = every_source(self._logic, world.engine)
        self._reach = self._with_romance = Reach(self._logic, self._rules, sources)
        if not world.rules.settings.romance:
            self._reach = Reach(self._logic, self._rules, sources, platonic=True)

    def findings(self) -> Iterator[Finding]:
        """Every finding, in no particular order."""
        ruled_out = list(self._ruled_out())
        yield from ruled_out
        subject = Subject(
            self._logic, self._rules, self._with_romance, self._sources, self._files.is_own
        )
        for severity, each in lint(subject, {tuple(each.path) for each in ruled_out}):
            yield self._files.finding(severity, *each)

    def _ruled_out(self) -> Iterator[Finding]:
        shut = []
        for state in self._logic.ranked:
            if not self._with_romance.allows(entry := self._logic.entry(state)):
                yield self._unreachable(state)
            elif not self._reach.allows(entry):
                shut.append(state)
        for table, deeds in (("activities", self._rules.activities), ("items", self._rules.gifts)):
            for name, deed in deeds.items():
                yield from self._locked((table, name, "requires"), deed)
        for each in StoryReview(self._logic, self._with_romance, self._world).findings():
            yield self._files.finding("warning", *each)
        for each in unheard_barks(self._logic, self._with_romance, self._world):
            yield self._files.finding("warning", *each)
        for id, expectation in self._world.rules.expect.items():
            yield from self._idle_expectation(id, expectation)
        if shut:
            message = f"with romance off, nobody reaches {', '.join(sorted(shut))}."
            yield self._files.finding("note", "romance-off", ("settings", "romance"), message)

    def _unreachable(self, state: str) -> Finding:
        path, logic = ("states", state), self._logic
        if not can_hold(logic.matches[state]):
            rule = logic.rules.states[state]
            message = f"is unreachable: {self._never(rule.when, rule.requires)}"
        elif not can_hold(logic.entry(state)):
            hiders = self._hiders(state)
            message = (
                f"is hidden: whenever it matches, {either(hiders)} is tried first and matches"
                " too. Raise its priority, or change a condition."
            )
            causes = [("states", each, "when") for each in hiders]
            return self._files.finding("warning", "hidden-state", path, message, *causes)
        else:
            message = f"is unreachable: {beyond_reach(self._with_romance, logic.entry(state))}"
        return self._files.finding("warning", "unreachable-state", path, message)

    def _hiders(self, state: str) -> list[str]:
        """A few earlier states that are enough to hide it."""
        matches, ranked = self._logic.matches, self._logic.ranked

        def hide_it(others: list[str]) -> bool:
            misses = (negated(matches[each]) for each in others)
            return not can_hold(joined(True, [matches[state], *misses]))

        return minimal(ranked[: ranked.index(state)], hide_it)

    def _locked(self, path: Keys, deed: Activity) -> Iterator[Finding]:
        formula = self._logic.condition(*deed.requires)
        if not self._with_romance.allows(formula):
            if can_hold(formula):
                why = beyond_reach(self._with_romance, formula)
            else:
                why = self._never(*deed.requires)
            message, cause = f"can never unlock: {why}", ("gifts", "requires")
            yield self._files.finding("warning", "locked-activity", path, message, cause)

    def _idle_expectation(self, id: str, expectation: Expectation) -> Iterator[Finding]:
        """Warns of an expectation that is false in any world. Being unreached may be its point."""
        key = "never" if expectation.never.strip() else "reachable"
        text, scenes = getattr(expectation, key), self._world.rules.storylets
        asked = (each.id for each in references(parse(text), ()) if each.word == "ready")
        if unseen := next((each for each in asked if scenes[each].automatic), ""):
            message = f"{unseen} is automatic, so is never left ready. Ask played({unseen!r})."
        elif not can_hold(self._logic.condition(text)):
            message = f"tests nothing: {self._never(text)}"
        else:
            return
        yield self._files.finding("warning", "idle-expectation", ("expect", id, key), message)

    def _never(self, *texts: str) -> str:
        parts = [each for text in texts for each in clauses(text)]
        return f"its condition can never hold. {contradiction(self._logic, parts)}"
