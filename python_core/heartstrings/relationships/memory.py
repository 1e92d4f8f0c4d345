"""History, habits and significant memories."""

from heartstrings.relationships.events import HabitNoticed, MemoryFormed
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.relationship import Entry, Relationship


def remember(graph: Graph, pair: Relationship, memory: str) -> None:
    """Keeps a memory, unless it is there already."""
    if memory not in pair.memories:
        pair.memories += (memory,)
        if pair.with_player or graph.subscribed:
            graph.emit(MemoryFormed(pair.who.id, pair.toward.id, memory), pair.with_player)


def forget(pair: Relationship, memories: tuple[str, ...]) -> None:
    """Lets memories go."""
    pair.memories = tuple(memory for memory in pair.memories if memory not in memories)


def add_to_history(graph: Graph, pair: Relationship, entry: Entry) -> None:
    """Records an interaction, drops what is past the limit, and looks for habits."""
    settings, history = graph.book.settings, pair.history
    history.append(entry)
    pair.interactions += 1
    # Mood and habits need the recent ones, however short the history is set to be.
    del history[: -max(settings.recent, settings.history_limit)]
    if not pair.lasting:
        del history[: -settings.crowd_details]
    if len(history) >= settings.habit_count:
        _update_habits(graph, pair, entry.tags)


def _update_habits(graph: Graph, pair: Relationship, new_tags: tuple[str, ...]) -> None:
    settings = graph.book.settings
    recent = [tag for entry in pair.history[-settings.recent :] for tag in entry.tags]
    for tag in pair.habits:
        if recent.count(tag) < settings.habit_count:
            pair.habits = tuple(habit for habit in pair.habits if habit != tag)
    for tag in new_tags:
        if tag not in pair.habits and recent.count(tag) >= settings.habit_count:
            pair.habits += (tag,)
            graph.emit(HabitNoticed(pair.who.id, pair.toward.id, tag), pair.with_player)
