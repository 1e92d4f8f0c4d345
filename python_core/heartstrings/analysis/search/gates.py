"""Plans for doing one thing with two people: all that it needs, and then its calls."""

import ast
from collections.abc import Iterator
from functools import partial

from heartstrings.analysis.search.conditions import MAX_DEPTH, ConditionPlanner, Style
from heartstrings.analysis.search.game import Game, toward_arguments
from heartstrings.analysis.search.needs import Roles
from heartstrings.analysis.search.plans import (
    A_LITTLE,
    DONE,
    NO_WAY,
    Cause,
    Move,
    Plan,
    Scope,
    Trust,
    all_of,
    no_way,
    waiting,
)
from heartstrings.analysis.search.steps import Args, Call
from heartstrings.analysis.search.ways import CHAT_LINES, Way
from heartstrings.engine.compiled.activity import Activity, Given
from heartstrings.engine.compiled.limits import ONCE, why_limited
from heartstrings.engine.deeds.counts import limit_refusal
from heartstrings.engine.deeds.refusals import refusal
from heartstrings.engine.family.romance import why_no_courting
from heartstrings.model.character import Character
from heartstrings.model.clock import HOUR, NEVER
from heartstrings.rules.conditions.parser import clauses
from heartstrings.rules.names import EACH, PLAYER, STORYLET
from heartstrings.rules.phrases import Phrase
from heartstrings.systems.chat import messages
from heartstrings.systems.chat.companions import chat_rules
from heartstrings.systems.chat.message import categorise
from heartstrings.systems.secrets.rules import secrets_in
from heartstrings.systems.storylets.barks import Bark, BarkSystem
from heartstrings.systems.storylets.compiled import Storylet
from heartstrings.systems.storylets.plays import PlayLog
from heartstrings.systems.storylets.scenes import SCENES, SceneSystem
from heartstrings.systems.storylets.situations import Situation

LOCKED = no_way("it is locked")
"""The plan that a shallow search returns for something that needs more than waiting."""
_NUMBERINGS = ("{line} ({number})", "{number}. {line}", "{line} {line} ({number})")
_BARKS_A_DAY = 12
_GATE_STEPS = 0.3


class GatePlanner(ConditionPlanner):
    """Works back from a way to what it needs."""

    def __init__(self, game: Game, style: Style) -> None:
        super().__init__(game, style)
        self._log, self._scenes = self.engine.system(PlayLog), self.engine.system(SceneSystem)
        self._known: dict[object, tuple[Plan, Args]] = {}
        self._lines: dict[tuple[str, int], str] = {}
        self._is_deep = True
        self._open_gates: list[Way] = []

    def led_to(self, storylet: Storylet, who: Character, toward: Character) -> Plan:
        """How to have a `next` lead to a storylet."""
        raise NotImplementedError

    def start_afresh(self) -> None:
        super().start_afresh()
        self._known.clear()

    def attempt(
        self,
        way: Way,
        target: Character,
        actor: Character,
        trust: Trust = Trust.SURE,
        is_deep: bool = True,
        also: Plan = DONE,
    ) -> Plan:
        """How to do something, once `also` holds too. For a lone deed the target is the actor."""
        gate, given = self.gate(way, target, actor, is_deep)
        if (gate := all_of([gate, also])).cost:
            return gate._replace(cost=gate.cost + 1, is_instant=False, given=())
        if way.kind == "broken" or (way.storylet and way.storylet.rule.automatic):
            return waiting(self._days_of(way), cost=1)
        variants = way.variants if trust == Trust.MEASURED else way.variants[-1:]
        repeats = _BARKS_A_DAY if way.bark else 1
        moves = []
        for args in dict.fromkeys(tuple((dict(each) | dict(given)).items()) for each in variants):
            calls = tuple(self._calls(way, target, actor, args))
            moves.append(Move((way, target, actor, args), calls, trust, repeats))
        return Plan(1, tuple(moves))

    def gate(
        self, way: Way, target: Character, actor: Character, is_deep: bool = True
    ) -> tuple[Plan, Args]:
        """A way's unmet needs, and the args to use. A way that depends on itself is impossible."""
        key = (
            way.deed or way.bark or way,
            way.result if not way.id else None,
            target,
            actor,
            is_deep,
        )
        if key not in self._known:
            if len(self._open_gates) > MAX_DEPTH:
                return NO_WAY, ()
            self._known[key], outer, self._is_deep = (NO_WAY, ()), self._is_deep, is_deep
            given: dict[str, bool | float | str] = {}
            self._open_gates.append(way)
            self.game.work += _GATE_STEPS
            for _ in range(3):
                plan = self._gate(way, target, actor, given)
                if not plan.given:
                    break
                given |= plan.given
            self._open_gates.pop()
            self._known[key], self._is_deep = (plan, tuple(given.items())), outer
        return self._known[key]

    def may_do(self, way: Way) -> bool:
        """Whether the style allows it."""
        style, deed = self.style, way.deed
        if style.is_sure and deed and deed.chance:
            return False
        if style.only is None or way.kind in ("bark", "kept", "broken") or not deed:
            return True
        if way.storylet:
            return way.storylet.rule.automatic or STORYLET + way.id in style.only
        return deed.id in style.only or (way.kind == "gift" and not way.id)

    def _gate(
        self, way: Way, who: Character, actor: Character, args: dict[str, bool | float | str]
    ) -> Plan:
        engine, deed = self.engine, self._deed(way, who)
        usual = engine.rules.nothing_given
        given = Given({**usual.args, **args}, deed if way.kind == "gift" else None)
        scope = Scope(who, actor, {}, given)
        is_worlds = way.storylet and way.storylet.rule.is_alone and not way.storylet.is_for(who)
        if not (is_worlds or (who.present and actor.present)):
            # A death says the least about the rules, so any other dead end is reported first.
            dead = no_way(f"{(actor if who.present else who).id} is dead")
            return dead._replace(cost=10 * dead.cost)
        if way.bark:
            return self._bark(way.bark, scope)
        if way.kind in ("learned", "betrayed"):
            return self._telling(way, scope)
        if not deed:
            return NO_WAY
        if way.kind in ("kept", "broken"):
            return self._text(f"promised({way.id!r})", scope)
        if deed.romantic and who is not actor and (reason := self._no_romance(way, scope)):
            return no_way(reason)
        if way.storylet:
            return self._scene(way, way.storylet, scope)
        if deed.townsfolk_only and (who.player or actor.player):
            return NO_WAY
        present = DONE if deed.reaches_away and way.kind != "chat" else self._present(scope)
        return self._allowed(deed, scope, present)

    def _deed(self, way: Way, who: Character) -> Activity | None:
        if way.kind != "gift" or way.id:
            return way.deed
        if (only := self.style.only) is None:
            return self.ways.gift(way, who)
        gifts = (each for each in self.engine.rules.gifts.values() if each.id in only)
        taste = partial(self.engine.rules.giving.taste, who.tastes, who.traits)
        wanted = way.result and way.result.name
        return next((each for each in gifts if taste(each.item, each.item_tags) == wanted), None)

    def _no_romance(self, way: Way, scope: Scope) -> str:
        if way.storylet:
            return why_no_courting(self.engine, scope.who, scope.toward)
        pair = self.game.pair(scope.who, scope.toward)
        return why_no_courting(self.engine, scope.who, scope.toward) if pair.platonic else ""

    def _allowed(self, deed: Activity, scope: Scope, *before: Plan) -> Plan:
        """A deed's conditions and limits, and then whatever else refuses it."""
        needs = [*before, *(self._text(text, scope) for text in deed.requires if text)]
        if any(each is LOCKED for each in needs):
            return LOCKED
        _, pair, engine, roles = self.context(scope)
        if deed.limits and (reason := limit_refusal(engine, deed, pair, roles)):
            needs.append(self._limit(reason))
        if (plan := all_of(needs)).cost or not (deed.guards or deed.romantic):
            return plan
        return no_way(reason) if (reason := refusal(engine, deed, pair, roles)) else DONE

    def _text(self, text: str, scope: Scope, holds: bool = True) -> Plan:
        need = self.need(text, scope, holds)
        if self._is_deep:
            return self.condition(need, scope)
        return DONE if need.holds(*self.context(scope)) else LOCKED

    def _present(self, scope: Scope) -> Plan:
        is_away = scope.who.away or scope.toward.away
        return self._text("not (self.away or other.away)", scope) if is_away else DONE

    def _limit(self, reason: str) -> Plan:
        if reason == ONCE():
            return no_way("it has happened already, and happens only once")
        left, now = reason.args if isinstance(reason, Phrase) else {}, self.engine.clock.now
        minutes = int(left.get("minutes", 0)) or (int(left.get("hours", 1)) - 1) * HOUR
        days = int(left.get("days", 0)) + int(left.get("hours", 0)) // 24
        cost = 0.5 + A_LITTLE * days  # It falls each day, or a bot would give up halfway.
        return waiting(days, now + minutes if minutes else NEVER, cost).because(Cause("its limit"))

    def _scene(self, way: Way, storylet: Storylet, scope: Scope) -> Plan:
        who, toward = scope.who, scope.toward
        scene = self.engine.rows(SCENES).get(toward)
        if way.choice and way.deed and scene and (scene.storylet, scene.who) == (storylet.id, who):
            return self._allowed(way.deed, scope._replace(roles=scene.roles))
        opening, chain, roles = self._opening(storylet, scope)
        if not (way.choice and way.deed and opening.is_possible):
            return all_of([opening, chain])
        choice = self._allowed(way.deed, scope._replace(roles=roles))
        if not choice.is_possible and self._is_deep and storylet.opening.results["success"].effects:
            choice = DONE  # The opening may be what unlocks it.
        # A sequel opens at once, so what its choice needs has to come first.
        return all_of([opening, choice, chain._replace(is_instant=choice.cost > 0)])

    def _opening(self, storylet: Storylet, scope: Scope) -> tuple[Plan, Plan, Roles]:
        """What a storylet needs, the `next` that it needs, and who would be in it."""
        engine, log, (who, toward, *_) = self.engine, self._log, scope
        pair, is_alone = self.game.pair(who, toward), storylet.rule.is_alone
        play, chain, needs = log.play_of(storylet, who, toward), DONE, []
        if storylet.chained and not is_alone:
            reason = log.why_no_sequel(storylet, who, toward)
            if log.sequel_cast(storylet, who, toward) is None:
                chain = self.led_to(storylet, who, toward) if self._is_deep else LOCKED
        else:
            reason = (play and why_limited(engine, storylet.limits(engine, pair), play.uses)) or ""
        if reason and not (limit := self._limit(reason)).is_possible:
            return limit, DONE, {}
        if storylet.romantic and not is_alone and (barred := why_no_courting(engine, who, toward)):
            return no_way(barred), DONE, {}
        needs = [self._limit(reason)] if reason else []
        if not (storylet.reaches_away or (is_alone and not storylet.is_for(who))):
            needs.append(self._present(scope))
        own = [storylet.when]
        if storylet.waits:
            remaining = self._scenes.needs(storylet, pair)
            if len(remaining) < len(clauses(storylet.when)):
                own = list(map(ast.unparse, remaining))
        needs.append(self._text(" and ".join(f"({each}\n)" for each in own if each), scope))
        if not all(each.is_possible for each in (chain, *needs)):
            return all_of(needs), chain, {}
        cast, roles = self._cast(storylet, scope, log.sequel_cast(storylet, who, toward))
        if not (plan := all_of([*needs, cast])).cost and not (chain.cost or is_alone):
            guards = storylet.opening.guards
            if refused := next(filter(None, (g.refusal(engine, pair, roles) for g in guards)), ""):
                return no_way(refused), DONE, {}
        return plan, chain, roles

    def _cast(self, situation: Situation, scope: Scope, given: Roles | None) -> tuple[Plan, Roles]:
        """Someone for each role, chosen one role after another."""
        engine = self.engine
        if not situation.cast.names:
            return DONE, {}
        if (filled := situation.cast.fill(engine, self.context(scope)[1], given)) is not None:
            return DONE, filled
        if not self._is_deep:
            return LOCKED, {}
        roles: dict[str, Character] = {}
        plan = NO_WAY
        for role, text in situation.cast.conditions_so_far():
            taken = {scope.who, scope.toward, *roles.values()}
            people = [each for each in engine.countable() if not each.player and each not in taken]

            def with_role(who: Character, role: str = role) -> Scope:
                return scope._replace(roles={**roles, role: who})

            need = self.need(text, with_role(engine.nobody))
            picked, plan = self.pick(
                (situation, role, scope.who, scope.toward),
                people,
                lambda who, need=need: self.condition(need, with_role(who)),  # type: ignore[misc]
                lambda who, need=need: self.distance(need, self.context(with_role(who))),  # type: ignore[misc]
            )
            if not (picked and plan.is_possible):
                return plan.because(Cause(f"the role {role}")), {}
            roles[role] = picked
        return plan if plan.cost else no_way("nobody fits the part"), roles

    def _bark(self, bark: Bark, scope: Scope) -> Plan:
        engine, barks = self.engine, self.engine.system(BarkSystem)
        if bark.romantic and (reason := why_no_courting(engine, scope.who, scope.toward)):
            return no_way(reason)
        needs = [DONE if bark.reaches_away else self._present(scope), self._text(bark.when, scope)]
        if all(each.is_possible for each in needs):
            needs.append(self._cast(bark, scope, None)[0])
        pair = self.context(scope)[1]
        if (plan := all_of(needs)).cost:
            return plan
        if bark.is_limited and barks.is_limited(pair, bark):
            return waiting(int(bark.limits(engine, pair).cooldown_days))
        said = barks.candidates(pair, (bark.tags or [""])[0])
        lasting = [each for each in said if not each.is_limited]
        if bark in said or not lasting or not self._is_deep:
            return DONE
        silenced = all_of(self._text(each.when, scope, holds=False) for each in lasting)
        return (silenced if silenced.cost else NO_WAY).because(
            Cause(f"the bark {lasting[0].id}, which outranks it")
        )

    def _telling(self, way: Way, scope: Scope) -> Plan:
        """That the teller knows a secret, and that there is someone left to tell."""
        owner = scope.toward if way.kind == "learned" else scope.who
        listener = self._listener(way, scope.who, scope.toward)
        if owner.entry != secrets_in(self.engine.rules.tables)[way.id].about or not listener:
            return NO_WAY
        return self._text(f"self.knows({way.id!r})", self.scope(scope.toward, scope.who))

    def _listener(self, way: Way, who: Character, actor: Character) -> Character | None:
        anyone = [who] if way.kind == "learned" else self.engine.countable()
        unaware = (e for e in anyone if e is not actor and not self.game.knows(e.id, way.id))
        return next(unaware, None)

    def _days_of(self, way: Way) -> int:
        return self.engine.rules.tables.promises[way.id].days or 0 if way.kind == "broken" else 0

    def _calls(self, way: Way, who: Character, actor: Character, args: Args) -> Iterator[Call]:
        by, result = toward_arguments(actor), way.result.name if way.result else ""
        if way.kind == "activity":
            target = "" if who is actor else who.id
            yield Call(
                "perform", (way.id, *([target, *by] if target or by else [])), args, "", result
            )
        elif way.kind == "gift" and (gift := self._deed(way, who)):
            yield Call("give", (gift.item, who.id, *by), args)
        elif way.kind == "chat":
            yield Call("chat", (who.id, self._line(way.id, who, actor)), args)
        elif way.kind == "kept":
            yield Call("keep_promise", (way.id, who.id, *by), args)
        elif way.kind in ("learned", "betrayed") and (listener := self._listener(way, who, actor)):
            yield Call("tell", (way.id, listener.id, actor.id))
            if way.kind == "betrayed":
                yield Call("tell", (way.id, who.id, listener.id))
        elif way.bark:
            yield Call("bark", (who.id, *by), args, (way.bark.tags or [""])[0])
        elif way.storylet:
            scene = self.engine.rows(SCENES).get(actor)
            if not (way.choice and scene and (scene.storylet, scene.who) == (way.id, who)):
                yield Call("start_storylet", (way.id, who.id, *by), args)
            if way.choice:
                yield Call("choose", (way.choice, *by), args, "", result)

    def _line(self, category: str, who: Character, actor: Character) -> str:
        """A message of one category. Each after the first is numbered, so that it is no repeat."""
        table, chat = chat_rules(self.engine).table, self.game.pair(who, actor).chat
        said = chat.totals.get(category, 0) if chat else 0
        number = 1 + said % (table.progress.repeat_window + 1)
        if (category, number) not in self._lines:
            line = dict[str, str](CHAT_LINES.items())[category]
            for form in _NUMBERINGS if number > 1 else ("{line}",):  # A number can tip the reader.
                self._lines[category, number] = text = form.format(line=line, number=number)
                intent = messages.read_intent(self.engine, None, text, name=who.name)
                if categorise(text, "", intent, table, False).category == category:
                    break
        return self._lines[category, number]


def is_open_to(way: Way, target: Character, actor: Character) -> bool:
    """Whether two could ever be the ones in it, whatever they feel and wherever they are."""
    situation = way.storylet or way.bark
    if way.storylet and way.storylet.rule.is_alone:
        return target is actor
    if target is actor:
        return way.kind == "activity" and bool(way.deed and way.deed.target != "required")
    if situation:
        is_named = situation.toward & {EACH, actor.entry, actor.id}
        is_usual = not situation.toward and (actor.player or way.bark is not None)
        return situation.is_for(target) and not target.player and bool(is_named or is_usual)
    if way.kind == "chat":
        return actor.id == PLAYER and not target.player
    return not way.deed or way.deed.target != "none"
