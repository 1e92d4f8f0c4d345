"""Children, who take after their parents."""

from collections.abc import Collection, Sequence

from heartstrings.engine import population
from heartstrings.engine.draws import pick
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import is_adult
from heartstrings.engine.news.life_stories import add_to_stories
from heartstrings.engine.news.publishing import make_news
from heartstrings.errors import HeartstringsError
from heartstrings.model.character import Character
from heartstrings.model.names import joined
from heartstrings.rules.names import ADOPTED, BORN
from heartstrings.rules.tables import cast as tables
from heartstrings.rules.texts import NAME_KEYS
from heartstrings.systems.cast import CastSystem
from heartstrings.systems.cast.describing import pronouns_for
from heartstrings.systems.cast.parents import bind_family
from heartstrings.systems.cast.person_maker import PersonMaker, free_id
from heartstrings.systems.life.events import CharacterBorn

_OLDEST_ADOPTED = 5
_INHERITED = ("home", "location", "faction", "traits", "gender", "pronouns", "birthday")


def have_child(engine: Engine, parents: Sequence[Character], adopted: bool) -> None:
    """Generates a child of one or two parents. A player's child is not part of the crowd."""
    maker = PersonMaker(engine)
    age = int(maker.draw() * min(_OLDEST_ADOPTED + 1, engine.rules.stages.adulthood)) * adopted
    child = _child_of(engine, maker, parents, age)
    child.id = free_id(engine, engine.serials)
    child.name = child.name or child.id
    child.crowd = child.mortal = not any(each.player for each in parents)
    population.add_character(engine, child)
    bind_family(engine, child)
    _announce(engine, child, parents, adopted)


def add_child(engine: Engine, id: str, table: tables.Character, given: Collection[str]) -> str:
    """Adds a child with the `given` keys of a table. Returns why a bond is refused, or ""."""
    parents = list(dict.fromkeys(map(engine.living_or_dead, table.parents)))
    for parent in parents:
        if not is_adult(engine, parent):
            raise HeartstringsError(f'parents: "{parent.id}" is {parent.age}, and no adult.')
    before = engine.random.getstate()
    gender = table.gender if "gender" in given else None
    drawn = _child_of(engine, PersonMaker(engine), parents, table.age or 0, gender)
    after = engine.random.getstate()
    engine.random.setstate(before)  # A mistake or a refusal changes nothing.
    if "home" in given:
        drawn.location = table.home
    left_out = {key: getattr(drawn, key) for key in (*_INHERITED, "age") if key not in given}
    if "name" not in given:
        left_out |= {key: getattr(drawn, key) for key in NAME_KEYS[1:] if key not in given}
    typed = [
        key for key in NAME_KEYS if (key in drawn.typed_names if key in left_out else key in given)
    ]
    table = table.model_copy(update=left_out)
    if refusal := engine.system(CastSystem).add(id, table, [*given, *left_out, "parents"]):
        return refusal
    engine.random.setstate(after)
    engine.characters[id].typed_names = tuple(typed)
    _announce(engine, engine.characters[id], parents, adopted=bool(table.age))
    return ""


def _child_of(
    engine: Engine,
    maker: PersonMaker,
    parents: Sequence[Character],
    age: int,
    gender: str | None = None,
) -> Character:
    child = maker.person(age, [trait for each in parents for trait in each.traits])
    if gender is not None:
        rule = engine.rules.tables.crowd.genders.get(gender)
        child.gender, child.pronouns = gender, rule.pronouns if rule else pronouns_for(gender)
    child.parents = tuple(parents)
    child.location = child.home = next((each.home for each in parents if each.home), "")
    child.faction = pick(parents, maker.draw).faction
    if not age:
        child.birthday = engine.day_of_year()
    _name(engine, maker, child, parents)
    return child


def _name(
    engine: Engine, maker: PersonMaker, child: Character, parents: Sequence[Character]
) -> None:
    """Names a child: a sibling's or parent's family name, and at times a dead grandparent's."""
    siblings = [c for each in parents for c in each.children]
    own = [name for each in parents if (name := _family_name(each))]
    in_use = [name for each in siblings if (name := _family_name(each)) in own]
    family_name = in_use[-1] if in_use else pick(own, maker.draw) if own else ""
    taken = {each.name for each in (*engine.everyone, *siblings)}
    namesakes = [
        each.whole_name
        for parent in parents
        for each in parent.parents
        if each.presence == "dead" and each.gender == child.gender
        if joined(each.whole_name.parts()[0], family_name) not in taken
    ]
    source = next((each.whole_name for each in parents if _family_name(each) == family_name), None)
    child.typed_names = ("family_name",) * bool(source and source.is_typed("family_name"))
    if namesakes and maker.draw() < engine.rules.tables.life.namesakes:
        namesake = pick(namesakes, maker.draw)
        child.given_name, child.family_name = namesake.parts()[0], family_name
        child.name = joined(child.given_name, family_name)
        child.typed_names += ("given_name",) * namesake.is_typed("given_name")
    else:
        maker.name(child, family_name, taken)


def _family_name(who: Character) -> str:
    return who.whole_name.parts()[1]


def _announce(
    engine: Engine, child: Character, parents: Sequence[Character], adopted: bool
) -> None:
    happening = engine.happen(ADOPTED if adopted else BORN, "", "", child, None)
    happening.others = tuple((f"parent_{n}", each) for n, each in enumerate(parents, 1))
    make_news(engine, happening, engine.rules.tables.life.notability)
    add_to_stories(engine, happening, [child, *(each for each in parents if each.present)])
    engine.emit(CharacterBorn(child.id), not all(each.crowd for each in (child, *parents)))
