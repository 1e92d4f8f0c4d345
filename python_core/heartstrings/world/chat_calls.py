"""What the groups of calls for chat share."""

from collections.abc import Sequence

from heartstrings.engine.pairs.records import find_pair
from heartstrings.errors import HeartstringsError
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.systems.chat.companions import chat_rules
from heartstrings.systems.chat.company import MAX_LISTENERS
from heartstrings.world import arguments as check
from heartstrings.world.calls import Calls

MAX_MESSAGE = 20_000


class ChatCalls(Calls):
    """Finds a companion's side of a relationship."""

    def _companion(self, who: str, user: str) -> Pair:
        pair = find_pair(self._engine, who, user)
        if not chat_rules(self._engine).tiers:
            raise HeartstringsError(
                "these rules have no companions. Add [companion.tiers], or extend classic."
            )
        return pair

    def _listeners(self, pair: Pair, ids: Sequence[str] | None) -> list[Character]:
        """The listeners, less players, those who are away and the companion."""
        named = dict.fromkeys(map(self._engine.character, check.ids("listeners", ids)))
        if len(named) > MAX_LISTENERS:
            raise HeartstringsError(f"a talk may have {MAX_LISTENERS} listeners, not {len(named)}.")
        return [each for each in named if not (each is pair.who or each.player or each.away)]
