"""Hands a player's part to an heir."""

from itertools import count

from heartstrings.engine import population
from heartstrings.engine.bonds import bonds_of, set_terms, terms_of
from heartstrings.engine.engine import Engine
from heartstrings.engine.ledger import shift
from heartstrings.engine.life_stories import add_to_stories
from heartstrings.engine.publishing import make_news
from heartstrings.engine.records import edit, pair_of
from heartstrings.model.bonds import USUAL
from heartstrings.model.character import Character
from heartstrings.model.pair import Cause, in_order
from heartstrings.model.thousandths import scaled, thousandths
from heartstrings.systems.life.events import PlayerSucceeded
from heartstrings.systems.storylets.approaches import ApproachSystem

SUCCESSION = "succession"


def succeed(engine: Engine, player: Character, heir: Character) -> None:
    """The heir takes the player's id. The player gets back their own, or else a new one."""
    id, heirs = player.id, engine.families.heirs
    numbered = (f"{id}_{number}" for number in count(1))
    new_id = player.own_id or next(
        n for n in numbered if not engine.find(n) and n not in engine.removed
    )
    engine.emit(PlayerSucceeded(id, heir.id, new_id))
    heirs.pop(player.own_id, None)
    player.own_id, heir.own_id, heirs[heir.id] = "", heir.id, heir
    _change_id(engine, player, new_id)
    _change_id(engine, heir, id)
    population.change_details(engine, heir, {"player": True, "mortal": player.mortal})
    if player.present:
        population.change_details(engine, player, {"player": False})
    else:
        player.player = False
        for pair in player.felt_by.values():
            pair.with_player, pair.offers = pair.who.player, ()
    _pass_on_feelings(engine, player, heir)
    engine.system(ApproachSystem).hand_over(player, heir)
    happening = engine.happen(SUCCESSION, "", "", heir, player)
    make_news(engine, happening, engine.rules.tables.life.notability)
    add_to_stories(engine, happening, [heir, player] if player.present else [heir])


def _pass_on_feelings(engine: Engine, player: Character, heir: Character) -> None:
    """Romance is not inherited."""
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


def _change_id(engine: Engine, who: Character, new: str) -> None:
    """Bonds' terms and family are the two things that go by id."""
    old, families = who.id, engine.families
    terms = {bond: terms_of(engine, bond) for bond in bonds_of(engine, who)}
    for source, kind, target in terms:
        engine.bonds.terms.pop(kind.key(source, target), None)
    who.id = new
    for bond, own in terms.items():
        if own is not USUAL:
            set_terms(engine, bond, own)
    engine.characters = {each.id: each for each in engine.everyone}
    families.absent = {each.id: each for each in families.absent.values()}
    if old in families.children:
        families.children[new] = families.children.pop(old)
    for each in (*engine.everyone, *families.absent.values()):
        for name in "parents", "spouses", "former_spouses":
            if old in (ids := getattr(each, name)):
                setattr(each, name, tuple(new if id == old else id for id in ids))
    families.ancestries.clear()
    population.presence_changed(engine, old, new)
    engine.changed("details", who)
