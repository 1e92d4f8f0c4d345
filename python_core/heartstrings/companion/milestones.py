"""The firsts of a companion relationship."""

from heartstrings.companion.circle import Circle, take_steps
from heartstrings.companion.events import MilestoneReached
from heartstrings.companion.message import Message
from heartstrings.companion.rapport import Rapport, Session
from heartstrings.relationships.clock import DAY
from heartstrings.rules.tables.companion import MilestoneId

MAX_JOKE_SUBJECTS = 100


def follow(
    circle: Circle, rapport: Rapport, session: Session, message: Message, repaired: bool
) -> None:
    """Reaches the milestones that a message earns. Abuse earns none."""
    rules, intent, now = circle.rules, message.intent, circle.graph.clock.now
    if rapport.first_message is None:
        rapport.first_message = now
    if message.hostile:
        return

    def lately(time: int | None) -> bool:
        return time is not None and now - time <= rules.follow_up_minutes

    opens_up = intent.vulnerability > rules.vulnerable_above
    kind_word = message.positive or intent.apology or intent.gratitude
    makes_up = kind_word and not (intent.disagreement or message.harms or rapport.rupture)
    earned: dict[MilestoneId, bool] = {
        "first_vulnerability": opens_up,
        "first_joke_landed": message.laughs and bool(message.reply.strip()),
        "first_disagreement": repaired or (makes_up and lately(rapport.last_disagreement)),
        "first_support_given": intent.gratitude and lately(rapport.last_hard_moment),
        "first_anniversary": now - rapport.first_message >= rules.anniversary_days * DAY,
        "shared_secret": intent.secret,
        "inside_joke_created": _laugh_again(rapport, session, message)
        >= rules.inside_joke_sessions,
    }
    for name, reached in earned.items():
        if reached:
            # The words of a crisis are nothing to reminisce about.
            reach(circle, rapport, name, "" if intent.crisis else message.text)
    if intent.disagreement:
        rapport.last_disagreement = now
    if opens_up or message.low or intent.crisis:
        rapport.last_hard_moment = now


def reach(circle: Circle, rapport: Rapport, name: MilestoneId, text: str) -> None:
    """Reaches a milestone, if the rules have it and this is the first time."""
    rules = circle.rules
    if name in rules.milestones and name not in rapport.milestones:
        context = text[: rules.context_length] if rules.keep_text else ""
        rapport.milestones[name] = (circle.graph.clock.now, context)
        take_steps(rapport, rules.milestones[name].steps)
        circle.graph.events.append(MilestoneReached(rapport.who, rapport.user, name))


def _laugh_again(rapport: Rapport, session: Session, message: Message) -> int:
    """Counts a laugh, and gives the most sessions in which one of its subjects has had one."""
    if not message.laughs or "inside_joke_created" in rapport.milestones:
        return 0
    laughs, most = rapport.laughs, 0
    for subject in message.laughed_at:
        if subject not in session.laughed_at and len(session.laughed_at) < MAX_JOKE_SUBJECTS:
            session.laughed_at.append(subject)
            laughs[subject] = sessions = laughs.pop(subject, 0) + 1
            most = max(most, sessions)
            if len(laughs) > MAX_JOKE_SUBJECTS:
                del laughs[next(iter(laughs))]
    return most
