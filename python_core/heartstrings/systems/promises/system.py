"""The open promises, and their deadlines."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from heartstrings.engine.compiled.activity import BACKFIRE, Activity
from heartstrings.engine.compiled.rules import CompiledRules, compiled_once
from heartstrings.engine.deeds import pipeline
from heartstrings.engine.deeds.action import Action
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import why_no_courting
from heartstrings.engine.pairs.records import pair_of
from heartstrings.engine.system import ResultsOnly
from heartstrings.model.character import Character
from heartstrings.model.clock import DAY, MAX_TIME
from heartstrings.model.fields import IdOf, PastTime
from heartstrings.model.pair import Pair
from heartstrings.model.tables import Deadline, StateTable
from heartstrings.rules.names import ANY_CHAT, BROKEN_PROMISE, KEPT_PROMISE, PROMISE
from heartstrings.rules.phrases import REASON, Template, label_of, plain
from heartstrings.rules.tables import stories as tables
from heartstrings.rules.tables.activities import Terms
from heartstrings.rules.topics import AWAY
from heartstrings.systems.promises.events import PromiseBroken, PromiseKept, PromiseMade

KEPT, BROKEN = "kept", "broken"
ALREADY = Template("That is promised already", "promises")
NOT_PROMISED = Template("No such promise is open", "promises")
_ENDINGS = {
    KEPT: (
        KEPT_PROMISE,
        0,
        Template("Kept a promise: {promise}", "promises"),
        Template("{actor} kept a promise to {target}", "promises"),
    ),
    BROKEN: (
        BROKEN_PROMISE,
        3,
        Template("Broke a promise: {promise}", "promises"),
        Template("{actor} broke a promise to {target}", "promises"),
    ),
}
"""Each ending's tag, its notability, what `explain` calls it, and how others tell it."""


class Promise(NamedTuple):
    """An open promise."""

    to: Character
    actor: Character
    promise: Annotated[str, IdOf("promise")]
    made: PastTime
    due: Deadline


PROMISES = StateTable(
    "promises",
    Promise,
    key=("to", "actor", "promise"),
    group_by=("to", "actor"),
    concerns="to",
    on_death="drop",
    on_forget=("to", "actor"),
    on_succeed="keep",
)


@dataclass(slots=True)
class PromiseView:
    """An open promise.

    Attributes:
        id: Its id in the rules.
        label: The name that players see.
        to: The one who was promised.
        actor: The one who promised.
        made: When.
        due: The time at which it breaks, or None if it has no deadline.
    """

    id: str
    label: str
    to: str
    actor: str
    made: int
    due: int | None


@compiled_once
def endings_of(rules: CompiledRules) -> dict[str, dict[str, Activity]]:
    """For each promise, the deeds of keeping it and of breaking it."""
    return {id: _compile(rules, id) for id in rules.tables.promises}


def _compile(rules: CompiledRules, id: str) -> dict[str, Activity]:
    rule, deeds = rules.tables.promises[id], {}
    name = label_of("promise", id, rule.label)
    for ending, (tag, notability, label, told) in _ENDINGS.items():
        result = getattr(rule, ending) or tables.Deed.model_construct()
        notability = notability if result.notability is None else result.notability
        terms = Terms.model_construct(tags=[tag, *result.tags], notability=notability)
        results = {ending: (result, plain(REASON, result.label) or label(promise=name))}
        deeds[ending] = deed = rules.activity(PROMISE + id, name, terms, results)
        deed.results[ending].told = result.told or told()
    both = {ending: deed.results[ending] for ending, deed in deeds.items()}
    rules.deeds[PROMISE + id] = Activity(
        PROMISE + id, name, PROMISE, terms, (), both, (), deed.limits
    )
    return deeds


class PromiseSystem(ResultsOnly):
    """Makes, keeps and breaks promises."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._rules, self._endings = engine.rules.tables.promises, endings_of(engine.rules)
        self._open = self.open(PROMISES)
        self._open.on_due = self._run_out
        if any(rule.kept_by for rule in self._rules.values()):
            engine.hooks.after_action.append(self._keep_by)
        if self._rules:
            engine.watch([AWAY], self._set_deadlines)

    def why_not(self, id: str, to: Character, actor: Character) -> str:
        """Why it cannot be promised now, or ""."""
        if self._open.get(to, actor, id):
            return ALREADY()
        kept = self._rules[id].kept
        is_courting = kept and self.engine.rules.is_courting(kept)
        return why_no_courting(self.engine, to, actor) if is_courting else ""

    def make(self, id: str, to: Character, actor: Character) -> str:
        """Opens a promise, or gives the reason why not."""
        if reason := self.why_not(id, to, actor):
            return reason
        self._open.put(Promise(to, actor, id, self.engine.clock.now, self._due(id, to, actor)))
        self.engine.emit(PromiseMade(id, to.id, actor.id), to.player or actor.player)
        return ""

    def keep(self, id: str, to: Character, actor: Character) -> str:
        """Keeps a promise, or gives the reason why not."""
        if not (promise := self._open.get(to, actor, id)):
            return NOT_PROMISED()
        self._open.drop(promise)
        self._end(KEPT, promise)
        return ""

    def keep_by_chat(self, pair: Pair) -> None:
        """Keeps the promises that any chat keeps, except today's, which this chat may have made."""
        clock = self.engine.clock
        for to, actor, id, made, _ in self._open.group(pair.who, pair.toward):
            if ANY_CHAT in self._rules[id].kept_by and clock.day_of(made) < clock.day:
                self.keep(id, to, actor)

    def would_keep(self, deed: Activity, pair: Pair) -> bool:
        """Whether a deed would keep an open promise."""
        rows = self._open.group(pair.who, pair.toward)
        return any(self._is_kept_by(row.promise, deed) for row in rows)

    def views(self, who: Character | None) -> list[PromiseView]:
        """The open promises, or only those made to or by `who`, the soonest due first."""
        label = self.engine.rules.label
        found = [
            PromiseView(
                id, label("promise", id), to.id, actor.id, made, due if due < MAX_TIME else None
            )
            for to, actor, id, made, due in self._open.where(lambda row: not who or who in row)
        ]
        return sorted(found, key=lambda each: each.due or MAX_TIME)

    def _due(self, id: str, to: Character, actor: Character) -> int:
        days, waits = self._rules[id].days, to.away or self.engine.excuses_absence(actor)
        return self.engine.clock.now + days * DAY if days and not waits else MAX_TIME

    def _run_out(self, promise: Promise) -> None:
        if self.engine.excuses_absence(promise.actor):  # It was made before real time began.
            self._open.put(promise._replace(due=MAX_TIME))
        else:
            self._end(BROKEN, promise)

    def _set_deadlines(self, who: Character | None) -> None:
        """Suspends a deadline while the recipient is away, and restarts it when they return."""
        for row in self._open.where(lambda row: row.to is who):
            self._open.put(row._replace(due=self._due(row.promise, row.to, row.actor)))

    def _end(self, ending: str, promise: Promise) -> None:
        engine, (to, actor, id, *_) = self.engine, promise
        event = PromiseKept if ending == KEPT else PromiseBroken
        engine.emit(event(id, to.id, actor.id), to.player or actor.player)
        deed, pair = self._endings[id][ending], pair_of(engine, to, actor)
        # Nobody can see a promise not being kept: they hear of it from the one who was let down.
        witnesses: list[Character] | None = None if ending == KEPT else []
        pipeline.apply_deed(engine, deed, deed.results[ending], pair, witnesses)

    def _is_kept_by(self, id: str, deed: Activity) -> bool:
        return any(key in self._rules[id].kept_by for key in (deed.id, *deed.tags))

    def _keep_by(self, action: Action) -> None:
        """A deed keeps the promises that were open before it, unless it backfires.

        A gift that offends keeps only those that name that item.
        """
        pair, deed, effects = action.pair, action.activity, action.result.effects
        if not (self._open and deed) or action.mirrored or action.result.name == BACKFIRE:
            return
        for _, _, id, *_ in self._open.group(pair.who, pair.toward):
            is_new = any(each.key == "promise" and each.value == id for each in effects)
            offends = deed.item and action.appraisal.impact < 0
            if is_new or (offends and deed.id not in self._rules[id].kept_by):
                continue
            if self._is_kept_by(id, deed):
                self.keep(id, pair.who, pair.toward)
