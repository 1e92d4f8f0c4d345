"""How a gift is taken."""

from heartstrings.engine import pipeline
from heartstrings.engine.activity import GIFT, Activity, Result
from heartstrings.engine.engine import Engine
from heartstrings.engine.outcome import Outcome, Possibility
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.model.thousandths import ONE, thousandths


def give(engine: Engine, gift: Activity, pair: Pair) -> Outcome:
    """Gives it, unless the rules say no."""
    result = _result(engine, gift, pair)
    return pipeline.perform(engine, gift, pair, result, scale=gift_scale(engine, pair.who))


def preview_gift(engine: Engine, gift: Activity, pair: Pair) -> list[Possibility]:
    """What giving it would do. Empty if it may not be given."""
    result = _result(engine, gift, pair)
    return pipeline.preview(engine, gift, pair, result, gift_scale(engine, pair.who))


def taste_for(engine: Engine, who: Character, item: str) -> str:
    """Their own taste comes first, then their traits', then everyone's; an item before its tags."""
    rules = engine.rules.tables
    tables = [{key: taste for key, taste in who.tastes if taste in rules.tastes}]
    tables += [trait.tastes for name, trait in rules.traits.items() if name in who.traits]
    keys = (item, *rules.items[item].tags)
    found = (table[key] for table in (*tables, rules.gifts.tastes) for key in keys if key in table)
    return next(found, rules.gifts.default_taste)


def gift_scale(engine: Engine, who: Character) -> int:
    """What multiplies a gift's effects today, in thousandths."""
    return thousandths(engine.rules.tables.gifts.birthday_scale) if engine.is_birthday(who) else ONE


def _result(engine: Engine, gift: Activity, pair: Pair) -> Result:
    return gift.results[taste_for(engine, pair.who, gift.id.removeprefix(GIFT))]
