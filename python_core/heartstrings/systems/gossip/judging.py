"""What a third party makes of a deed that they see or hear of."""

from math import prod

from heartstrings.engine.deeds.action import Action
from heartstrings.engine.deeds.scaling import bounded
from heartstrings.engine.engine import Engine
from heartstrings.engine.news.kinds import KINDS, Kind
from heartstrings.engine.news.wording import as_object, as_you, deed
from heartstrings.engine.pairs.appraisal import Appraisal, reaction_to, show_reaction
from heartstrings.engine.pairs.bonds import has_bond, terms_of
from heartstrings.engine.pairs.ledger import shift
from heartstrings.engine.pairs.memory import remember
from heartstrings.engine.pairs.recompute import update_values
from heartstrings.engine.pairs.records import edit, is_worth_keeping, pair_of
from heartstrings.engine.pairs.values import value_between
from heartstrings.model.character import Character
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Cause, Pair, Shifts
from heartstrings.model.thousandths import ONE, scaled, thousandths
from heartstrings.rules.names import JEALOUSY, heard_memory
from heartstrings.rules.phrases import Phrase, Template
from heartstrings.rules.tables import town as tables
from heartstrings.rules.tables.fields import MAX_VALUE
from heartstrings.systems.gossip.events import JealousyFelt
from heartstrings.systems.gossip.rumour import Rumour

HEARSAY = {
    "saw": Template("Saw that {deed}", "gossip"),
    "heard": Template("Heard from {teller} that {deed}", "gossip"),
    "jealous": Template("Jealous that {deed}", "gossip"),
    "approves": Template("Approves that {deed}", "gossip"),
    "disapproves": Template("Disapproves that {deed}", "gossip"),
    "cleared": Template("It was not true that {deed}", "gossip"),
}
SAYS = Template("{teller} says that {deed}", "gossip")


def _reason(engine: Engine, pair: Pair, cause: Cause) -> Phrase:
    """Such as "Heard from Tom that you insulted Mira", or "Mira says that you insulted her"."""
    target, teller = cause.target, cause.teller or pair.who
    first_hand = cause.kind == "heard" and teller is target
    name = as_object(teller) if first_hand else target.mention if target else ""
    actor = as_you(pair.toward) if pair.toward.player else pair.toward.mention
    told = deed(engine, cause.subject, cause.detail, actor, name)
    return (SAYS if first_hand else HEARSAY[cause.kind])(deed=told, teller=teller.mention)


KINDS.update(dict.fromkeys(HEARSAY, Kind("activity", reason=_reason)))


class Judge:
    """Moves onlookers' and listeners' feelings toward the one who did it.

    Attributes:
        jealous_bits: Those of the bonds that make their holder jealous.
        traits_approve: Whether any trait has an `approves`.
    """

    def __init__(self, engine: Engine, rules: tables.Gossip) -> None:
        self._engine, compiled = engine, engine.rules
        self._dimension = compiled.dimension[rules.dimension]
        self._sign = self._dimension.sign or 1
        self._sympathy = thousandths(rules.sympathy)
        self._left = [thousandths(rules.fade**step) for step in range(rules.steps + 1)]
        self._strength = thousandths(rules.strength)
        self.traits_approve = any(trait.approves for trait in compiled.tables.traits.values())
        self._max_approval = rules.max_approval
        jealousy = compiled.tables.town.jealousy
        self._jealous_kinds = [kind for kind in compiled.bonds.all if kind.jealous]
        self.jealous_bits = sum(kind.both for kind in self._jealous_kinds)
        self._betrayed = compiled.shifts(jealousy.effects) if jealousy else ()
        self._threatened = compiled.shifts(jealousy.rival_effects) if jealousy else ()
        self._jealous_face = jealousy.emotion if jealousy else ""

    def judge(self, who: Character, rumour: Rumour, teller: Character | None, again: bool) -> None:
        """Applies a witness's or a listener's reaction. `again` is a repeat of the same day."""
        engine, happening = self._engine, rumour.happening
        actor, name = happening.actor, happening.subject
        jealousy = self._jealousy(who, rumour) if who.ties else ()
        shifts = jealousy or self._verdict(who, rumour, again)
        approval = self._approval(who, rumour, again) if self.traits_approve and who.traits else ()
        if not (shifts or approval or actor.player):
            return
        size = abs((shifts or approval or ((0, 0),))[0][1])
        if size and not (jealousy or is_worth_keeping(engine, who, actor, size)):
            return
        pair = pair_of(engine, who, actor)
        if not pair.crowd and name in engine.rules.activities:
            memory = heard_memory(name)
            if memory not in pair.memories:
                remember(engine, edit(engine, pair), memory, happening)
        if shifts and not jealousy:
            shifts = self._within_limit(edit(engine, pair), shifts)
        if shifts:
            kind = "jealous" if jealousy else "heard" if teller else "saw"
            cause = Cause(kind, name, happening.detail, happening.target, teller)
            shift(engine, edit(engine, pair), cause, shifts, hurts=True)
        if approval:
            shifts += self._approve(edit(engine, pair), happening, approval)
        if jealousy:
            remember(engine, pair, JEALOUSY, happening)
            if self._jealous_face:
                show_reaction(engine, pair, self._jealous_face)
        elif shifts and pair.with_player and not teller:
            old_state = pair.state
            update_values(engine, pair)
            appraisal = Appraisal(engine, pair, shifts)
            show_reaction(engine, pair, reaction_to(engine, pair, appraisal, old_state))

    def judge_own_part(self, action: Action) -> None:
        """A participant judges the deed too, but never approves of harm to themselves."""
        pair, deed, happening = action.pair, action.activity, action.happening
        is_notable = deed and deed.terms.notability
        if deed and is_notable and pair.who.traits and not (pair.who.player or action.mirrored):
            own = Rumour(happening, 0, happening.id, 0, False, 0, deed.terms.notability)
            is_spoilt = pair.uses[deed.counter][2] > 1 or action.appraisal.impact < 0
            if approval := self._approval(pair.who, own, again=is_spoilt):
                self._approve(pair, happening, approval)

    def _approve(self, pair: Pair, deed: Happening, approval: Shifts) -> Shifts:
        if approval := self._within_limit(pair, approval):
            kind = "approves" if approval[0][1] * self._sign > 0 else "disapproves"
            cause = Cause(kind, deed.subject, deed.detail, deed.target)
            shift(self._engine, pair, cause, approval, hurts=True)
        return approval

    def _verdict(self, who: Character, rumour: Rumour, again: bool) -> Shifts:
        if not (rumour.impact and rumour.happening.target):
            return ()
        weight = self._care(who, rumour.happening.target) * self._strength * self._left[rumour.step]
        return self._once_if_good(scaled(rumour.impact, weight, ONE**3), again)

    def _approval(self, who: Character, rumour: Rumour, again: bool) -> Shifts:
        """An onlooker's approval: their traits' points for the deed, times its notability."""
        happening, traits = rumour.happening, self._engine.rules.tables.traits
        points = sum(
            thousandths(traits[name].approves.get(key, 0))
            for name in who.traits
            if name in traits
            for key in {happening.subject, *happening.tags}
        )
        amount = scaled(points * rumour.notability, self._left[rumour.step], ONE**2)
        return self._once_if_good(bounded(amount), again)

    def _once_if_good(self, amount: int, again: bool) -> Shifts:
        # Approval counts once a day, or insulting someone's enemy over and over would win them.
        if not amount or (again and amount > 0):
            return ()
        return ((self._dimension.index, amount * self._sign),)

    def _care(self, who: Character, target: Character) -> int:
        """From −1000, for one who wishes the target ill, to 1000."""
        dimension = self._dimension
        value = value_between(self._engine, who, target, dimension) - dimension.start
        return min(ONE, scaled(value * self._sign, ONE, dimension.reach) + self._sympathy)

    def _within_limit(self, pair: Pair, shifts: Shifts) -> Shifts:
        """Caps what an onlooker's approval can add in total. Decay makes room again."""
        if self._max_approval is None:
            return shifts
        ((index, amount),) = shifts
        regard = (pair.base[index] - self._dimension.start) * self._sign
        so_far = pair.approval if regard < 0 else min(pair.approval, regard)
        approval = min(amount * self._sign, max(0, self._max_approval - so_far))
        pair.approval = max(so_far + approval, -self._dimension.reach)
        return ((index, approval * self._sign),) if approval else ()

    def _jealousy(self, who: Character, rumour: Rumour) -> Shifts:
        engine, actor, target = self._engine, rumour.happening.actor, rumour.happening.target
        if not (target and (who.ties.get(actor, 0) | who.ties.get(target, 0)) & self.jealous_bits):
            return ()
        activity = engine.rules.deeds.get(rumour.happening.subject)
        loves_actor = self._loves(who, actor, rumour)
        loves_target = self._loves(who, target, rumour)
        if not (activity and activity.romantic) or loves_actor == loves_target:
            return ()
        traits = engine.rules.tables.traits
        nature = prod((traits[name].jealousy for name in traits if name in who.traits), start=1.0)
        strength = round(self._left[rumour.step] * min(nature, MAX_VALUE))
        if not strength:
            return ()
        lover, rival = (actor, target) if loves_actor else (target, actor)
        engine.emit(JealousyFelt(who.id, lover.id, rival.id), actor.player or target.player)
        shifts = self._betrayed if loves_actor else self._threatened
        return tuple((index, scaled(amount, strength)) for index, amount in shifts)

    def _loves(self, who: Character, other: Character, rumour: Rumour) -> bool:
        """Whether the other is their lover, and was already when it happened."""
        return any(
            has_bond(who, kind, other)
            and terms_of(self._engine, (who, kind, other)).since <= rumour.latest
            for kind in self._jealous_kinds
        )
