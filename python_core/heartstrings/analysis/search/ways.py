"""Everything that can be done in a game, by what it can change."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from heartstrings.analysis.game_values import game_values
from heartstrings.analysis.proofs.sources import NEXT, results_of
from heartstrings.analysis.search.needs import Needs
from heartstrings.analysis.search.steps import Args
from heartstrings.engine.compiled.activity import SUCCESS, Activity, Result
from heartstrings.engine.compiled.effect import VALUE, Change, rough_size
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.effects.flags import AddToValues
from heartstrings.engine.engine import Engine
from heartstrings.model.character import Character
from heartstrings.rules.conditions.words import OTHER, SELF
from heartstrings.rules.names import GIFT, PROMISE
from heartstrings.rules.tables.companion import Category
from heartstrings.systems.chat.companions import chat_rules
from heartstrings.systems.secrets import system as secrets
from heartstrings.systems.storylets.barks import Bark, barks_of
from heartstrings.systems.storylets.compiled import Storylet, storylets_of

CHAT_LINES: dict[Category, str] = {
    "grateful": "Thank you so much!",
    "joke": "Haha, that is so funny!",
    "positive": "What a wonderful day!",
    "flirt": "You're making me blush. I can't stop thinking about you.",
    "vulnerable": "I have never told anyone this, but I feel so lonely and scared.",
    "apology": "I'm sorry, I was wrong to say that.",
    "neutral": "I went to the market.",
    "negative": "I had a bad day at work.",
    "disagreement": "I disagree.",
    "complaint": "You lied to me and I can't trust you anymore.",
    "hostile": "I hate you, you are a worthless idiot!",
}
"""A message that the built-in reader puts in each category."""
Kind = Literal["activity", "gift", "chat", "scene", "bark", "kept", "broken", "learned", "betrayed"]
_ARG = re.compile(r"arg\(\W*(\w+)")


@dataclass(slots=True, eq=False)
class Way:
    """Something that can be done, with one way in which it turns out.

    Attributes:
        id: The activity's, item's, storylet's, bark's, promise's or secret's id, or a message's
            category. A gift with none is any plain item for which the target has the result's
            taste.
        variants: Args that change its result, beside the defaults.
    """

    kind: Kind
    id: str
    deed: Activity | None = None
    result: Result | None = None
    storylet: Storylet | None = None
    choice: str = ""
    bark: Bark | None = None
    variants: tuple[Args, ...] = ((),)

    @property
    def is_notable(self) -> bool:
        """Whether those who are there take note of it."""
        return bool(self.deed and self.deed.terms.notability and not self.deed.terms.private)


class Ways:
    """The index for one set of rules.

    Attributes:
        everyday: The activities, gifts and messages that a player can aim at anyone.
        undeclared: The ways with an effect that does not declare what it changes.
        largest: For each dimension, the most that one deed seems to move it.
    """

    def __init__(self, engine: Engine) -> None:
        self._rules = rules = engine.rules
        self.needs, self.values = Needs(rules), game_values(rules)
        self.by_change: dict[tuple[str, str], list[tuple[Way, Change]]] = defaultdict(list)
        self.undeclared: list[Way] = []
        self.largest = dict.fromkeys(rules.dimension, 1)
        self._plain_gifts = [each for each in rules.gifts.values() if SUCCESS not in each.results]
        self._plain_gifts.sort(key=lambda each: each.item in self._particular_items)
        self.gift_for = cache(self._gift_for)
        self.all = [*self._deeds(engine), *self._stories()]
        for way in self.all:
            self._add(way)
        everyday = ("activity", "gift", "chat")
        self.everyday = [
            e for e in self.all if e.kind in everyday and e.deed and e.deed.target != "none"
        ]

    @property
    def _particular_items(self) -> set[str]:
        kept_by = (key for each in self._rules.tables.promises.values() for key in each.kept_by)
        return {key.removeprefix(GIFT) for key in kept_by}

    def gift(self, way: Way, who: Character) -> Activity | None:
        """What to give someone for a way of giving; None if no item would be taken that way."""
        return way.deed if way.id else self.gift_for(who.tastes, who.traits).get(_name(way.result))

    def _gift_for(self, *person: tuple[str, ...]) -> dict[str, Activity]:
        found: dict[str, Activity] = {}
        for gift in sorted(self._plain_gifts, key=lambda each: len(each.requires + each.limits)):
            found.setdefault(self._rules.giving.taste(*person, gift.item, gift.item_tags), gift)
        return found

    def _deeds(self, engine: Engine) -> Iterator[Way]:
        rules, particular = self._rules, self._particular_items
        for id, activity in rules.activities.items():
            yield from (Way("activity", id, activity, each) for each in results_of(activity))
        for gift in self._plain_gifts[:1]:
            yield from (Way("gift", "", gift, each) for each in gift.results.values())
        for id, gift in rules.gifts.items():
            if SUCCESS in gift.results or id in particular:
                yield Way("gift", id, gift, gift.results.get(SUCCESS))
        if (chat := chat_rules(engine)).tiers:
            for category in CHAT_LINES:
                deed = chat.activities[category]
                yield Way("chat", category, deed, deed.results[SUCCESS])

    def _stories(self) -> Iterator[Way]:
        rules = self._rules
        for storylet in storylets_of(rules).ranked:
            id, opening = storylet.id, storylet.opening
            yield Way("scene", id, opening, opening.results[SUCCESS], storylet)
            for name, choice in storylet.choices.items():
                yield from (Way("scene", id, choice, r, storylet, name) for r in results_of(choice))
        yield from (Way("bark", each.id, bark=each) for each in barks_of(rules).ranked)
        for id, promise in rules.tables.promises.items():
            deed = rules.deeds[PROMISE + id]
            yield Way("broken", id, deed, deed.results["broken"])
            if not promise.kept_by:
                yield Way("kept", id, deed, deed.results["kept"])
        for (id, kind), result in secrets.results_of(rules).items():
            yield Way("learned" if kind == secrets.LEARNED else "betrayed", id, result=result)

    def counted(self, name: str) -> list[tuple[Way, Change]]:
        """The ways that `times` counts under a name, with gifts that are not indexed."""
        found, key = self.by_change["times", name], Change("times", name, 1, adds=True)
        if not found:
            gifts = [each for each in self._plain_gifts if name in each.counted_as][:3]
            found += [(Way("gift", each.item, each), key) for each in gifts]
        return found

    def _add(self, way: Way) -> None:
        changes = [*self._own_changes(way), *self._of_result(way, way.result)]
        if way.deed and way.kind != "kept":
            for id, promise in self._rules.tables.promises.items():
                is_meant = way.id and {way.deed.id, *way.deed.tags} & {*promise.kept_by}
                if is_meant and _name(way.result) != "backfire":
                    kept = self._of_result(way, self._rules.deeds[PROMISE + id].results["kept"])
                    kept.append(Change("promised", id, False))
                    changes += [
                        each._replace(when=(SELF, OTHER, f"promised({id!r})")) for each in kept
                    ]
        for change in dict.fromkeys(changes):
            self.by_change[change.word, change.subject].append((way, change))
            if change.word == VALUE and way.kind in ("activity", "gift", "chat"):
                size = max(self.largest[change.subject], abs(int(change.to or 0)))
                self.largest[change.subject] = size

    def _own_changes(self, way: Way) -> Iterator[Change]:
        """The changes that the pipeline records for a way, whatever its result."""
        deed, storylet = way.deed, way.storylet
        names = self._rules.names_of_counter[way.bark.counter] if way.bark else []
        if deed and (way.id or way.kind != "gift"):
            names = list(deed.counted_as)
        yield from (Change("times", name, 1, adds=True) for name in names)
        if way.kind in ("kept", "broken"):
            yield Change("promised", way.id, False)
        if deed:
            yield from (Change("habit", tag, True) for tag in deed.tags)
            yield from (Change("remembers", memory, True) for memory in deed.first_memories)
            yield from (Change("heard", key, True) for key in (deed.id, *deed.tags))
        if storylet and way.choice:
            yield Change("chose", f"{storylet.id}:{way.choice}", True)
            yield Change(NEXT, storylet.next_after(way.choice, _name(way.result)), True)
        elif storylet:
            yield Change("played", storylet.id, True)
            yield Change(NEXT, "" if storylet.choices else storylet.rule.next, True)

    def _of_result(self, way: Way, result: Result | None) -> list[Change]:
        """A result's changes, with formulas guessed, and what its feelings and bonds add."""
        rules, changes = self._rules, list[Change]()
        for effect in result.effects if result else ():
            if (declared := effect.can_change()) is None:
                self.undeclared.append(way)
            guesses = (
                [rough_size(e[2]) for e in effect.entries]
                if isinstance(effect, AddToValues)
                else []
            )
            for at, change in enumerate(declared or ()):
                if guesses and change.to is None:
                    change = change._replace(to=guesses[at])
                elif effect.key == "effects" and isinstance(
                    written := effect.value[change.subject], str
                ):
                    change = change._replace(to=int(change.to or 0) * abs(rough_size(written)))
                changes.append(change)
            if effect.has_formulas:
                way.variants = tuple(dict.fromkeys((*way.variants, *self._variants(effect.value))))
        for change in changes[:]:
            changes += _brought_by(rules, change)
        return changes

    def _variants(self, written: object) -> Iterator[Args]:
        for id in dict.fromkeys(_ARG.findall(repr(written))):
            if tried := sorted(self.values.compared.get(("arg", id), ()), key=_size):
                yield ((id, tried[-1]),)


def _brought_by(rules: CompiledRules, change: Change) -> Iterator[Change]:
    amounts, sign = {}, 1 if change.to else -1
    if change.word == "feeling":
        amounts = rules.tables.feelings[change.subject].effects
    elif change.word == "bond":
        rule = rules.tables.bonds[change.subject]
        amounts = rule.effects
        for id in rule.includes if change.to else ():
            yield change._replace(subject=id)
    for id, amount in amounts.items():
        yield change._replace(word=VALUE, subject=id, to=amount * sign, adds=True)


def _name(result: Result | None) -> str:
    return result.name if result else ""


def _size(value: object) -> float:
    return value if isinstance(value, int | float) else 0


def ways_of(engine: Engine) -> Ways:
    """The index of ways for a world's rules, built once."""
    shared = engine.rules.shared
    if __name__ not in shared:
        shared[__name__] = Ways(engine)
    found: Ways = shared[__name__]
    return found
