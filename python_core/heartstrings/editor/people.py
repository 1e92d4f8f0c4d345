"""What the editor calls a character of the rules."""

from collections.abc import Mapping
from typing import Any

from heartstrings.editor.tables import dig
from heartstrings.model.names import joined
from heartstrings.rules import Rules
from heartstrings.rules.names import PLAYER
from heartstrings.rules.texts import NAME_KEYS
from heartstrings.systems.cast.describing import pronouns_for


def name_in(entry: Mapping[str, Any]) -> str:
    """The name that an entry gives, whole or in parts, or "". The entry may have mistakes."""
    name, *parts = (text if isinstance(text := entry.get(key), str) else "" for key in NAME_KEYS)
    return name or joined(*parts)


def usual_pronouns(entry: object) -> str:
    """The pronouns of an entry that sets none."""
    return pronouns_for(dig(entry, ("gender",)))


def names_of(rules: Rules, players: bool = False) -> dict[str, str]:
    """Each NPC's name, or else their id; with `players`, each player's too."""
    return {
        id: name_in(vars(each)) or id
        for id, each in rules.characters.items()
        if players or not (each.player or id == PLAYER)
    }
