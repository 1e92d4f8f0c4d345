"""A world to try the rules in, without running the game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple
from functools import partial
from typing import Any, cast

from heartstrings.bridge.event_sentences import event_sentence
from heartstrings.bridge.watching import watch
from heartstrings.editor.rehearsal import rehearse
from heartstrings.editor.sandbox_settings import settings_for
from heartstrings.engine.outcome import Outcome, Possibility
from heartstrings.errors import HeartstringsError
from heartstrings.rules import Rules
from heartstrings.rules.names import PLAYER
from heartstrings.world import World

Move = Sequence[Any]
"""A `World` method's name, its arguments and its keywords."""

NEWCOMER = "newcomer"
_SEED = 1
_MOVES = frozenset({"perform", "give", "chat", "advance_minutes", "set_value"})
_STORY_MOVES = frozenset({"set_flag", "remember", "move", "set_era"})
_SETTINGS = frozenset({"add_bond", "remove_bond", "set_trait"})
_SCENE_MOVES = frozenset({"start_storylet", "choose", "leave_storylet", "rehearse", "tell"})


class Sandbox:
    """Plays a list of moves. When the rules change, it plays the same moves under the new ones."""

    def __init__(self) -> None:
        self._world: World | None = None
        self._moves: list[Move] = []
        self._log: list[tuple[int, Any, str]] = []
        self._said = ""

    def progress(self) -> int:
        """The world's clock."""
        return self._world.time() if self._world else 0

    def play(self, rules: Rules, moves: list[Move], wanted: dict[str, Any]) -> dict[str, Any]:
        """The world after `moves`, as `watch` shows it, with its events and what can be done.

        Args:
            rules: The rules to play by.
            moves: Every move so far. Those already played are not played again.
            wanted: The arguments for `watch`.
        """
        world = self._world
        is_new = not world or world.rules is not rules or moves[: len(self._moves)] != self._moves
        if is_new or world is None:
            world = self._start(rules)
        self._log = []
        for move in moves[len(self._moves) :]:
            self._moves.append(move)
            self._said = self._make(world, move)
        report = watch(world, **wanted)
        pair = report["pair"]
        return report | {
            "is_new": is_new,
            "events": self._log,
            "said": self._said,
            "options": list(_options(world, pair["who"], pair["toward"])) if pair else [],
            "settings": list(settings_for(world, pair["who"], pair["toward"])) if pair else [],
            "scene": _scene(world),
            "can_chat": bool(rules.companion.tiers),
            "flags": {id: world.flag(id) for id in rules.flags},
        }

    def _start(self, rules: Rules) -> World:
        self._world, self._moves, self._said = World(rules, _SEED), [], ""
        if self._world.characters() == [PLAYER]:
            self._make(self._world, ("arrive", [NEWCOMER], {}))
        return self._world

    def _make(self, world: World, move: Move) -> str:
        method, arguments, keywords = move
        if method == "arrive":  # A route may be about someone who is not in the cast.
            if not world.has_character(*arguments):
                world.add_character(*arguments, name="Newcomer")
            return ""
        if method not in _MOVES | _STORY_MOVES | _SETTINGS | _SCENE_MOVES:
            raise HeartstringsError(f'the sandbox has no move "{method}".')
        # A move may name something that has been taken out of the rules since.
        try:
            call = partial(rehearse, world) if method == "rehearse" else getattr(world, method)
            outcome: Outcome = call(*arguments, **keywords)
        except HeartstringsError as error:
            return str(error)
        for each in outcome.events:
            event = each.type, *astuple(cast(Any, each))
            self._log.append((each.time, event, event_sentence(world, event)))
        return _told(world, method, arguments, outcome)


def _told(world: World, method: str, arguments: Sequence[Any], outcome: Outcome) -> str:
    """One line on how a move went."""
    if not outcome.ok:
        return str(outcome.reason)
    kind = {"perform": "activity", "give": "item"}.get(method)
    if method == "advance_minutes":
        return f"It is now day {world.day()}, {world.hour():02}:{world.minute():02}."
    if method in ("choose", "start_storylet", "rehearse"):
        how = "It backfired" if outcome.result == "backfire" else "The scene began"
        how = "Chosen" if (method, outcome.result) == ("choose", "success") else how
        return f"{how}: {_changes(world, outcome.changes)}."
    if not kind and method != "chat":
        return f"Set by hand: {_changes(world, outcome.changes)}." if method == "set_value" else ""
    what = world.label(kind, arguments[0]) if kind else "Message"
    how = "" if outcome.result == "success" else f" ({outcome.result.replace('_', ' ')})"
    return f"{what}{how}: {_changes(world, outcome.changes)}. {outcome.reason}".strip()


def _scene(world: World) -> dict[str, Any]:
    """The player's open storylet, if there is one."""
    if (view := world.active_storylet()) is None:
        return {}
    return {
        "title": f"{view.label}, with {world.character(view.who).name}",
        "text": str(view.text),
        "choices": [
            {
                "id": each.id,
                "label": str(each.label),
                "can": each.ok,
                "hint": str(each.reason)
                or "\n".join(_foretold(world, p) for p in world.preview_choice(each.id)),
            }
            for each in view.choices
        ],
    }


def _options(world: World, who: str, actor: str) -> Iterator[dict[str, Any]]:
    for id in world.ready_storylets(who) if actor == PLAYER else ():
        label, hint = str(world.label("storylet", id)), str(world.why_not_storylet(id, who))
        yield {"method": "start_storylet", "id": id, "label": label, "can": not hint, "hint": hint}
    for secret in world.secrets(actor):
        label, can = f"Tell: {secret.label}", not world.knows(who, secret.id) or secret.about == who
        hint = str(secret.text) if can else "They know that already"
        yield {"method": "tell", "id": secret.id, "label": label, "can": can, "hint": hint}
    for method, kind, ids, why_not, preview in (
        ("perform", "activity", world.activities(), world.why_not, world.preview),
        ("give", "item", world.items(), world.why_not_give, world.preview_gift),
    ):
        for id in ids:
            # Items in rules that have no tastes cannot be given.
            with suppress(HeartstringsError):
                refusal = str(why_not(id, who, actor))
                hint = refusal or "\n".join(_foretold(world, p) for p in preview(id, who, actor))
                label = str(world.label(kind, id))
                yield {"method": method, "id": id, "label": label, "can": not refusal, "hint": hint}


def _foretold(world: World, possibility: Possibility) -> str:
    chance = f"{possibility.chance:.0%}: " if possibility.chance < 1 else ""
    return chance + _changes(world, possibility.changes)


def _changes(world: World, changes: dict[str, int]) -> str:
    parts = [f"{world.label('dimension', id)} {change:+}" for id, change in changes.items()]
    return ", ".join(parts).replace(" -", " −") or "no change"
