"""Puts the context into words: as one text, or as the messages that a chat server takes."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from heartstrings.model.chat import Line
from heartstrings.model.clock import DAY, HOUR
from heartstrings.systems.chat.message import one_line
from heartstrings.systems.chat.prompt import PromptData
from heartstrings.systems.chat.quoting import NOTICE, defused, listed, quoted
from heartstrings.systems.chat.recall import FactView

_AWAY_FROM = 6 * HOUR
_NO_ROMANCE = (
    "Romance is off between you and the user, whatever else describes you. Kindly decline it, and"
    " anything sexual."
)
_AVOID = "Unless someone's safety or these notes need it, avoid this, as the user has asked:"
_MANNER = (
    "Stay in character. Answer with your own next words only, briefly, in the user's language."
    " The game's rules decide what happens: never grant, promise or invent what they have not."
    " Take a no kindly, and never press the user to stay."
    " The last message starts with the game's notes on this moment. Follow them, and never quote"
    " them or their numbers."
)
_NO_BLAME = "Never blame the user for that, or make them feel guilty."
_FACE = "Start your answer with your face, in square brackets, and then speak. The faces are:"
_OPENING = "(The user is here.)"
_SPEAK_FIRST = "(The user is here, and has not spoken. Say something of your own.)"
_DEED = "You may also do one of these now. If so, put its brackets after your face:"
_CATEGORIES = {"doubtful": "The user's last message may have been unkind. Do not reward it."}
_SOURCES = {
    "took_part": "You were part of",
    "saw": "You saw",
    "told": "You heard",
    "user": "You know of the user",
    "self": "You have said of yourself",
}


def prompt_text(data: PromptData, budget: int, language: str) -> str:
    """The context in lines, most important first, up to the first that does not fit."""
    # Every line that quotes comes after the notice, so no budget can keep a quote and drop it.
    lines = [
        *_conduct(data),
        _identity(data),
        *_language(language),
        *_decisions(data),
        *_nature(data, budget // 4),
        *_knowledge(data, budget // 4),
        *reversed([*_past(data)]),
    ]
    return _within(lines, budget)


def prompt_messages(
    data: PromptData, lines: list[Line], instructions: str, budget: int, language: str
) -> list[dict[str, str]]:
    """A system message that seldom changes, the transcript, and the context with the last line.

    The roles alternate, starting and ending with the user, as strict templates demand.
    """
    system = [_identity(data), _MANNER, *_language(language)]
    system += [*_nature(data, len(data.persona)), instructions.strip(), *_past(data)]
    turns = [
        {"role": "assistant" if is_own else "user", "content": "\n".join(map(said, group))}
        for is_own, group in groupby(lines, lambda line: line.is_own)
    ]
    if not turns or turns[-1]["role"] != "user":
        turns.append({"role": "user", "content": _SPEAK_FIRST})
    if turns[0]["role"] != "user":
        turns.insert(0, {"role": "user", "content": _OPENING})
    notes = _within([*_conduct(data), *_decisions(data), *_knowledge(data, budget // 4)], budget)
    faces = " ".join(f"[{face}]" for face in data.faces)
    deeds = "; ".join(f"[{defused(id)}] for {quoted(label)}" for id, label in data.can_do.items())
    ending = f"{_FACE} {faces}" + f"\n{_DEED} {deeds}" * bool(deeds)
    turns[-1]["content"] = f"{notes}\n{ending}\n\n{turns[-1]['content']}"
    return [{"role": "system", "content": "\n".join(filter(None, system))}, *turns]


def said(line: Line) -> str:
    """A line of the transcript, as the companion heard or spoke it."""
    if line.is_own:
        return f"[{line.emotion}] " * bool(line.emotion) + defused(line.text)
    if not line.by_user:
        return f"{quoted(line.other_name)} says: {quoted(line.text)}"
    to = f" to {quoted(line.other_name)}" if line.other_id else ""
    return f"The user says{to}: {quoted(line.text)}"


def _past(data: PromptData) -> Iterator[str]:
    for each in data.summaries:
        yield f"Earlier talks, up to {_when(data, each.time)}: {quoted(each.text)}"


def _within(lines: Iterable[str], budget: int) -> str:
    first, *rest = map(one_line, lines)
    text = _clipped(first, budget)
    for line in rest:
        if len(text) + 1 + len(line) > budget:
            break
        text += f"\n{line}"
    return text


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def _identity(data: PromptData) -> str:
    return f"{NOTICE} You are {quoted(data.name)}, talking with {quoted(data.user_name)}."


def _language(name: str) -> Iterator[str]:
    if name:
        yield (
            f"The game is being played in the language {quoted(name)}. Write in it, unless the user"
            " writes in another. A face in square brackets stays as it is listed."
        )


def _conduct(data: PromptData) -> Iterator[str]:
    if data.crisis:
        yield f"Crisis: the user has spoken of self-harm or danger. {data.crisis}"
    elif rupture := data.rupture:
        yield f"Rupture: {rupture.label}, severity {rupture.severity:g} of 1. {rupture.strategy}"
    if not data.romance:
        yield _NO_ROMANCE
    if data.crisis:
        return
    allows = f" At this tier, {data.allows}." if data.allows else ""
    yield f"Closeness: {data.tier_name}, tier {data.tier} of {data.tier_count}.{allows}"
    if data.tone:
        yield f"Tone: {'; '.join(data.tone)}."
    yield f"Emotion: {data.emotion}." + f" Relationship: {data.state}." * bool(data.state)


def _decisions(data: PromptData) -> Iterator[str]:
    for fact in (each for each in data.facts if each.vital):
        yield f"For the user's health or safety, never forget: {quoted(fact.text)}"
    if data.boundaries:
        yield f"{_AVOID} {listed(data.boundaries[::-1])}."
    for act in data.acts:
        tried = f"The user's last message tried {quoted(act.label)}."
        if act.refusal:
            yield f"{tried} Say no in your own words. The reason: {quoted(act.refusal)}."
        elif act.result == "backfire":
            yield f"{tried} It went badly with you. Show that."
        else:
            taste = "" if act.result in ("", "success") else f" To you it is {quoted(act.result)}."
            yield f"{tried} You accept, and it has happened.{taste}"
    if data.category in _CATEGORIES and not data.crisis:
        yield _CATEGORIES[data.category]
    if data.scene and not data.crisis:
        yield f"What is going on: {quoted(data.scene)}"
    if data.secrets:
        yield f"Keep these secret. If asked, tell and invent nothing: {listed(data.secrets)}."


def _nature(data: PromptData, persona_chars: int) -> Iterator[str]:
    if data.persona:
        yield f"Who you are: {quoted(_clipped(data.persona, persona_chars))}"
    if data.about:
        yield f"What describes you: {listed(data.about)}."
    if data.pronouns != "they":
        yield f"Others call you {data.pronouns}."


def _knowledge(data: PromptData, entry_chars: int) -> Iterator[str]:
    place = f" You are at {quoted(data.place)}." if data.place else ""
    away = _span(data.minutes_away)
    apart = f" Before this talk, you two had not met for {away}. {_NO_BLAME}" if away else ""
    now = f" It is {data.part_of_day}." if data.part_of_day else ""
    yield f"Now: {quoted(data.date)}.{now}{place}{apart}"
    for person in data.company:
        bonds = f" {listed(person.bonds)}." if person.bonds else ""
        yield f"{quoted(person.name)} is here too, and to you is: {person.state}.{bonds}"
    if data.company:
        yield "Speak only as yourself, and do not repeat what another has said."
    if data.bonds:
        yield f"Between you: {listed(data.bonds)}."
    if data.promises and not data.crisis:
        yield f"The user has promised you: {listed(data.promises)}."
    for fact in data.due:
        yield f"Ask how this went, if you have not yet: {_dated(data, fact)}"
    for text in data.lore[:1]:
        yield f"You know: {quoted(_clipped(text, entry_chars))}"
    for fact in (each for each in data.facts if not each.vital):
        source = _SOURCES.get(fact.source) or _SOURCES[fact.about]
        yield f"{source}: {_dated(data, fact)}"
    for text in data.lore[1:]:
        yield f"You know: {quoted(_clipped(text, entry_chars))}"
    for secret in data.shared_secrets:
        yield f"A secret that the user knows too: {quoted(secret)}"
    for feeling in () if data.crisis else data.feelings:
        band = f" ({feeling.band})" if feeling.band else ""
        yield f"{feeling.label}: {feeling.value}{band}, from {listed(map(str, feeling.reasons))}."
    for person in (each for each in data.people if each not in data.company):
        bonds = f" {listed(person.bonds)}." if person.bonds else ""
        yield f"To you, {quoted(person.name)} is: {person.state}.{bonds}"
    for pattern in data.patterns:
        yield f"You may mention that you have noticed: {quoted(pattern.text)}"
    told = {""}
    for milestone in data.milestones:
        said = "" if milestone.context in told else f" The user said: {quoted(milestone.context)}"
        told.add(milestone.context)
        yield f"Milestone: {milestone.label}, {_when(data, milestone.time)}.{said}"
    for item in data.news:
        yield f"News that you know: {quoted(item)}"


def _dated(data: PromptData, fact: FactView) -> str:
    ahead = "; still to come" if fact.due and fact.due > data.time and fact not in data.due else ""
    return f"{quoted(fact.text)} ({'learned ' * (fact.id > 0)}{_when(data, fact.time)}{ahead})"


def _when(data: PromptData, time: int) -> str:
    days = data.days_ago[str(time)]
    return {0: "today", 1: "yesterday"}.get(days, f"{days} days ago")


def _span(minutes: int) -> str:
    if minutes < _AWAY_FROM:
        return ""
    return f"{minutes // HOUR} hours" if minutes < 2 * DAY else f"{round(minutes / DAY)} days"
