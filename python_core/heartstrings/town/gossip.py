"""Who sees a deed, and how word of it travels along bonds."""

from itertools import islice

from heartstrings.relationships.character import Character
from heartstrings.relationships.graph import Deed
from heartstrings.rules.tables import town as tables
from heartstrings.rules.tables.fields import MAX_VALUE
from heartstrings.town.draws import shuffled
from heartstrings.town.events import ActivityWitnessed, RumourHeard
from heartstrings.town.judging import Judge
from heartstrings.town.news import Story, weight_of
from heartstrings.town.residents import Resident
from heartstrings.town.town import Rumour, Town


class Grapevine:
    """Carries the news of deeds to third parties, under the rules for gossip."""

    def __init__(self, town: Town, rules: tables.Gossip) -> None:
        self._town, self._graph, self._rules = town, town.graph, rules
        self._judge = Judge(town, rules)

    def witness(self, deed: Deed, story: Story, crowd: bool) -> None:
        """Those present react, and they and the target will pass it on."""
        town, graph = self._town, self._graph
        target, actor = deed.pair.who, deed.pair.toward
        witnesses = self._witnesses(deed, crowd)
        for witness in witnesses:
            if deed.pair.with_player or ActivityWitnessed.type in graph.subscribed:
                event = ActivityWitnessed(witness.id, deed.activity.id, target.id, actor.id)
                graph.events.append(event)
            self._judge.judge(witness.character, story, deed.impact, 0, "", deed)
        new = [
            id for id in (target.id, *(each.id for each in witnesses)) if id not in story.knowers
        ]
        story.knowers.update(new)
        if deed.activity.terms.notability >= self._rules.min_notability and self._rules.steps:
            rumour = Rumour(story, max(-MAX_VALUE, min(MAX_VALUE, deed.impact)), 0, [], crowd)
            town.rumours.setdefault((graph.clock.day, story.key), rumour).tellers += new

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
                looks_on = lover.place is place and lover.character not in (target, actor)
                if looks_on and lover not in witnesses:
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
                if audible:
                    graph.events.append(RumourHeard(listener.id, teller, activity, target, actor))
                self._judge.judge(listener, story, rumour.impact, rumour.step, teller, None)
                story.knowers.add(listener.id)
                rumour.tellers.append(listener.id)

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

    def _lovers_of(self, character: Character) -> list[Resident]:
        residents = self._town.residents
        known = character.felt_by if character.player else residents[character.id].ties
        return [
            residents[id]
            for id in sorted(known)
            if self._judge.loves(residents[id].character, character)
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
