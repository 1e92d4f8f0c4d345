"""The facts about the world that a talk has brought up."""

from heartstrings.engine.engine import Engine
from heartstrings.model.pair import Pair
from heartstrings.rules.tables.companion import Lore
from heartstrings.systems.chat.companions import holds
from heartstrings.systems.chat.terms import has_any
from heartstrings.systems.chat.views import with_user


def lore_for(engine: Engine, pair: Pair, words: list[str], earlier: list[str]) -> list[str]:
    """The lore that applies. Entries that the message triggers come before the others."""
    entries = [
        each
        for each in engine.rules.tables.lore.values()
        if (not each.who or pair.who.entry in each.who)
        and _is_triggered(each, words + earlier)
        and holds(engine, pair, each.requires)
    ]
    entries.sort(key=lambda each: (not has_any(words, each.keys), -each.priority, not each.keys))
    return [with_user(each.text, pair) for each in entries]


def _is_triggered(entry: Lore, words: list[str]) -> bool:
    if entry.keys and not has_any(words, entry.keys):
        return False
    found = [has_any(words, [key]) for key in entry.also_keys]
    matches = {
        "any": any(found),
        "all": all(found),
        "none": not any(found),
        "not_all": not all(found),
    }
    return not found or matches[entry.also_match]
