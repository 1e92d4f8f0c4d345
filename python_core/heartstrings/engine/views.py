"""Copies of characters and pairs for the game to read."""

from collections.abc import Iterator
from heapq import nsmallest

from heartstrings.engine.attributes import attribute_of
from heartstrings.engine.compiled.dimension import Dimension
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import fitting_emotion
from heartstrings.engine.outcome import CharacterView, Interaction, RelationshipView
from heartstrings.engine.pairs.records import pair_of
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.model.thousandths import ONE


def character_view(engine: Engine, character: Character) -> CharacterView:
    """A character's name, traits, age and other details. It lists no id that is now another's."""
    return CharacterView(
        id=character.id,
        name=character.shown_name,
        given_name=character.whole_name.shown("given_name"),
        family_name=character.whole_name.shown("family_name"),
        location=character.location or None,
        home=character.home or None,
        faction=character.faction or None,
        traits=list(character.traits),
        tags=list(character.tags),
        player=character.player,
        romanceable=character.romanceable,
        simulated=character.simulated,
        prominence=character.prominence / ONE,
        birthday=character.birthday,
        look=character.look,
        pronouns=character.pronouns,
        age=character.age,
        gender=character.gender,
        attracted_to=None if character.attracted_to is None else list(character.attracted_to),
        parents=[each.id for each in character.parents if engine.find(each.id) in (each, None)],
        mortal=character.mortal,
        died=character.died,
        away=character.away,
        spot=character.spot,
        doing=character.doing,
        attributes={
            id: attribute_of(engine, character, id) for id in engine.rules.tables.attributes
        },
        optional=character.optional,
    )


def relationship_view(engine: Engine, pair: Pair) -> RelationshipView:
    """A copy of a pair for the game to read, without what is dormant."""
    rules = engine.rules
    values = list(zip(rules.dimensions, pair.values, strict=True))
    known_memories = rules.names.of("memory")
    return RelationshipView(
        who=pair.who.id,
        toward=pair.toward.id,
        values={dimension.id: value for dimension, value in values},
        bands={each.id: each.band(value) for each, value in values if each.rule.bands},
        state=pair.state,
        emotion=pair.emotion,
        mood=pair.mood(rules.settings.recent),
        unlocked_states=[state for state in pair.unlocked if state in rules.state],
        first_met=pair.first_met,
        last_interaction=pair.last_interaction,
        interactions=pair.interactions,
        memories=[memory for memory in pair.memories if memory in known_memories],
        habits=list(pair.habits),
        feelings={name: pair.stacks(name) for name, _ in pair.feelings if name in rules.feelings},
    )


def ranked(
    engine: Engine,
    dimension: Dimension,
    ends: tuple[Character | None, Character | None],
    limit: int,
    lowest: bool,
) -> list[Pair]:
    """The pairs with a record or a bond that have the highest value, or the lowest."""
    sign, index = 1 if lowest else -1, dimension.index
    return nsmallest(limit, _pairs(engine, *ends), lambda p: (sign * p.values[index], p.order))


def history_of(engine: Engine, pair: Pair) -> list[Interaction]:
    """The latest interactions, oldest first."""
    first = max(0, len(pair.history) - engine.rules.settings.history_limit)
    return [
        Interaction(
            time=each.happening.time,
            activity=each.happening.subject,
            result=each.happening.detail,
            changes=dict(each.changes),
            emotion=each.emotion,
            notes=each.happening.notes,
        )
        for each in pair.history[first:]
    ]


def portrait_prompt(engine: Engine, pair: Pair, emotion: str) -> str:
    """Words for an image generator: the look, the emotion's cue, the bands' cues and the style."""
    rules = engine.rules
    cues = [
        dimension.rule.bands[band].cue
        for dimension, value in zip(rules.dimensions, pair.values, strict=True)
        if (band := dimension.band(value)) and not (dimension.romantic and pair.platonic)
    ]
    emotion = fitting_emotion(engine, pair, emotion)
    face = rules.tables.emotions[emotion].cue or emotion.replace("_", " ")
    parts = [f"Portrait of {pair.who.name}", pair.who.look, face, *cues]
    return ", ".join(
        " ".join(part.split()) for part in (*parts, rules.settings.portrait_style) if part
    )


def emotion_fallbacks(engine: Engine, emotion: str) -> list[str]:
    """The emotion, then each to try in its place, ending with the default."""
    chain = [emotion]
    while fallback := engine.rules.tables.emotions[chain[-1]].fallback:
        chain.append(fallback)
    return list(dict.fromkeys([*chain, engine.rules.settings.default_emotion]))


def _pairs(engine: Engine, who: Character | None, toward: Character | None) -> Iterator[Pair]:
    if toward and not who:
        yield from (pair_of(engine, each, toward) for each in {*toward.felt_by, *toward.ties})
        return
    for each in [who] if who else engine.everyone:
        others = {*each.pairs, *each.ties}
        yield from (pair_of(engine, each, other) for other in others if toward in (None, other))
