"""Moving house, and finding a home for a child whose parents have died."""

from heartstrings.engine.engine import Engine
from heartstrings.engine.family.relatives import relatives
from heartstrings.engine.family.romance import is_adult
from heartstrings.engine.news.life_stories import add_to_stories
from heartstrings.engine.pairs.bonds import bonded
from heartstrings.model.character import Character
from heartstrings.systems.cast.describing import change_details
from heartstrings.systems.town.movement import send

TAKEN_IN = "taken_in"


def move_house(engine: Engine, who: Character, home: str) -> None:
    """Gives someone another home, and sends an NPC there."""
    if home and home != who.home:
        change_details(engine, who, {"home": home})
        if not who.player:
            send(engine, who, home)


def house_orphans(engine: Engine, dead: Character) -> None:
    """Finds a guardian for each child who has lost their last parent or their guardian."""
    wards = (each.target for each in dead.story if each.kind == TAKEN_IN and each.actor is dead)
    for child in dict.fromkeys((*dead.children, *filter(None, wards))):
        is_alone = not any(each.present and each is not dead for each in child.parents)
        is_young = child.present and child.takes_part and not is_adult(engine, child)
        if is_alone and is_young and (guardian := _guardian_for(engine, child, dead)):
            move_house(engine, child, guardian.home)
            happening = engine.happen(TAKEN_IN, "", "", guardian, child)
            add_to_stories(engine, happening, (guardian, child))


def _guardian_for(engine: Engine, child: Character, dead: Character) -> Character | None:
    """The closest adult relative, or else a friend of the dead. A player is never chosen."""
    people = *relatives(child), *bonded(dead, engine.rules.bonds.friendly)
    able = (each for each in people if each.present and each.takes_part and each is not dead)
    return next((each for each in able if is_adult(engine, each)), None)
