"""Scripted kinds of player. They know no activity by name, and choose by `preview`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random

from heartstrings.engine.draws import pick
from heartstrings.engine.outcome import Outcome, Possibility
from heartstrings.rules import Rules
from heartstrings.rules.names import PLAYER
from heartstrings.world import World

_NOVELTY = 10**10
_LONGEST_CHAIN = 50
_PLAIN_KEYS = {"label", "tags", "was"}


@dataclass(frozen=True, slots=True)
class PlayStyle:
    """How a kind of player behaves.

    Attributes:
        warmth: What a good change in an ordinary dimension is worth to them.
        romance: The same for a romantic one.
        turns_to_others: Whether they turn to others nearby when their favourite has had enough.
    """

    summary: str
    warmth: float
    romance: float
    turns_to_others: bool


PLAYERS = {
    "kind": PlayStyle("Does the kindest thing for a favourite, then for those nearby.", 1, 0, True),
    "rude": PlayStyle("Does the worst thing to a victim, then to those nearby.", -1, -0.5, True),
    "romantic": PlayStyle("Courts one person, and nobody else.", 0.5, 1, False),
    "random": PlayStyle("Visits anyone each day, and does anything that is allowed.", 0, 0, False),
}

Choice = tuple[str, bool]
"""An id, and whether it is an item's."""


def worth(rules: Rules, changes: Mapping[str, int], warmth: float, romance: float) -> float:
    """How good some changes are, with ordinary and romantic dimensions weighed apart."""
    dimensions = ((rules.dimensions[name], amount) for name, amount in changes.items())
    return sum(n * d.sign * (romance if d.romantic else warmth) for d, n in dimensions)


class Player:
    """One scripted player in one world.

    Attributes:
        favourite: Whom they seek out; "" in a world with nobody else.
    """

    def __init__(self, world: World, kind: str) -> None:
        self._world, self._style = world, PLAYERS[kind]
        self._is_random = not (self._style.warmth or self._style.romance)
        self._draw = Random(f"{world.seed()} player").random
        self._tried: set[tuple[str, Choice]] = set()
        self.favourite = self._pick_favourite()

    def take_turn(self, is_first_today: bool) -> Iterator[Outcome]:
        """Answers anyone who has come, goes to the favourite, and does one thing that appeals."""
        world = self._world
        if not self._is_here(self.favourite) or (self._is_random and is_first_today):
            self.favourite = self._pick_favourite()
        if self.favourite and world.is_alive(PLAYER) and (approach := world.approach()):
            yield from self._play_storylet(approach.storylet, approach.who)
        if not (self._is_here(self.favourite) and self._is_here(PLAYER)):
            return
        place = world.location(self.favourite)
        yield world.move(PLAYER, place)
        who, choice = self.favourite, self._choose(self.favourite, is_first_today)
        if choice is None and self._style.turns_to_others and place:
            who = pick(world.at_location(place), self._draw)
            choice = None if world.character(who).player else self._choose(who, False)
        if choice:
            self._tried.add((who, choice))
            yield (world.give if choice[1] else world.perform)(choice[0], who)
            tags = "", *world.rules.names.of("storylet tag")
            for id in (id for tag in tags for id in world.ready_storylets(who, tag=tag)):
                if not world.rules.storylets[id].approach:
                    yield from self._play_storylet(id, who)
                    break

    def _is_here(self, who: str) -> bool:
        return bool(who) and self._world.is_alive(who) and not self._world.character(who).away

    def _pick_favourite(self) -> str:
        world = self._world
        people = [
            p.id for p in map(world.character, world.characters()) if not (p.player or p.away)
        ]
        if self._style.romance > 0:
            people = [id for id in people if self._can_be_won(id)] or people
        return pick(people, self._draw) if people else ""

    def _can_be_won(self, who: str) -> bool:
        condition = "self.attracted_to_other and not self.kin"
        return self._world.character(who).romanceable and self._world.check(condition, who)

    def _play_storylet(self, id: str, who: str) -> Iterator[Outcome]:
        """Plays it and what it leads to, with the choices that suit them best."""
        world = self._world
        yield world.start_storylet(id, who)
        for _ in range(_LONGEST_CHAIN):
            if (scene := world.active_storylet()) is None:
                return
            if ways := {c.id: world.preview_choice(c.id) for c in scene.choices if c.ok}:
                best = max(ways, key=lambda choice: self._worth(ways[choice]))
                yield world.choose(pick(list(ways), self._draw) if self._is_random else best)
            else:
                yield world.leave_storylet()
        yield world.leave_storylet()

    def _worth(self, ways: list[Possibility]) -> float:
        rules, style = self._world.rules, self._style
        return sum(w.chance * worth(rules, w.changes, style.warmth, style.romance) for w in ways)

    def _choose(self, who: str, keeps_in_touch: bool) -> Choice | None:
        world = self._world
        options = {(id, False): world.preview(id, who) for id in world.available(who)}
        gifts = {(id, True): ways for id, ways in self._gift_previews(who) if ways}
        if self._is_random:
            # All gifts together are as likely as one activity, however many items there are.
            choices = [*options, *([pick(list(gifts), self._draw)] if gifts else [])]
            return pick(choices, self._draw) if choices else None
        scores = {each: self._score(who, each, ways) for each, ways in (options | gifts).items()}
        best = max(scores, key=scores.__getitem__, default=None)
        if best and (scores[best] > 0 or (scores[best] == 0 and keeps_in_touch)):
            return best
        return None

    def _gift_previews(self, who: str) -> Iterator[tuple[str, list[Possibility]]]:
        """Each gift's preview. Untried items that differ only in name share one, for speed."""
        world, previews = self._world, dict[object, list[Possibility]]()
        for id, rule in world.rules.items.items():
            is_plain = rule.model_fields_set <= _PLAIN_KEYS and (who, (id, True)) not in self._tried
            kind = (world.taste(id, who), *rule.tags) if is_plain else id
            if kind not in previews:
                previews[kind] = world.preview_gift(id, who)
            yield id, previews[kind]

    def _score(self, who: str, choice: Choice, ways: list[Possibility]) -> float:
        rules, style = self._world.rules, self._style
        score = self._worth(ways)
        if choice[1]:
            return score
        rule = rules.activities[choice[0]]
        written = rules.document["activities"][choice[0]].get("effects", {})
        effects = {
            name: ways[0].changes.get(name, 0) if isinstance(amount, str) else amount
            for name, amount in written.items()
        }
        meant = worth(rules, effects, style.warmth, style.romance)
        courts = rule.romantic or worth(rules, effects, 0, 1) > max(0, worth(rules, effects, 1, 0))
        if meant < 0 or (courts and style.romance <= 0):
            return min(score, -1)
        # What has just unlocked, such as a confession, may move the story and no value.
        is_new = rule.requires and (who, choice) not in self._tried
        return score + _NOVELTY if is_new and score >= 0 and style.warmth > 0 else score
