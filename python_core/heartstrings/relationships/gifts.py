"""How a gift is taken."""

from heartstrings.relationships.character import Character
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.thousandths import ONE, thousandths


def taste_for(graph: Graph, who: Character, item: str) -> str:
    """Their own taste comes first, then their traits', then everyone's; an item before its tags."""
    rules = graph.book.rules
    tables = [rules.characters[who.id].tastes] if who.id in rules.characters else []
    tables += [trait.tastes for name, trait in rules.traits.items() if name in who.traits]
    keys = (item, *rules.items[item].tags)
    found = (table[key] for table in (*tables, rules.gifts.tastes) for key in keys if key in table)
    return next(found, rules.gifts.default_taste)


def gift_scale(graph: Graph, who: Character) -> int:
    """What multiplies a gift's effects today, in thousandths."""
    return thousandths(graph.book.rules.gifts.birthday_scale) if graph.is_birthday(who) else ONE
