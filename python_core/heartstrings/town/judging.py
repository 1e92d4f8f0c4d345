"""What a third party makes of a deed that they see or hear of."""

from heartstrings.relationships.adjusting import influence
from heartstrings.relationships.character import Character
from heartstrings.relationships.graph import Deed
from heartstrings.relationships.memory import remember
from heartstrings.relationships.reactions import react_to
from heartstrings.relationships.records import keep, pair_of
from heartstrings.relationships.relationship import Shifts
from heartstrings.relationships.standing import show_reaction
from heartstrings.relationships.thousandths import ONE, scaled, thousandths
from heartstrings.rules.names import JEALOUSY, heard_memory
from heartstrings.rules.tables import town as tables
from heartstrings.town.events import JealousyFelt
from heartstrings.town.news import Story
from heartstrings.town.town import Town


class Judge:
    """Moves onlookers' and listeners' feelings toward the one who did it."""

    def __init__(self, town: Town, rules: tables.Gossip) -> None:
        book = town.graph.book
        self._town, self._graph = town, town.graph
        self._dimension = book.dimension[rules.dimension]
        self._sympathy = thousandths(rules.sympathy)
        self._left = [thousandths(rules.fade**step) for step in range(rules.steps + 1)]
        self._strength = thousandths(rules.strength)
        jealousy = town.rules.jealousy
        self._lovers = town.kind[jealousy.bond] if jealousy else None
        self._betrayed = book.shifts(jealousy.effects) if jealousy else ()
        self._threatened = book.shifts(jealousy.rival_effects) if jealousy else ()
        self._jealous_face = jealousy.emotion if jealousy else ""

    def loves(self, who: Character, other: Character) -> bool:
        """Whether the other is their lover, by a bond or as a player's partner."""
        kind = self._lovers
        if kind is None:
            return False
        if self._town.residents[who.id].ties.get(other.id, 0) & kind.out:
            return True
        pair = who.feels.get(other.id) if other.player else None
        return bool(pair and kind.spoken_for and kind.spoken_for(pair.values, pair, self._graph))

    def judge(
        self, who: Character, story: Story, impact: int, step: int, teller: str, seen: Deed | None
    ) -> None:
        """Someone has seen the deed, or after `step` days has heard of it from the teller."""
        graph = self._graph
        _, name, result, actor_id, target_id = story.key
        actor, target = graph.characters[actor_id], graph.characters[target_id]
        activity = graph.book.deeds.get(name)
        jealousy = (
            self._jealousy(who, actor, target, step) if activity and activity.romantic else ()
        )
        shifts = jealousy or self._verdict(who, target, impact, step, who.id in story.knowers)
        if not shifts and not actor.player:
            return
        pair = keep(graph, pair_of(graph, who, actor))
        old_state = pair.state
        if pair.lasting and name in graph.book.activities:
            remember(graph, pair, heard_memory(name))
        if jealousy:
            remember(graph, pair, JEALOUSY)
            if self._jealous_face:
                show_reaction(graph, pair, self._jealous_face)
        cause = ("jealous" if jealousy else "heard" if teller else "saw", name, result, target_id)
        influence(graph, pair, (*cause, teller) if teller else cause, shifts)
        if seen and shifts and pair.with_player and not jealousy:
            react_to(graph, pair, seen, shifts, old_state)

    def _verdict(
        self, who: Character, target: Character, impact: int, step: int, again: bool
    ) -> Shifts:
        if not impact:
            return ()
        weight = self._care(who, target) * self._strength * self._left[step]
        amount = scaled(impact, weight, ONE**3)
        # Approval counts once a day, or insulting someone's enemy over and over would win them.
        if not amount or (again and amount > 0):
            return ()
        return ((self._dimension.index, amount * (self._dimension.sign or 1)),)

    def _care(self, who: Character, target: Character) -> int:
        """From −1000, for one who wishes the target ill, to 1000."""
        dimension = self._dimension
        value = pair_of(self._graph, who, target).values[dimension.index] - dimension.start
        reach = max(dimension.max - dimension.start, dimension.start - dimension.min)
        return min(ONE, scaled(value * (dimension.sign or 1), ONE, reach) + self._sympathy)

    def _jealousy(self, who: Character, actor: Character, target: Character, step: int) -> Shifts:
        if self.loves(who, actor):
            event, shifts = JealousyFelt(who.id, actor.id, target.id), self._betrayed
        elif self.loves(who, target):
            event, shifts = JealousyFelt(who.id, target.id, actor.id), self._threatened
        else:
            return ()
        self._graph.emit(event, actor.player or target.player)
        return tuple((index, scaled(amount, self._left[step])) for index, amount in shifts)
