"""Who sees a deed, and how word of it travels along bonds."""

from itertools import islice

from heartstrings.engine.compiled.activity import SUCCESS, Activity
from heartstrings.engine.compiled.effect import VALUE, Change
from heartstrings.engine.deeds.action import Action
from heartstrings.engine.deeds.pipeline import new_deed
from heartstrings.engine.deeds.scaling import bounded
from heartstrings.engine.draws import shuffled
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import is_infant, why_no_courting
from heartstrings.engine.news.knowledge import learn
from heartstrings.engine.outcome import Outcome
from heartstrings.engine.pairs.appraisal import Appraisal
from heartstrings.engine.pairs.bonds import bonded
from heartstrings.engine.pairs.recompute import settle
from heartstrings.engine.pairs.records import fresh_pair, pair_of
from heartstrings.engine.pairs.values import changes_between
from heartstrings.engine.system import System
from heartstrings.engine.time import every_new_day
from heartstrings.engine.words import NOT_THEM
from heartstrings.model.character import Character, People
from heartstrings.model.happening import LIAR
from heartstrings.rules.names import EACH, JEALOUSY, heard_memory
from heartstrings.rules.phrases import Template
from heartstrings.systems.gossip.events import ActivityWitnessed, RumourHeard
from heartstrings.systems.gossip.judging import Judge
from heartstrings.systems.gossip.lies import expose, knows_better, lying_of, true_deeds
from heartstrings.systems.gossip.rumour import RUMOURS, Rumour

HEARD_ALREADY = Template("{name} has heard that already", "gossip")


class GossipSystem(System):
    """Carries word of deeds to third parties. Under rules with no gossip, rumours wait."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._rumours = self.open(RUMOURS)
        lying_of(engine.rules)
        engine.hooks.on_taken_back[RUMOURS.topic] = self._take_back
        if rules := engine.rules.tables.town.gossip:
            self._rules, self._judge = rules, Judge(engine, rules)
            engine.hooks.on_public.append(self._witness)
            if self._judge.traits_approve:
                engine.hooks.after_action.append(self._judge.judge_own_part)
            every_new_day(engine, self._spread)

    def can_change(self) -> list[Change]:
        rules = self.engine.rules
        gossip, jealousy = rules.tables.town.gossip, rules.tables.town.jealousy
        if not (gossip and any(deed.terms.notability for deed in rules.deeds.values())):
            return []
        amounts = [(gossip.dimension, 1), (gossip.dimension, -1)]
        memories = list(map(heard_memory, rules.activities))
        if jealousy:
            amounts += [*jealousy.effects.items(), *jealousy.rival_effects.items()]
            amounts += [(name, -amount) for name, amount in amounts]  # A lie may be taken back.
            memories.append(JEALOUSY)
        return [
            *(Change(VALUE, name, amount, adds=True, who=EACH) for name, amount in amounts),
            *(Change("remembers", memory, True, who=EACH) for memory in memories),
        ]

    def lie(
        self,
        activity: Activity,
        target: Character | None,
        accused: Character,
        listener: Character,
        liar: Character,
    ) -> Outcome:
        """Tells the listener of a deed that the accused is supposed to have done."""
        engine = self.engine
        if is_infant(engine, listener):
            return Outcome(False, NOT_THEM())
        if activity.romantic and target and (reason := why_no_courting(engine, target, accused)):
            return Outcome(False, reason)
        if real := true_deeds(engine, accused, activity.id, target):
            happening, known = real[-1], real[-1].source_for(listener)
        else:
            key = "activity", activity.id, SUCCESS, accused, target, ((LIAR, liar),)
            earlier = engine.news.noticed.get(engine.clock.day, {}).get(key)
            known = earlier.source_for(listener) if earlier else ""
            story = earlier or new_deed(engine, activity, SUCCESS, accused, target, key[5])
            happening = engine.news.add_noticed(story)
        if known:
            return Outcome(False, HEARD_ALREADY(name=listener.mention))
        shifts = activity.results[SUCCESS].shifts
        impact = (
            Appraisal(engine, fresh_pair(engine, target, accused), shifts).impact if target else 0
        )
        fresh = Rumour(
            happening,
            bounded(impact),
            happening.id,
            engine.clock.day_of(happening.time),
            False,
            0,
            activity.terms.notability,
        )
        rumour = self._rumours.get(fresh.day, fresh.deed) or fresh
        if not (told := self._tell(rumour, liar, listener)):
            return Outcome(result="exposed")
        if self._rules.steps:
            self._rumours.put(told)
        return Outcome(result="true" if real else "believed")

    def _take_back(self, ids: range) -> None:
        for rumour in self._rumours.where(lambda each: each.happening.id in ids):
            self._rumours.drop(rumour)

    def _witness(self, action: Action, chosen: list[Character] | None) -> None:
        """Has the witnesses react, and makes them and the participants tellers of the rumour."""
        engine, rules, deed = self.engine, self._rules, action.happening
        target, actor = deed.target, deed.actor
        witnesses = self._onlookers(action) if chosen is None else chosen
        witnesses = [each for each in witnesses if not is_infant(engine, each)]
        earlier = self._rumours.get(engine.clock.day, deed.key)
        happening = earlier.happening if earlier else deed
        if not action.pair.crowd or any(each.player for each in witnesses):
            happening = engine.news.add_noticed(happening)
        unprompted = engine.unprompted and not actor.player
        notability = action.activity.terms.notability if action.activity else 0
        impact = bounded(action.appraisal.impact)
        rumour = Rumour(happening, impact, deed.id, engine.clock.day, unprompted, 0, notability)
        tellers = []
        if happening is deed:
            tellers = [target] if target else [each for _, each in deed.others]
        audible = action.pair.with_player or ActivityWitnessed.type in engine.subscribed
        for witness in witnesses:
            is_new = learn(engine, happening, witness)
            if not witness.player:
                if audible:
                    event = ActivityWitnessed(witness.id, deed.subject, _id(target), actor.id)
                    engine.events.append(event)
                self._judge.judge(witness, rumour, None, again=not is_new)
                if is_new:
                    tellers.append(witness)
        if earlier:
            self._rumours.put(
                earlier._replace(latest=deed.id, tellers=(*earlier.tellers, *tellers))
            )
        elif rules.steps and notability >= rules.min_notability:
            self._rumours.put(rumour._replace(tellers=tuple(tellers)))

    def _onlookers(self, action: Action) -> list[Character]:
        """The people present. Where the game has said who can see the deed, that counts."""
        present = self._present(action)
        if not self.engine.sight:
            return present
        involved = action.happening.participants()
        sees = next((told for who, told in self.engine.sight.items() if who in involved), {})
        # In the world's order, so that the order of the game's nodes changes nothing.
        seeing = sorted((each for each in sees if sees[each]), key=lambda each: each.serial)
        return [each for each in present if each not in sees] + [
            each
            for each in seeing
            if each.present and (each.simulated or each.player) and not each.away
            if each not in involved
        ]

    def _present(self, action: Action) -> list[Character]:
        engine, rules = self.engine, self._rules
        location, involved = action.happening.location, action.happening.participants()
        place = engine.places.get(location)
        if place is None:
            return []
        most = rules.crowd_witnesses if engine.unprompted else rules.witnesses
        everyone = len(place.members) <= most
        present = place.members if everyone else shuffled(place.members, engine.town_random.random)
        witnesses = list(islice((each for each in present if each not in involved), most))
        # A player who is there never misses it, and nor does a lover if it is courting.
        sure = [
            player for player in engine.players if player.location == location and not player.away
        ]
        if not everyone and action.activity and action.activity.romantic:
            lovers = (one for each in involved for one in bonded(each, self._judge.jealous_bits))
            sure += [lover for lover in lovers if lover.place is place]
        for each in sure:
            if each not in involved and each not in witnesses:
                witnesses.append(each)
        return witnesses

    def _spread(self) -> None:
        """Each rumour travels one step."""
        for listed in self._rumours:
            if not (rumour := self._rumours.get(listed.day, listed.deed)):  # It has been exposed.
                continue
            happening, step, told = rumour.happening, rumour.step + 1, None
            if step <= self._rules.steps and happening.actor.present:
                told = self._retell(rumour._replace(step=step, tellers=()), rumour.tellers)
                settle(self.engine)
            if told and told.tellers and step < self._rules.steps:
                self._rumours.put(told)
            else:
                self._rumours.drop(rumour)
                if not self.engine.news.holds(happening):
                    happening.fade()

    def _retell(self, rumour: Rumour, tellers: People) -> Rumour | None:
        for teller in tellers:
            for listener in self._listeners(teller, rumour):
                if not (told := self._tell(rumour, teller, listener)):
                    return None
                rumour = told
        return rumour

    def _tell(self, rumour: Rumour, teller: Character, listener: Character) -> Rumour | None:
        """Passes a rumour on. Returns the updated rumour, or None if it is exposed as a lie."""
        engine, happening = self.engine, rumour.happening
        actor, target = happening.actor, happening.target
        liar = happening.liar if happening.others else None
        if liar and knows_better(engine, listener, happening):
            same = self._rumours.where(lambda e: e.deed == rumour.deed and e.day != rumour.day)
            expose(engine, [rumour, *same], listener)
            return None
        is_players = actor.player or (target and target.player) or (liar and liar.player)
        if is_players or RumourHeard.type in engine.subscribed:
            event = RumourHeard(listener.id, teller.id, happening.subject, _id(target), actor.id)
            engine.events.append(event)
        learn(engine, happening, listener, teller)
        before = pair_of(engine, listener, actor).base[: engine.rules.width] if liar else None
        if not listener.player:
            self._judge.judge(listener, rumour, teller, again=False)
        if before and not listener.player:
            moved = changes_between(engine, before, pair_of(engine, listener, actor).base)
            rumour = rumour._replace(believed=(*rumour.believed, (listener, tuple(moved.items()))))
        return rumour._replace(tellers=(*rumour.tellers, listener))

    def _listeners(self, teller: Character, rumour: Rumour) -> list[Character]:
        if not teller.takes_part or is_infant(self.engine, teller):
            return []
        engine, known = self.engine, rumour.happening.known_by or ()
        involved = rumour.happening.participants()
        friends = [
            friend
            for friend in bonded(teller, engine.rules.bonds.friendly)
            if friend not in known and friend not in involved and friend.takes_part
            if not is_infant(engine, friend)
        ]
        most = self._rules.crowd_tells if rumour.unprompted else self._rules.tells
        if len(friends) <= most:
            return friends
        return list(islice(shuffled(friends, engine.town_random.random), most))


def _id(character: Character | None) -> str:
    return character.id if character else ""
