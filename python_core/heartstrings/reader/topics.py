"""What a message, or a laugh in it, is about."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from heartstrings.reader import cues, words
from heartstrings.reader.model import load_model
from heartstrings.reader.text import Message, parse

_BUILT_IN = {
    "work": "at_work to_work from_work my_work about_work after_work work_is work_was work_has job"
    " boss manager coworker colleague office deadline shift career client promotion overtime",
    "school": "school class exam homework teacher professor university college essay thesis"
    " lecture semester studying",
    "family": "family mum mom mother dad father parent sister brother son daughter kid grandma"
    " grandpa grandmother grandfather aunt uncle cousin",
    "friends": "my_friend friends friendship roommate flatmate",
    "dating": "boyfriend girlfriend husband wife my_partner my_ex dating a_date crush wedding"
    " breakup divorce marriage",
    "health": "doctor hospital illness headache migraine medication surgery dentist therapy"
    " therapist flu fever diagnosis",
    "sleep": "sleep slept sleeping insomnia nap",
    "money": "money rent bills debt loan salary budget mortgage savings afford",
    "food": "food cook cooked cooking baking baked dinner lunch breakfast recipe pizza cake bread"
    " restaurant soup pasta coffee tea",
    "exercise": "gym workout jogging yoga marathon hike hiking swimming cycling a_run",
    "sport": "football soccer basketball tennis baseball cricket hockey rugby",
    "pets": "pet dog cat puppy kitten hamster rabbit parrot vet",
    "music": "music song album concert band guitar piano singing playlist",
    "games": "game gaming chess videogame console",
    "films": "film movie cinema tv episode anime",
    "books": "book novel library poem poetry",
    "art": "painting drawing sketch museum gallery pottery",
    "travel": "travel travelling traveling trip holiday vacation flight airport hotel",
    "weather": "weather rain raining snow snowing storm sunshine heatwave",
    "home": "apartment landlord garden laundry chores neighbour neighbor",
}
TOPICS = frozenset(_BUILT_IN)

_RARE_RANK = 1500
_REACTION_WORDS = 4

_Extra = tuple[tuple[str, tuple[str, ...]], ...]


@lru_cache(maxsize=8)
def _index(extra: _Extra, english: bool) -> dict[str, list[tuple[list[str], str]]]:
    """Each keyword's words and its topic, by its first word."""
    built_in = [(topic, text.replace("_", "-").split()) for topic, text in _BUILT_IN.items()]
    index: dict[str, list[tuple[list[str], str]]] = {}
    for topic, keywords in (*built_in, *extra) if english else extra:
        for keyword in keywords:
            if parts := parse(keyword, load_model().ranks).words:
                for form in (parts, [*parts[:-1], f"{parts[-1]}s"]):
                    index.setdefault(form[0], []).append((form, topic))
    return index


def find_topics(message: Message, extra: Mapping[str, Sequence[str]], english: bool) -> list[str]:
    """The topics whose keywords the message holds, in the order in which they come up.

    Only the game's own keywords count in text that is not English.
    """
    index = _index(tuple((topic, tuple(keywords)) for topic, keywords in extra.items()), english)
    said = message.words
    found = {
        topic: None
        for start, word in enumerate(said)
        for parts, topic in index.get(word, ())
        if said[start : start + len(parts)] == parts
    }
    return list(found)


def laughs_at_reply(text: str) -> bool:
    """Whether a laugh answers the companion, rather than closing a story of the user's own."""
    message = parse(text, load_model().ranks)
    said = message.words
    return (
        len(said) <= _REACTION_WORDS
        or not words.LAUGHS.isdisjoint(said[: _REACTION_WORDS - 1])
        or not words.SECOND_PERSON.isdisjoint(said)
        or said[0] == "that"
        or cues.LAUGHTER.search(message.line) is not None
    )


def joke_subjects(
    text: str, reply: str, extra: Mapping[str, Sequence[str]]
) -> tuple[list[str], list[str]]:
    """What a laugh is about: the topics of the line that got it, and rare words said back."""
    ranks = load_model().ranks
    joke, said = parse(reply, ranks), set(parse(text, ranks).words)
    echoes = [
        word
        for word in dict.fromkeys(joke.words)
        if word in said and len(word) > 3 and ranks.get(word, _RARE_RANK) >= _RARE_RANK
    ]
    return find_topics(joke, extra, english=True), echoes
