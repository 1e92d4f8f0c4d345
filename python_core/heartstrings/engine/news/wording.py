"""Puts happenings into sentences."""

from collections.abc import Sequence
from functools import reduce

from heartstrings.engine.compiled.activity import SUCCESS
from heartstrings.engine.engine import Engine
from heartstrings.engine.news.kinds import KINDS, PLAIN
from heartstrings.engine.texts import filled_in
from heartstrings.model.character import Character
from heartstrings.model.happening import MEMBER, Happening, Others
from heartstrings.rules.names import GIFT
from heartstrings.rules.phrases import NEWS, Phrase, Subject, Template, label_of, noun_of, pronoun
from heartstrings.rules.texts import variant

YOU = Template("you")
DID = Template("{actor} did this to {target}: {activity}")
DID_ALONE = Template("{actor} did this: {activity}")
IT_IS_SAID = Template("It is said that {deed}", "gossip")
SOMEONE = Template("someone")
AND = Template("{names} and {last}")
COMMA = Template("{some}, {one}")
AND_OTHERS = Template("{names} and {count} others", count="count")
GAVE = Template("{actor} gave {target} a gift: {item}", "tastes")
BETWEEN = Template("{who} and {toward}: {state}")
_MOST_NAMED = 3


def sentence(engine: Engine, happening: Happening) -> Phrase:
    """A happening as news tells it."""
    kind, subject, actor = happening.kind, happening.subject, happening.actor
    if narrator := KINDS.get(kind, PLAIN).sentence:
        return narrator(engine, happening)
    if kind == "activity":
        target = target_name(happening)
        cast = happening.others
        told = deed(engine, subject, happening.detail, actor.mention, target, happening.id, cast)
        return IT_IS_SAID(deed=told) if happening.liar else told
    rules = engine.rules
    label = rules.any_label(kind, subject) if kind in rules.labels else label_of(NEWS, kind)
    return BETWEEN(who=actor.mention, toward=target_name(happening), state=label)


def target_name(happening: Happening) -> str:
    """The one it was done to, or those in the group; "" if there was nobody."""
    if happening.target:
        return happening.target.mention
    names: list[str] = [each.mention for role, each in happening.others if role == MEMBER]
    if len(names) > _MOST_NAMED:
        return AND_OTHERS(names=COMMA(some=names[0], one=names[1]), count=len(names) - 2)
    return listed(names)


def listed(names: Sequence[str]) -> str:
    """Such as "Ana, Tom and Mira"."""
    if len(names) < 2:
        return names[0] if names else ""
    return AND(names=reduce(lambda a, b: COMMA(some=a, one=b), names[:-1]), last=names[-1])


def as_you(who: Character) -> Subject:
    """Someone who is spoken to."""
    return Subject(YOU(), who.mention.id, who.mention.gender, "you")


def as_object(who: Character) -> Subject:
    """Such as "her"."""
    own = who.mention
    return Subject(Phrase(pronoun("them", who.pronouns)), own.id, own.gender, own.pronouns)


def deed(
    engine: Engine,
    name: str,
    result: str,
    actor: Subject,
    target: str,
    turn: int = 0,
    cast: Others = (),
) -> Phrase:
    """Such as "Tom insulted Mira", or "you insulted her". `turn` picks among variants."""
    rules = engine.rules
    activity, item = rules.deeds.get(name), name.removeprefix(GIFT)
    names = {"actor": actor, "target": target or SOMEONE()}
    people = {role: _named_by(engine, each) for role, each in names.items()}
    if item != name:
        names["item"] = Subject(noun_of("item", item, rules.labels["item"].get(item, "")), item)
    results = activity.results if activity else {}
    if own := next(
        (results[r] for r in (result, SUCCESS) if r in results and results[r].told), None
    ):
        for role in own.told_roles:
            people[role] = dict(cast).get(role, engine.nobody)
            if people[role] is engine.nobody:  # A ledger keeps no roles.
                names[role] = SOMEONE()
        return filled_in(engine, variant(own.told, turn), NEWS, people, names)
    if item != name:
        return GAVE(**names)
    label = activity.label if activity else label_of("activity", name)
    if not target:
        return DID_ALONE(actor=actor, activity=label)
    return DID(**names, activity=label)


def _named_by(engine: Engine, name: str) -> Character:
    return (engine.find(name.id) if isinstance(name, Subject) else None) or engine.nobody
