"""Conversations, which end after a silence or when the game says so."""

from heartstrings.companion import ruptures
from heartstrings.companion.circle import Circle
from heartstrings.companion.events import SessionEnded
from heartstrings.companion.rapport import Rapport, Session
from heartstrings.relationships.clock import NEVER, Alarm, Phase


def keep_open(circle: Circle, rapport: Rapport) -> Session:
    """Opens a session, or puts off the end of the open one."""
    ends = circle.graph.clock.now + circle.rules.session_minutes
    rapport.session = session = rapport.session or Session(ends)
    session.ends = ends
    set_alarm(circle, rapport, ends)
    return session


def end_session(circle: Circle, rapport: Rapport) -> None:
    """Ends the session, if one is open, and a withdrawal with it."""
    if rapport.rupture and rapport.rupture.type == "withdrawal":
        ruptures.end(circle, rapport, rapport.rupture)
        circle.refresh(rapport)
    if rapport.session:
        rapport.session = None
        clear_alarm(circle, rapport)
        circle.graph.events.append(SessionEnded(rapport.who, rapport.user))


def set_alarm(circle: Circle, rapport: Rapport, time: int) -> None:
    """Has the session end at that time."""
    key = rapport.who, rapport.user
    if key not in circle.alarms:
        circle.alarms[key] = Alarm(Phase.COMPANIONS, lambda: end_session(circle, rapport), *key)
    circle.graph.clock.schedule(circle.alarms[key], time)


def clear_alarm(circle: Circle, rapport: Rapport) -> None:
    """Takes the session's end off the clock."""
    if alarm := circle.alarms.pop((rapport.who, rapport.user), None):
        circle.graph.clock.schedule(alarm, NEVER)
