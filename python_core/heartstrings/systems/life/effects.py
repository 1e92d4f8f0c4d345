"""Effects for weddings, homes and children."""

from collections.abc import Iterable
from typing import Literal

from heartstrings.engine import population
from heartstrings.engine.compiled.activity import Result, Roles
from heartstrings.engine.compiled.effect import VALUE, Change, Effect, Stage, effect
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.deeds.action import Action, apply_effects
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.relatives import close_kin
from heartstrings.engine.family.romance import RELATED, TOO_YOUNG, are_kin, is_adult
from heartstrings.engine.pairs.bonds import bonded
from heartstrings.engine.pairs.records import pair_of
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.words import OTHER, SELF
from heartstrings.rules.names import ADOPTED, EACH
from heartstrings.rules.phrases import Phrase, Template
from heartstrings.rules.tables import activities as tables
from heartstrings.rules.tables.life import Guests
from heartstrings.systems.life.births import have_child
from heartstrings.systems.life.homes import move_house
from heartstrings.systems.life.pregnancy import PREGNANCIES, PregnancySystem, carrier_of

JOINS_FAMILY = Template("A child joins the family", "child")
EXPECTING_ALREADY = Template("{name} is expecting a child already", "pregnancy_days")
MOVE_IN = Template("They will share a home", "moves")
GUESTS_COME = Template("Family and friends will come", "guests")


@effect("child", Literal["", "born", "adopted"], "")
class HaveChild(Effect[str]):
    """Gives the two a child, who takes after them. With no target, the actor has one alone."""

    stage = Stage.OTHERS
    once = targetless = per_member = True

    def apply(self, action: Action) -> None:
        engine, pair = action.engine, action.pair
        has_room = len(engine.characters) < population.MAX_CHARACTERS
        # A preview only says that there would be one.
        if engine.undo is not None or not has_room or self.refusal(engine, pair, {}):
            return
        parents = tuple(dict.fromkeys((pair.toward, pair.who)))
        if self._takes_time:
            who = carrier_of(pair.who, pair.toward)
            engine.system(PregnancySystem).begin_for(who, tuple(p for p in parents if p is not who))
        else:
            have_child(engine, parents, self.value == ADOPTED)

    def refusal(self, engine: Engine, pair: Pair, roles: Roles) -> str:
        minors = (each for each in (pair.who, pair.toward) if not is_adult(engine, each))
        if minor := next(minors, None):
            return TOO_YOUNG(name=minor.mention)
        is_alone = pair.who is pair.toward
        if self.value != ADOPTED and not is_alone and are_kin(engine, pair.who, pair.toward):
            return RELATED(name=pair.who.mention, other=pair.toward.mention)
        who = carrier_of(pair.who, pair.toward)
        if self._takes_time and engine.rows(PREGNANCIES).get(who):
            return EXPECTING_ALREADY(name=who.mention)
        return ""

    def describe(self) -> Iterable[Phrase]:
        return [JOINS_FAMILY()]

    def can_change(self) -> Iterable[Change]:
        ends = (SELF, OTHER) if self._takes_time else ()
        return [Change("expecting", "", True, who=each) for each in ends]

    @property
    def _takes_time(self) -> bool:
        return self.value != ADOPTED and self.rules.tables.life.pregnancy_days > 0


@effect("moves", Literal["", "in", "out"], "")
class MoveHouse(Effect[str]):
    """Whether the two move in together, or one moves out. A player keeps their home."""

    stage = Stage.OTHERS
    once = True

    def apply(self, action: Action) -> None:
        engine, homes = action.engine, action.engine.homes
        if engine.undo is not None:
            return
        stays, goes = sorted(
            (action.pair.who, action.pair.toward),
            key=lambda each: (not each.home, not each.player, each.crowd, homes[each.home]),
        )
        if self.value == "in":
            young = [c for c in goes.children if c.present and not is_adult(engine, c)]
            for each in goes, *(child for child in young if child.home == goes.home):
                move_house(engine, each, stays.home)
        elif goes.home == stays.home and not goes.player:
            others = [each for each in population.public_places(engine) if each != stays.home]
            move_house(engine, goes, min(others, key=homes.__getitem__, default=goes.home))

    def describe(self) -> Iterable[Phrase]:
        return [MOVE_IN()] if self.value == "in" else []

    def can_change(self) -> Iterable[Change]:
        return ()


@effect("guests", Guests | None, None)
class InviteGuests(Effect[Guests]):
    """Invites family and friends, who get the roles `guest_1`, `guest_2` and so on."""

    stage = Stage.OTHERS
    once = True

    def __init__(self, value: Guests, rules: CompiledRules, result: Result) -> None:
        super().__init__(value, rules, result)
        rule = tables.Result.model_construct(effects=value.effects)
        self._for_guests = rules.result(rule, result.cause, result.label)

    def apply(self, action: Action) -> None:
        engine, hosts = action.engine, (action.pair.toward, action.pair.who)
        family = [each for host in hosts for each in close_kin(host)]
        friends = [each for host in hosts for each in bonded(host, self.rules.bonds.friendly)]
        invited = [each for each in dict.fromkeys(family + friends) if each not in hosts]
        guests = invited[: self.value.most]
        roles = tuple((f"guest_{number}", each) for number, each in enumerate(guests, 1))
        engine.assign(action.happening, "others", action.happening.others + roles)
        for guest in guests if self.value.effects else ():
            for host in hosts:
                pair = pair_of(engine, guest, host)
                apply_effects(Action(engine, pair, self._for_guests, action.happening))

    def describe(self) -> Iterable[Phrase]:
        return [GUESTS_COME()]

    def can_change(self) -> Iterable[Change]:
        return [Change(VALUE, id, n, adds=True, who=EACH) for id, n in self.value.effects.items()]
