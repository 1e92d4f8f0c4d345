"""A whole game to bytes and back."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from operator import attrgetter

from heartstrings.errors import RulesError
from heartstrings.relationships.character import Character
from heartstrings.rules import Rules, validate_rules
from heartstrings.rules.layers import check_depth
from heartstrings.rules.names import PLAYER
from heartstrings.saves import envelope
from heartstrings.saves.companions import dump_rapport, load_rapport
from heartstrings.saves.game import Game
from heartstrings.saves.relationships import RelationshipLoader, dump_relationship
from heartstrings.saves.shape import CharacterRow, SaveRow, checked, impossible, require
from heartstrings.saves.streams import dump_stream, load_stream
from heartstrings.saves.town import dump_town, load_town
from heartstrings.town.cast import introduce_cast, patch
from heartstrings.town.census import MAX_CHARACTERS, add_character
from heartstrings.town.eras import follow_patch

MAX_RULES_BYTES = 50_000_000

_character_row = attrgetter(*CharacterRow._fields)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Rows are made in great numbers and hold no cycles; collecting would triple a load's time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def snapshot(game: Game) -> bytes:
    """The whole state as a save. The same game always gives the same bytes."""
    graph = game.graph
    return envelope.seal(
        (
            envelope.pack(game.rules.document),
            graph.seed,
            graph.clock.now,
            dump_stream(graph.random),
            graph.era,
            graph.flags,
            dict(zip([*graph.book.dimension, *graph.dormant], graph.start_values, strict=True)),
            list(map(_character_row, graph.characters.values())),
            list(map(dump_relationship, graph.records())),
            dump_town(game.town),
            list(map(dump_rapport, game.circle.rapports.values())),
        )
    )


@_collector_paused()
def restore(data: bytes, rules: Rules | None) -> Game:
    """The game in a save, under these rules, or else under those that it was played with."""
    save = checked(envelope.unseal(data))
    unchanged = rules is not None and envelope.pack(rules.document) == save.rules
    saved_rules = rules if rules and unchanged else _saved_rules(save.rules)
    game = Game(rules or saved_rules, save.seed, save.time)
    graph, patched = game.graph, game.rules is not saved_rules

    load_stream(graph.random, save.random)
    graph.era = save.era
    graph.flags = save.flags | {k: v for k, v in graph.flags.items() if k not in save.flags}
    _load_characters(game, save, saved_rules)
    load_town(game.town, save.town, saved_rules)
    for rapport in save.companions:
        load_rapport(game.circle, rapport, saved_rules)
    loader = RelationshipLoader(graph, saved_rules, save.dimensions)
    for row in save.relationships:
        loader.load(row)
    for pair in graph.records():
        (loader.adapt if patched else loader.resume)(pair)
    if patched:
        introduce_cast(game.town, saved_rules)
        follow_patch(graph, saved_rules)
    game.quieten()
    return game


def _saved_rules(packed: bytes) -> Rules:
    require(len(packed) <= MAX_RULES_BYTES, "its rules are too long")
    try:
        document = envelope.unpack(packed, lists=True)
        require(isinstance(document, dict), "its rules are no table")
        check_depth("", document)
        return validate_rules(document)
    except (RulesError, ValueError) as error:
        raise impossible(f"its rules are not valid: {str(error)[:500].rstrip('.')}") from None


def _load_characters(game: Game, save: SaveRow, saved_rules: Rules) -> None:
    characters = game.graph.characters
    require(len(save.characters) <= MAX_CHARACTERS, "it has too many characters")
    for row in save.characters:
        if row.id in characters:
            raise impossible(f'the character "{row.id}" is there twice')
        character = Character(*row)
        if game.rules is not saved_rules:
            patch(character, saved_rules, game.rules)
        add_character(game.town, character)
    require(PLAYER in characters and characters[PLAYER].player, "it has no player")
