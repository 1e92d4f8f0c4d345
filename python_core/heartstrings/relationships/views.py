"""Copies of a relationship for the game to read."""

from heartstrings.relationships.graph import Graph
from heartstrings.relationships.relationship import Relationship
from heartstrings.relationships.results import Interaction, RelationshipView


def view_of(graph: Graph, pair: Relationship) -> RelationshipView:
    """All that there is to know. Whatever is dormant is left out."""
    book = graph.book
    values = list(zip(book.dimensions, pair.values, strict=True))
    known_memories = book.rules.names.of("memory")
    return RelationshipView(
        who=pair.who.id,
        toward=pair.toward.id,
        values={dimension.id: value for dimension, value in values},
        bands={each.id: each.band(value) for each, value in values if each.rule.bands},
        state=pair.state,
        emotion=pair.emotion,
        mood=pair.mood(book.recent),
        unlocked_states=[state for state in pair.unlocked if state in book.state],
        first_met=pair.first_met,
        last_interaction=pair.last_interaction,
        interactions=pair.interactions,
        memories=[memory for memory in pair.memories if memory in known_memories],
        habits=list(pair.habits),
        feelings={name: pair.stacks(name) for name, _ in pair.feelings if name in book.feelings},
    )


def history_of(graph: Graph, pair: Relationship) -> list[Interaction]:
    """The latest interactions, oldest first."""
    first = max(0, len(pair.history) - graph.book.settings.history_limit)
    return [
        Interaction(e.time, e.activity, e.result, dict(e.changes), e.emotion, e.notes)
        for e in pair.history[first:]
    ]


def portrait_prompt(graph: Graph, pair: Relationship, emotion: str) -> str:
    """Words for an image generator: the look, the emotion's cue, the bands' cues and the style."""
    book = graph.book
    cues = [
        dimension.rule.bands[band].cue
        for dimension, value in zip(book.dimensions, pair.values, strict=True)
        if (band := dimension.band(value)) and not (dimension.romantic and pair.platonic)
    ]
    face = book.rules.emotions[emotion].cue or emotion.replace("_", " ")
    parts = [f"Portrait of {pair.who.name}", pair.who.look, face, *cues]
    return ", ".join(
        " ".join(part.split()) for part in (*parts, book.settings.portrait_style) if part
    )


def emotion_fallbacks(graph: Graph, emotion: str) -> list[str]:
    """The emotion, then each to try in its place, ending with the default."""
    chain = [emotion]
    while fallback := graph.book.rules.emotions[chain[-1]].fallback:
        chain.append(fallback)
    return list(dict.fromkeys([*chain, graph.book.settings.default_emotion]))
