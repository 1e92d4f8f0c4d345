"""Plans for changing something by a deed: which deeds can, and with whom."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from heartstrings.analysis.proofs.sources import NEXT
from heartstrings.analysis.search.conditions import Style
from heartstrings.analysis.search.game import Game
from heartstrings.analysis.search.gates import LOCKED, GatePlanner, is_open_to
from heartstrings.analysis.search.needs import Want
from heartstrings.analysis.search.plans import (
    DONE,
    MILESTONE,
    Move,
    Plan,
    Trust,
    together,
)
from heartstrings.analysis.search.steps import Call
from heartstrings.analysis.search.ways import Way
from heartstrings.engine.compiled.effect import VALUE, Change
from heartstrings.model.character import Character
from heartstrings.rules.conditions.words import OTHER, SELF
from heartstrings.rules.names import ACTOR, EACH, NOBODY, TARGET
from heartstrings.systems.storylets.compiled import Storylet

MEETING_PLACE = "somewhere"
_SHALLOW_HOSTS = 4
_MESSAGES_A_DAY = 10
# What a locked deed needs counts for less than the goal, so that spending on it is progress.
_GATE_SHARE = 0.25

Entries = Iterable[tuple[Way, Change]]


class Option(NamedTuple):
    """A way that can make a change for two people, with each target and actor that it could have.

    Attributes:
        witness: One who has to see it.
    """

    way: Way
    change: Change
    ends: tuple[Character | None, Character | None]
    people: tuple[tuple[Character, Character], ...]
    witness: Character | None = None


class DeedPlanner(GatePlanner):
    """Works back from a change to the ways that make it."""

    def __init__(self, game: Game, style: Style) -> None:
        super().__init__(game, style)
        self._options: dict[object, list[Option]] = {}
        self._cast_size = 0
        self._is_unlocking = False

    def led_to(self, storylet: Storylet, who: Character, toward: Character) -> Plan:
        entries = self.ways.by_change.get((NEXT, storylet.id), [])
        options = [
            option
            for way, change in entries
            if way.storylet is not storylet
            for option in self.options(
                (way, storylet), [(way, change)], self._leader(way, who), toward
            )
        ]
        return self.milestone(options)

    def changing(
        self, word: str, subject: str, want: Want, who: Character | None, toward: Character | None
    ) -> list[Option]:
        """The ways that change something of these people's, or with none of the world's."""
        index = self.ways
        entries = (
            index.counted(subject) if word == "times" else index.by_change.get((word, subject), [])
        )
        found = self.options((word, subject), entries, who, toward)
        return [each for each in found if want.is_helped_by(each.change.to, each.change.adds)]

    def options(
        self, key: object, entries: Entries, who: Character | None, toward: Character | None
    ) -> list[Option]:
        """The entries as options, each with the people who could make the change for this pair."""
        if self._cast_size != (size := self.engine.serials):
            self._cast_size, self._options = size, {}
        if (key, who, toward) not in self._options:
            found = (
                Option(way, change, (who, toward), tuple(self._people(way, change, who, toward)))
                for way, change in entries
                if self.may_do(way)
            )
            self._options[key, who, toward] = [each for each in found if each.people]
        return self._options[key, who, toward]

    def witnessed(
        self, key: object, entries: Entries, who: Character, actor: Character
    ) -> list[Option]:
        """Notable deeds of the actor's, to be done before someone's eyes."""
        notable = [
            (way, change._replace(who=EACH, toward=ACTOR))
            for way, change in entries
            if way.is_notable
        ]
        return [each._replace(witness=who) for each in self.options(key, notable, who, actor)]

    def milestone(self, options: Sequence[Option], gap: float = 1) -> Plan:
        """The plan for the cheapest option, repeated until it closes the gap."""
        plans = []
        for each in options:
            size = abs(int(each.change.to or 1)) if each.change.adds else gap
            plan = self._best(each, Trust.SURE, is_deep=True)
            times = max(1, gap / max(size, 1e-9))
            plans.append((each.way, plan._replace(cost=plan.cost + MILESTONE * times)))
        return self.cheapest(plans)

    def gradually(self, options: Sequence[Option], gap: float, step: float) -> Plan:
        """A plan with every open option. It works toward locked ones if none is open."""
        awaited = {each.storylet for each in self._open_gates if each.choice}
        options = [each for each in options if not _would_use_up(each, awaited)]
        if not (self.is_thorough or self.style.is_eager):
            options = [each for each in options if not _is_filler(each)] or options
        plans = [(each, self._best(each, Trust.MEASURED, is_deep=False)) for each in options]
        usable = [(each, plan) for each, plan in plans if plan.is_possible]
        if self.style.thrift and usable:
            enough = min(gap, self.style.thrift * max(_size(each) for each, _ in usable))
            usable = [(each, plan) for each, plan in usable if _size(each) >= enough]
        found = together([plan for _, plan in usable])._replace(cost=gap / step, why=())
        is_looking = (self.is_thorough or self.style.is_eager) and not self._is_unlocking
        if usable and not is_looking:
            return found
        locked = [each for each, plan in plans if plan.why == LOCKED.why]
        if usable and not self.is_thorough:
            most = min(gap, max(_size(each) for each, _ in usable))
            locked = [each for each in locked if _size(each) > most]
        own = [each for each in locked if not _is_filler(each)]
        outer, self._is_unlocking = self._is_unlocking, True
        best = self.cheapest([(each.way, self._worth(each, gap)) for each in own])
        if not (best.is_possible or usable):
            best = self.cheapest([(each.way, self._worth(each, gap)) for each in locked])
        self._is_unlocking = outer
        if not usable:
            return (
                best._replace(cost=found.cost + best.cost * _GATE_SHARE)
                if best.is_possible
                else best
            )
        is_worth_it = best.is_possible and (self.is_thorough or best.cost < MILESTONE)
        return together([found, best])._replace(cost=found.cost, why=()) if is_worth_it else found

    def anything(self, ways: Sequence[Way], who: Character, toward: Character, gap: float) -> Plan:
        """A plan for a word that no way declares: try each, and take what helps or is harmless."""
        entries = ((way, Change("", "", None)) for way in ways)
        plan = self.gradually(self.options(tuple(ways), entries, who, toward), gap, 1)
        repeats = _MESSAGES_A_DAY if all(each.kind == "chat" for each in ways) else 1
        hopes = (each._replace(trust=Trust.HOPEFUL, repeats=repeats) for each in plan.moves)
        return plan._replace(moves=(*plan.moves, *hopes))

    def _worth(self, option: Option, gap: float) -> Plan:
        """What it takes to unlock a way, and to close the gap by it."""
        plan = self._best(option, Trust.MEASURED, is_deep=True)
        return plan._replace(cost=plan.cost + gap / _size(option) / 100)

    def _best(self, option: Option, trust: Trust, is_deep: bool) -> Plan:
        def plan(people: tuple[Character, Character]) -> Plan:
            return self._with(option, *people, trust, is_deep)

        if is_deep or len(option.people) == 1:
            key = option.way, option.ends
            return self.pick(key, option.people, plan, lambda two: self._nearness(option, *two))[1]
        plans = [plan(each) for each in option.people[:_SHALLOW_HOSTS]]
        return min(plans, key=lambda each: (not each.moves, each.cost))

    def _nearness(self, option: Option, target: Character, actor: Character) -> float:
        way, scope = option.way, self.scope(target, actor)
        situation = way.storylet or way.bark
        texts = [situation.when] if situation else way.deed.requires if way.deed else ()
        return sum(self.distance(self.need(text, scope), self.context(scope)) for text in texts)

    def _with(
        self, option: Option, target: Character, actor: Character, trust: Trust, is_deep: bool
    ) -> Plan:
        way, change, witness = option.way, option.change, option.witness
        also = self._when(option, target, actor, is_deep) if change.when else DONE
        plan = self.attempt(way, target, actor, trust, is_deep, also)
        if plan.cost != 1 or not plan.moves:
            return plan
        moves = plan.moves
        if witness:
            gathering = tuple(self._gathering(witness, target, actor))
            hope = Trust.SURE if trust == Trust.SURE else Trust.HOPEFUL
            moves = tuple(Move((m.key, witness), (*gathering, *m.calls), hope) for m in moves)
        elif (
            change.word == VALUE and way.kind == "activity" and not (target.player or actor.player)
        ):
            moves = (*self._in_a_group(way, moves[0], target, actor), *moves)
        return plan._replace(moves=moves)

    def _when(self, option: Option, target: Character, actor: Character, is_deep: bool) -> Plan:
        """The condition of an `also`, or that a promise is open."""
        way, change, (who, toward), *_ = option
        if not change.when or self._roles_of(way):
            return DONE
        engine, (*ends, text) = self.engine, change.when
        roles = {ACTOR: actor, TARGET: target, EACH: engine.nobody}
        for name, person in (change.who, who), (change.toward, toward):
            if person and name == EACH:
                roles[EACH] = person
        named = {**roles, SELF: target, OTHER: actor}
        first, second = (named.get(name) or engine.in_rules(name) or engine.nobody for name in ends)
        if engine.nobody in (first, second):
            return DONE
        scope = self.scope(first, second, roles)
        need = self.need(text, scope)
        if is_deep:
            return self.condition(need, scope)
        return DONE if need.holds(*self.context(scope)) else LOCKED

    def _in_a_group(self, way: Way, alone: Move, *two: Character) -> Iterator[Move]:
        """Two NPCs may come closer by doing something together with a player."""
        if self.engine.players and way.deed and not way.deed.romantic:
            ids, player = tuple(each.id for each in two), self.engine.players[0].id
            call = alone.calls[0]._replace(name="perform_group", args=(way.id, ids, player))
            yield Move((alone.key, ids), (call,), alone.trust)

    def _gathering(self, witness: Character, target: Character, actor: Character) -> Iterator[Call]:
        """A deed is seen where its target is, or with none where the actor is."""
        place = witness.location or target.location or MEETING_PLACE
        for each in dict.fromkeys((witness, target)):
            if each.location != place:
                yield Call("move", (each.id, place))

    def _leader(self, way: Way, who: Character) -> Character | None:
        """With whom a storylet has to be played, for its `next` to be someone's."""
        return who if way.storylet and way.storylet.is_for(who) else None

    def _people(
        self, way: Way, change: Change, who: Character | None, toward: Character | None
    ) -> Iterator[tuple[Character, Character]]:
        is_mutual = bool(way.deed and way.deed.mutual)
        if change.word == "bond":
            is_mutual = is_mutual or self.engine.rules.tables.bonds[change.subject].mutual
        is_own = (change.who, change.toward) == (SELF, OTHER)
        orders = [(who, toward), (toward, who)] if is_mutual and is_own else [(who, toward)]
        # What a player can do, no NPC is made to do to them: that would skip the NPC's feelings.
        orders = [ends for ends in orders if not (ends[0] and ends[0].player)] or orders
        for ends in dict.fromkeys(orders):
            parts: dict[str, Character] = {}
            others = []
            for name, person in zip((change.who, change.toward), ends, strict=True):
                part = {SELF: TARGET, OTHER: ACTOR}.get(name, name)
                if person and part in (TARGET, ACTOR):
                    parts[part] = person
                elif person and (part == EACH or part in self._roles_of(way)):
                    others.append(person)
                elif person and self.engine.in_rules(part) is not person:
                    break
            else:
                for actor in self._actors(way, parts):
                    for target in self._targets(way, parts, actor):
                        if is_open_to(way, target, actor) and not {target, actor} & {*others}:
                            yield target, actor

    def _roles_of(self, way: Way) -> tuple[str, ...]:
        return way.storylet.cast.names if way.storylet else ()

    def _actors(self, way: Way, parts: dict[str, Character]) -> list[Character]:
        engine, situation = self.engine, way.storylet or way.bark
        if way.storylet and way.storylet.rule.is_alone:
            if NOBODY in way.storylet.who:
                return engine.players[:1]
            people = [parts.get(ACTOR) or parts[TARGET]] if parts else engine.main_cast
            return [each for each in people if way.storylet.is_for(each)]
        if ACTOR in parts:
            return [parts[ACTOR]]
        if situation and situation.toward:
            return sorted(engine.main_cast, key=lambda each: not each.player)
        return engine.players[:1]

    def _targets(self, way: Way, parts: dict[str, Character], actor: Character) -> list[Character]:
        if way.storylet and way.storylet.rule.is_alone:
            return [actor]
        if TARGET in parts:
            return [parts[TARGET]] * (parts[TARGET] is not actor)
        return [actor, *(c for c in self.engine.main_cast if not c.player and c is not actor)]


def _is_filler(option: Option) -> bool:
    """The presets have many scenes, which are seldom the way to a value."""
    return bool(option.way.storylet and option.way.storylet.filler)


def _would_use_up(option: Option, awaited: set[Storylet | None]) -> bool:
    """Whether it plays a one-time storylet, of which another choice is being worked toward."""
    storylet = option.way.storylet
    return bool(storylet and storylet in awaited and storylet.limiter.fixed.once)


def _size(option: Option) -> float:
    return abs(int(option.change.to or 1))
