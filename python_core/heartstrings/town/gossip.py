"""Witnesses, jealousy, and word that travels along bonds."""

from itertools import islice

from heartstrings.relationships.character import Character
from heartstrings.relationships.graph import Deed
from heartstrings.relationships.memory import remember
from heartstrings.relationships.performing import influence, react_to
from heartstrings.relationships.records import keep, pair_of
from heartstrings.relationships.relationship import Cause, Shifts
from heartstrings.relationships.standing import show_reaction
from heartstrings.relationships.thousandths import ONE, scaled, thousandths
from heartstrings.rules.names import JEALOUSY, heard_memory
from heartstrings.rules.tables import town as tables
from heartstrings.rules.tables.fields import MAX_VALUE
from heartstrings.town.draws import shuffled
from heartstrings.town.events import ActivityWitnessed, JealousyFelt, RumourHeard
from heartstrings.town.news import Story, weight_of
from heartstrings.town.residents import Resident
from heartstrings.town.town import Rumour, Town


class Grapevine:
    """Carries the news of deeds to third parties, under the rules for gossip."""

    def __init__(self, town: Town, rules: tables.Gossip) -> None:
        book = town.graph.book
        self._town, self._graph, self._rules = town, town.graph, rules
        self._dimension = book.dimension[rules.dimension]
        self._sympathy = thousandths(rules.sympathy)
        self._strengths = [
            thousandths(rules.strength * rules.fade**step) for step in range(rules.steps + 1)
        ]
        self._jealousy = jealousy = town.rules.jealousy
        self._lovers = town.kind[jealousy.bond] if jealousy else None
        self._betrayed = book.shifts(jealousy.effects) if jealousy else ()
        self._threatened = book.shifts(jealousy.rival_effects) if jealousy else ()

    def witness(self, deed: Deed, story: Story, crowd: bool) -> None:
        """Those present react, and they and the target will pass it on."""
        town, graph = self._town, self._graph
        target, actor = deed.pair.who, deed.pair.toward
        witnesses = self._witnesses(deed, crowd)
        for witness in witnesses:
            if deed.pair.with_player or ActivityWitnessed.type in graph.subscribed:
                event = ActivityWitnessed(witness.id, deed.activity.id, target.id, actor.id)
                graph.events.append(event)
            self._react(witness.character, story, deed.impact, 0, "", deed)
        new = [
            id for id in (target.id, *(each.id for each in witnesses)) if id not in story.knowers
        ]
        story.knowers.update(new)
        if deed.activity.terms.notability >= self._rules.min_notability and self._rules.steps:
            key = graph.clock.day, story.key
            rumour = town.rumours.setdefault(key, Rumour(story, 0, 0, [], crowd))
            rumour.impact = max(-MAX_VALUE, min(MAX_VALUE, rumour.impact + deed.impact))
            rumour.tellers += new

    def spread(self) -> None:
        """Each rumour travels one step."""
        rumours = self._town.rumours
        for key, rumour in list(rumours.items()):
            rumour.step += 1
            if rumour.step <= self._rules.steps:
                self._retell(rumour)
            if rumour.step >= self._rules.steps or not rumour.tellers:
                del rumours[key]

    def _witnesses(self, deed: Deed, crowd: bool) -> list[Resident]:
        town, target, actor = self._town, deed.pair.who, deed.pair.toward
        place = town.places.get(target.location or actor.location)
        if place is None:
            return []
        most = self._rules.crowd_witnesses if crowd else self._rules.witnesses
        everyone = len(place.members) <= most
        present = place.members if everyone else shuffled(place.members, town.random.random)
        others = (each for each in present if each.character not in (target, actor))
        witnesses = list(islice(others, most))
        if deed.activity.romantic and not everyone:  # A lover who is there never misses it.
            for lover in (*self._lovers_of(actor), *self._lovers_of(target)):
                if lover.place is place and lover.character not in (target, actor):  # noqa: SIM102
                    if lover not in witnesses:
                        witnesses.append(lover)
        return witnesses

    def _retell(self, rumour: Rumour) -> None:
        town, graph, story = self._town, self._graph, rumour.story
        _, activity, _, actor, target = story.key
        audible = (
            graph.characters[actor].player
            or graph.characters[target].player
            or RumourHeard.type in graph.subscribed
        )
        tellers, rumour.tellers = rumour.tellers, []
        for teller in tellers:
            for listener in self._listeners(town.residents[teller], rumour):
                story.knowers.add(listener.id)
                rumour.tellers.append(listener.id)
                if audible:
                    graph.events.append(RumourHeard(listener.id, teller, activity, target, actor))
                self._react(listener, story, rumour.impact, rumour.step, teller, None)

    def _listeners(self, teller: Resident, rumour: Rumour) -> list[Character]:
        town, characters, story = self._town, self._graph.characters, rumour.story
        if teller.character.player or not teller.character.simulated:
            return []
        friends = [
            friend
            for id, mask in sorted(teller.ties.items())
            if mask & town.friendly
            and id not in story.knowers
            and id != story.key[3]
            and (friend := characters[id]).simulated
            and not friend.player
        ]
        most = self._rules.crowd_tells if rumour.crowd else self._rules.tells
        if len(friends) <= most:
            return friends
        return list(islice(shuffled(friends, town.random.random), most))

    def _react(
        self, who: Character, story: Story, impact: int, step: int, teller: str, seen: Deed | None
    ) -> None:
        graph = self._graph
        _, name, result, actor_id, target_id = story.key
        actor, target = graph.characters[actor_id], graph.characters[target_id]
        activity = graph.book.deeds.get(name)
        shifts = (
            self._jealousy_of(who, actor, target, step) if activity and activity.romantic else ()
        )
        jealous = bool(shifts)
        if not jealous and impact:
            amount = scaled(impact * self._care(who, target), self._strengths[step], ONE * ONE)
            shifts = (
                ((self._dimension.index, amount * (self._dimension.sign or 1)),) if amount else ()
            )
        if not shifts and not actor.player:
            return
        pair = keep(graph, pair_of(graph, who, actor))
        old_state = pair.state
        if pair.lasting and name in graph.book.activities:
            remember(graph, pair, heard_memory(name))
        if jealous and self._jealousy:
            remember(graph, pair, JEALOUSY)
            if self._jealousy.emotion:
                show_reaction(graph, pair, self._jealousy.emotion)
        cause: Cause = (
            "jealous" if jealous else "heard" if teller else "saw",
            name,
            result,
            target_id,
        )
        influence(graph, pair, (*cause, teller) if teller else cause, shifts)
        if seen and shifts and pair.with_player and not jealous:
            react_to(graph, pair, seen, shifts, old_state)

    def _care(self, who: Character, target: Character) -> int:
        """From −1000, for one who wishes the target ill, to 1000."""
        dimension = self._dimension
        value = pair_of(self._graph, who, target).values[dimension.index] - dimension.start
        reach = max(dimension.max - dimension.start, dimension.start - dimension.min)
        return min(ONE, scaled(value * (dimension.sign or 1), ONE, reach) + self._sympathy)

    def _jealousy_of(
        self, who: Character, actor: Character, target: Character, step: int
    ) -> Shifts:
        for lover, rival, shifts in (
            (actor, target, self._betrayed),
            (target, actor, self._threatened),
        ):
            if self._loves(who, lover):
                event = JealousyFelt(who.id, lover.id, rival.id)
                self._graph.emit(event, actor.player or target.player)
                left = thousandths(self._rules.fade**step)
                return tuple((index, scaled(amount, left)) for index, amount in shifts)
        return ()

    def _loves(self, who: Character, other: Character) -> bool:
        kind = self._lovers
        if kind is None:
            return False
        if self._town.residents[who.id].ties.get(other.id, 0) & kind.out:
            return True
        pair = who.feels.get(other.id) if other.player else None
        return bool(pair and kind.spoken_for and kind.spoken_for(pair.values, pair, self._graph))

    def _lovers_of(self, character: Character) -> list[Resident]:
        residents = self._town.residents
        known = character.felt_by if character.player else residents[character.id].ties
        return [
            residents[id] for id in sorted(known) if self._loves(residents[id].character, character)
        ]


def story_of(town: Town, deed: Deed) -> Story:
    """The news of a deed. The same deed again on one day adds to the same story."""
    target, actor, clock = deed.pair.who, deed.pair.toward, town.graph.clock
    key = ("activity", deed.activity.id, deed.result.name, actor.id, target.id)
    rumour = town.rumours.get((clock.day, key))
    story = rumour.story if rumour else town.news.find(clock.day, key)
    if story is None:
        story = Story(key, clock.now, weight_of(deed.activity.terms.notability, actor, target))
        if story.weight > town.news.floor:
            town.news.add(story)
    return story
