"""Puts stories, and the causes that gossip leaves in a ledger, into words."""

from heartstrings.relationships.book import GIFT
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.relationship import Cause, Relationship
from heartstrings.rules.phrases import Phrase, Template, label_of, noun_of
from heartstrings.town.news import NewsItem, Story
from heartstrings.town.town import Town

YOU = Template("you")
DID = Template("{actor} chose “{activity}” with {target}")
GAVE = Template("{actor} gave {target} a gift: {item}")
BECAME = Template("{who} and {toward}: {state}")
_BOND_NEWS = {
    "bond_formed": Template("{source} and {target}: {bond}"),
    "bond_ended": Template("{source} and {target}, no longer: {bond}"),
}
_HEARSAY = {
    "saw": Template("Saw that {deed}"),
    "heard": Template("Heard from {teller} that {deed}"),
    "jealous": Template("Jealous that {deed}"),
}


def describe(graph: Graph, pair: Relationship, cause: Cause) -> Phrase | None:
    """Such as "Heard from Tom that you insulted Mira"."""
    kind, activity, result, *ids = cause
    if kind not in _HEARSAY or not ids:
        return None
    names = [graph.characters[id].name for id in ids]
    actor = YOU() if pair.toward.player else pair.toward.name
    return _HEARSAY[kind](deed=_deed(graph, activity, result, actor, names[0]), teller=names[-1])


def headlines(town: Town, since: int, limit: int, heard_by: str = "") -> list[NewsItem]:
    """The stories from that time on, most notable first, then newest first.

    With `heard_by`, only those that this character knows of: their own, what they saw or were
    told, and what became of the people they have a bond with.
    """
    stories = [story for story in town.news if story.time >= since]
    if heard_by:
        stories = [story for story in stories if _knows(town, heard_by, story)]
    stories.sort(key=lambda story: (-story.weight, -story.time))
    return [
        NewsItem(s.time, *s.key[:2], _text(town, s), s.weight, list(s.key[3:]))
        for s in stories[:limit]
    ]


def _knows(town: Town, who: str, story: Story) -> bool:
    about = story.key[3:]
    if who in about or who in story.knowers:
        return True
    return story.key[0] != "activity" and any(id in town.residents[who].ties for id in about)


def _text(town: Town, story: Story) -> Phrase:
    graph, rules = town.graph, town.graph.book.rules
    kind, subject, detail, *ids = story.key
    first, second = (graph.characters[id].name for id in ids)
    if kind == "activity":
        return _deed(graph, subject, detail, first, second)
    if kind not in _BOND_NEWS:
        state = label_of(subject, rules.states[subject].label if subject in rules.states else "")
        return BECAME(who=first, toward=second, state=state)
    bond = rules.bonds.get(subject)
    if template := bond and (bond.formed if kind == "bond_formed" else bond.ended):
        return Phrase(template, source=first, target=second)
    return _BOND_NEWS[kind](source=first, target=second, bond=graph.book.label("bond", subject))


def _deed(graph: Graph, name: str, result: str, actor: str, target: str) -> Phrase:
    book = graph.book
    activity = book.deeds.get(name)
    item = name.removeprefix(GIFT)
    names = {"actor": actor, "target": target}
    if item != name:
        names["item"] = noun_of(item, book.labels["item"].get(item, ""))
    told = activity.results[result].told if activity and result in activity.results else ""
    if name in book.activities:
        told = told or book.rules.activities[name].told
    if told:
        return Phrase(told, **names)
    if item != name:
        return GAVE(**names)
    return DID(**names, activity=activity.label if activity else label_of(name))
