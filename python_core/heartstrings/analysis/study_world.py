"""A new world, with the character whose feelings toward the player are being studied."""

from collections.abc import Sequence
from itertools import count

from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.dead import find_any_pair
from heartstrings.model.pair import Pair
from heartstrings.rules import Rules, load_rules
from heartstrings.rules.documents import Document, table_at
from heartstrings.rules.layers import read_file, read_layers
from heartstrings.rules.merging import merge
from heartstrings.rules.names import PLAYER
from heartstrings.rules.own_entries import PRESET_PREFIX
from heartstrings.systems.storylets.compiled import Storylet, storylets_of
from heartstrings.world import World

NEWCOMER = "newcomer"
_WITH_STORIES = "village", "generations"


class StudyWorld(World):
    """A new game, to be read and not played.

    Attributes:
        who: A member of the cast, or else a newcomer with no traits but those given.
    """

    def __init__(self, rules: Rules, who: str | None = None, traits: Sequence[str] = ()) -> None:
        super().__init__(rules, 0)
        if not who:
            names = (NEWCOMER + "_" * n for n in count())
            who = next(name for name in names if name not in rules.names.of("character"))
            self.add_character(who)
        self.who = who
        self.state(who)  # Refuses an unknown id, and the player's own.
        for trait in traits:
            self.set_trait(who, trait)

    @property
    def engine(self) -> Engine:
        """The engine behind the calls."""
        return self._engine

    @property
    def pair(self) -> Pair:
        """What `who` feels toward the player."""
        return find_any_pair(self._engine, self.who, PLAYER)

    def own_storylets(self) -> list[Storylet]:
        """The storylets that the game has added or changed."""
        ranked = storylets_of(self._engine.rules).ranked
        return [each for each in ranked if is_own(self.rules, "storylets", each.id)]


def npcs_of(rules: Rules) -> list[str]:
    """The ids of the cast, without the players."""
    return [id for id, each in rules.characters.items() if not (each.player or id == PLAYER)]


def is_a_preset(rules: Rules) -> bool:
    """Whether these are village or generations themselves, and no game that extends one."""
    return any(rules.document == merge(read_layers(each, read_file)) for each in _WITH_STORIES)


def keeps_a_presets_rules(rules: Rules) -> bool:
    """Whether rules keep a preset's values, states, activities, bonds and settings unchanged."""
    return any(
        all(
            table_at(rules.document, table).get(id) == entry
            for table in ("dimensions", "states", "activities", "bonds", "settings")
            for id, entry in load_rules(name).document[table].items()
        )
        for name in _WITH_STORIES
    )


def is_own(rules: Rules, table: str, id: str) -> bool:
    """Whether an entry is the game's, and not a preset's as the preset has it."""
    if id.startswith(PRESET_PREFIX):
        return False
    entry = _entry(rules, table, id)
    return not entry.get("filler") or all(
        _entry(load_rules(each), table, id) != entry for each in _WITH_STORIES
    )


def _entry(rules: Rules, table: str, id: str) -> Document:
    return table_at(rules.document, table, id)
