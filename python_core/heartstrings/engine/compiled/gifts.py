"""Each item as an activity. All share the results of the tastes, which are compiled once."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from heartstrings.engine.compiled.activity import SUCCESS, Activity
from heartstrings.engine.compiled.effect import EFFECTS, effects_in
from heartstrings.engine.compiled.limits import Limiter
from heartstrings.engine.events import GiftGiven
from heartstrings.model.pair import Cause
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.names import ANY_GIFT, GIFT
from heartstrings.rules.phrases import Phrase, Template, noun_of
from heartstrings.rules.tables.activities import Item, Result

if TYPE_CHECKING:
    from heartstrings.engine.compiled.rules import CompiledRules

GIFT_LABEL = Template("Gift: {item}", "tastes")
GIFT_WITH_TASTE = Template("Gift: {item} ({taste})", "tastes")
_PASSED_TAG = GIFT + ":"
"""The prefix of the counter for a tag that `give` has passed. Alone, it counts unlisted items."""


class Gifts:
    """Builds the activity for each item, and looks up tastes.

    Attributes:
        listed: The rules' items.
    """

    def __init__(self, rules: "CompiledRules") -> None:
        self._rules, tables = rules, rules.tables
        self._tastes = {id: noun_of("taste", id, rule.label) for id, rule in tables.tastes.items()}
        tastes = {
            id: (_with_defaults(rule, tables.gifts), self.label("", id))
            for id, rule in tables.tastes.items()
        }
        self._any = rules.activity(GIFT, self.label(""), tables.gifts, tastes)
        self._any.birthday_lifts_weekly_limit = tables.gifts.birthday_lifts_weekly_limit
        self.listed = {id: self._listed(id, item) for id, item in tables.items.items()}
        self.with_tags, self.taste = lru_cache(1024)(self._with_tags), lru_cache(256)(self._taste)
        if tables.gifts.default_taste:
            rules.deeds[GIFT] = self._any
        self._any.counted_as = names = [*rules.count_as(_PASSED_TAG, ANY_GIFT, *self._any.tags)]
        for tag in rules.names.of("item tag"):
            names += rules.count_as(_PASSED_TAG + tag, tag)

    def label(self, item: str, taste: str = "") -> Phrase:
        """What `explain` calls a gift, whether or not the rules list it."""
        name = self._rules.any_label("item", item)
        if taste in ("", SUCCESS):
            return GIFT_LABEL(item=name)
        return GIFT_WITH_TASTE(item=name, taste=self._tastes.get(taste) or noun_of("taste", taste))

    def _taste(
        self,
        own: tuple[tuple[str, str], ...],
        traits: tuple[str, ...],
        item: str,
        tags: tuple[str, ...],
    ) -> str:
        """Their own taste comes first, then their traits', then everyone's; an item before tags.

        With `items_first`, the item is looked for in all of those before any tag is.
        """
        rules = self._rules.tables
        tables = [{key: taste for key, taste in own if taste in rules.tastes}]
        tables += [trait.tastes for name, trait in rules.traits.items() if name in traits]
        tables.append(rules.gifts.tastes)
        for wanted in ([item], tags) if rules.gifts.items_first else ([item, *tags],):
            for table in tables:
                for key in wanted:
                    if key in table:
                        return table[key]
        return rules.gifts.default_taste

    def _with_tags(self, id: str, tags: tuple[str, ...]) -> Activity:
        """An item with these tags after its own, or one that the rules do not list."""
        gift = self.listed.get(id) or self._gift(id, (), (_PASSED_TAG,))
        more = tuple(tag for tag in tags if tag not in gift.item_tags)
        counters = (*gift.other_counters, *(_PASSED_TAG + tag for tag in more))
        return replace(gift, item_tags=gift.item_tags + more, other_counters=counters)

    def _gift(self, id: str, tags: Sequence[str], counters: tuple[str, ...]) -> Activity:
        deed, label = GIFT + id, self._rules.any_label("item", id)
        results = {
            taste: each.called(
                Cause("activity", deed, taste),
                GIFT_WITH_TASTE(item=label, taste=self._tastes[taste]),
            )
            for taste, each in self._any.results.items()
        }
        gift = replace(self._any, id=deed, label=GIFT_LABEL(item=label), results=results, item=id)
        gift.announce, gift.other_counters = partial(GiftGiven, id), counters
        gift.item_tags = tuple(dict.fromkeys(tags))
        gift.reaches_away = self._rules.asks_for_away(self._any.terms.requires)
        return gift

    def _listed(self, id: str, item: Item) -> Activity:
        rules, terms = self._rules, self._any.terms
        gift = self._gift(id, item.tags, (GIFT + id,))
        if effects_in(item).keys() & item.model_fields_set:
            own = rules.result(item, Cause("activity", gift.id, SUCCESS), gift.label, gift.tags)
            gift.results, gift.romantic = {SUCCESS: own}, rules.is_courting(item)
            gift.guards = tuple(each for each in own.effects if each.can_refuse)
        for result in gift.results.values():
            result.told = item.told or result.told
            rules.results.setdefault(result.cause, result)
        gift.romantic = gift.romantic if item.romantic is None else item.romantic
        if item.requires.strip():
            gift.requires = tuple(dict.fromkeys((terms.requires, item.requires)))
            parts = [parse(text) for text in gift.requires if text.strip()]
            gift.allowed = rules.part(ast.BoolOp(ast.And(), parts))
            gift.refusal = item.refusal or gift.refusal
            gift.reaches_away |= rules.asks_for_away(item.requires)
        if limiter := Limiter(rules.names, item):
            gift.limits = ((gift.id, limiter), *gift.limits)
        gift.counted_as = rules.count_as(
            gift.id, gift.id, id, ANY_GIFT, *gift.tags, *gift.item_tags
        )
        return gift


def _with_defaults(taste: Result, gifts: Result) -> Result:
    keys = (gifts.model_fields_set - taste.model_fields_set) & {*EFFECTS, "told"}
    return taste.model_copy(update={key: getattr(gifts, key) for key in keys})
