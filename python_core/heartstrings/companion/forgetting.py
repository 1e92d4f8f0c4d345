"""Erasing what a companion knows."""

from heartstrings.companion.circle import Circle
from heartstrings.companion.events import TierChanged, UserForgotten
from heartstrings.companion.rapport import Rapport
from heartstrings.companion.sessions import clear_alarm
from heartstrings.relationships.events import EmotionChanged, StateChanged, ValueChanged
from heartstrings.relationships.records import drop, fresh_pair


def forget(circle: Circle, rapport: Rapport) -> dict[str, int]:
    """Makes the user a stranger again, and gives how far each value moved.

    The relationship's record goes too: its history and reasons tell what kind of thing was said.
    """
    graph, who, user = circle.graph, rapport.who, rapport.user
    _erase(circle, rapport)
    graph.events.append(UserForgotten(who, user))
    if (tier := circle.tier(rapport)) != 1:
        graph.events.append(TierChanged(who, user, tier, 1))
    old = graph.characters[who].feels.get(user)
    if old is None:
        return {}
    drop(graph, old)
    new = fresh_pair(graph, old.who, old.toward)
    changes = {}
    for name, before, after in zip(graph.book.dimension, old.values, new.values, strict=True):
        if before != after:
            changes[name] = after - before
            graph.events.append(ValueChanged(who, user, name, before, after))
    if old.state != new.state:
        graph.events.append(StateChanged(who, user, old.state, new.state))
    if old.emotion != new.emotion:
        graph.events.append(EmotionChanged(who, user, old.emotion, new.emotion))
    return changes


def remove_character(circle: Circle, id: str) -> None:
    """Erases every companion relationship that someone is at either end of."""
    for key in [key for key in circle.rapports if id in key]:
        _erase(circle, circle.rapports[key])


def _erase(circle: Circle, rapport: Rapport) -> None:
    clear_alarm(circle, rapport)
    circle.rapports.pop((rapport.who, rapport.user), None)
