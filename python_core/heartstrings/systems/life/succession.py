"""Makes an heir the player."""

from heartstrings.engine import population
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.relatives import relatives
from heartstrings.engine.news.life_stories import add_to_stories
from heartstrings.engine.news.publishing import make_news
from heartstrings.engine.pairs.bonds import bonds_of, give_effects
from heartstrings.engine.pairs.ledger import shift
from heartstrings.engine.pairs.records import edit, pair_of
from heartstrings.model.character import Character, by_serial
from heartstrings.model.clock import DAY
from heartstrings.model.pair import Cause, in_order
from heartstrings.model.thousandths import scaled, thousandths
from heartstrings.rules.topics import BOND, DETAILS
from heartstrings.systems.life.death import show_grief
from heartstrings.systems.life.events import PlayerSucceeded

SUCCESSION = "succession"


def succeed(engine: Engine, player: Character, heir: Character) -> None:
    """The heir takes the player's id. The player gets back their own, or else a new one."""
    id, new_id = player.id, player.own_id or engine.numbered_id(player.id)
    engine.emit(PlayerSucceeded(id, heir.id, new_id))
    engine.other_ids.pop(id, None)
    engine.other_ids.pop(new_id, None)
    player.id, player.own_id, heir.id, heir.own_id = new_id, "", id, heir.id
    engine.characters = {each.id: each for each in engine.everyone}
    engine.other_ids[heir.own_id] = heir
    if not player.present:
        engine.other_ids[new_id] = player
    population.presence_changed(engine, id, new_id, heir.own_id)
    engine.changed(DETAILS, player)
    passed_on = {"player": True, "mortal": player.mortal, "minor": player.minor, "away": False}
    population.change_details(engine, heir, passed_on)
    if player.present:
        population.change_details(engine, player, {"player": False, "minor": False})
    else:
        player.player = False
        for pair in player.felt_by.values():
            pair.with_player, pair.offers = pair.who.player, ()
    _pass_on_feelings(engine, player, heir)
    _introduce(engine, player, heir)
    _pass_on_grief(engine, player, heir)
    if player.present:
        _retire(engine, player)
    for rows in engine.tables.values():
        rows.succeed(player, heir)
    happening = engine.happen(SUCCESSION, "", "", heir, player)
    make_news(engine, happening, engine.rules.tables.life.notability)
    add_to_stories(engine, happening, [heir, player] if player.present else [heir])


def _pass_on_feelings(engine: Engine, player: Character, heir: Character) -> None:
    """Gives the heir a share of what others felt for the player, except for romance."""
    share = thousandths(engine.rules.tables.life.legacy)
    for old in sorted(player.felt_by.values(), key=in_order):
        shifts = [
            (each.index, scaled(value - each.start, share))
            for each, value in zip(engine.rules.dimensions, old.values, strict=True)
            if not each.romantic
        ]
        if old.who is not heir and any(amount for _, amount in shifts):
            pair = edit(engine, pair_of(engine, old.who, heir), pin=True)
            idle_since = pair.idle_since  # It does not wear off before the two have met.
            shift(engine, pair, Cause(SUCCESSION, target=player), shifts)
            pair.idle_since = idle_since


def _introduce(engine: Engine, player: Character, heir: Character) -> None:
    """Marks the heir as having met their family, their bonds and all who knew the player."""
    now, year = engine.clock.now, engine.rules.settings.days_per_year * DAY
    known = dict.fromkeys([*relatives(heir), *heir.ties], 0)
    known |= {c: old.first_met for c, old in player.felt_by.items() if old.first_met is not None}
    for who in sorted(known, key=by_serial):
        if who.present and who is not heir:
            pair = edit(engine, pair_of(engine, who, heir), pin=True)
            births = [now - each.age * year for each in (who, heir) if each.age is not None]
            if pair.first_met is None:
                pair.first_met = max([known[who], *births])
            pair.last_interaction = now


def _pass_on_grief(engine: Engine, player: Character, heir: Character) -> None:
    """The grief that mourners were showing the former player, they show the heir."""
    for old in sorted(player.felt_by.values(), key=in_order):
        shows_grief = old.reaction_ends == engine.clock.start_of(old.who.grieves_until)
        if shows_grief and old.who is not heir:
            show_grief(engine, pair_of(engine, old.who, heir), old.reaction)


def _retire(engine: Engine, player: Character) -> None:
    """Gives the former player's earned bonds their effects, as NPCs' bonds have.

    A player has no feelings of their own, so without them a marriage would end within the year.
    """
    for bond in bonds_of(engine, player):
        source, _, target = bond
        if not (source.player or target.player):
            give_effects(engine, bond)
    engine.touch(BOND)
