"""Events as sentences, for the logs of the sandbox and the debugger."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from heartstrings.engine.events import Event
from heartstrings.errors import HeartstringsError
from heartstrings.rules.calendar import clock_face
from heartstrings.rules.phrases import in_words
from heartstrings.world import World

SENTENCES = {
    "value_changed": "{who}'s {dimension} toward {toward} went from {old_value} to {new_value}",
    "state_changed": "{who} now sees {toward} as {new_state}, no longer {old_state}",
    "state_unlocked": "{who} sees {toward} as {state} for the first time",
    "emotion_changed": "{who} looks {new_emotion} to {toward}",
    "met": "{who} met {toward}",
    "activity_performed": "{actor} chose “{activity}” with {target}: {result}",
    "gift_given": "{actor} gave {target} {item}: {taste}",
    "activity_available": "{toward} can now choose “{activity}” with {who}",
    "memory_formed": "{who} will remember this of {toward}: {memory}",
    "habit_noticed": "{who} noticed a habit of {toward}'s: {tag}",
    "day_started": "Day {day} began",
    "season_started": "{season} began",
    "era_changed": "The era went from {old_era} to {new_era}",
    "flag_changed": "The flag “{flag}” changed",
    "attribute_changed": "{who}'s {attribute} went from {old_value} to {new_value}",
    "emitted": "The rules emitted “{name}”, for {who} toward {toward}",
    "away_changed": "{who} {away}",
    "stop_reached": "{who} reached a stop at {location} (spot: {spot}, doing: {doing})",
    "walk_started": "{who} set off for {location} (spot: {spot}, doing: {doing})",
    "character_added": "{who} arrived",
    "character_removed": "{who} left",
    "character_moved": "{who} went from {old_location} to {new_location}",
    "child_expected": "{who} is expecting a child with {partner}",
    "character_born": "{who} was born",
    "character_died": "{who} died (cause: {cause})",
    "life_stage_changed": "{who} went from {old_stage} to {new_stage}",
    "player_succeeded": "{player} took the place of {predecessor}",
    "bond_formed": "{source} has a new bond with {target}: {kind}",
    "bond_ended": "{source}'s bond with {target} ended: {kind} ({reason})",
    "activity_witnessed": "{who} saw {actor} choose “{activity}” with {target}",
    "rumour_heard": "{who} heard from {teller} that {actor} chose “{activity}” with {target}",
    "jealousy_felt": "{who} is jealous over {toward}, because of {rival}",
    "lie_exposed": "{who} saw through a lie of {liar}'s",
    "secret_learned": "{who} learned “{secret}”, told by {teller}",
    "secret_traced": "{who} found out that {teller} told “{secret}”",
    "promise_made": "{actor} promised {to} “{promise}”",
    "promise_kept": "{actor} kept a promise to {to}: {promise}",
    "promise_broken": "{actor} broke a promise to {to}: {promise}",
    "reputation_changed": "{toward}'s reputation with {group} went from {old_value} to {new_value}",
    "storylet_ready": "“{storylet}” is ready with {who}",
    "storylet_started": "“{storylet}” began with {who}",
    "storylet_ended": "“{storylet}” with {who} ended (choice: {choice})",
    "approached": "{who} came to {toward} with “{storylet}”",
    "tier_changed": "{who} went from tier {old_tier} to {new_tier} with {user}",
    "rupture_started": "Something came between {who} and {user}: {rupture_type}",
    "rupture_repaired": "{who} and {user} got over it: {rupture_type}",
    "milestone_reached": "{who} and {user} reached a milestone: {milestone}",
    "pattern_noticed": "{who} noticed a pattern in {user}: {pattern_type}, {subject}",
    "fact_learned": "{who} learned of {user}: {text}",
    "crisis_detected": "{user} may have spoken of danger to {who}",
    "minor_suspected": "{user} told {who} that they are under age",
    "message_withheld": "{user} wrote something to {who} that no LLM may see",
    "session_ended": "A conversation between {who} and {user} ended",
    "user_forgotten": "{who} forgot {user}",
}
_PEOPLE = frozenset(
    ("who", "toward", "actor", "target", "source", "user", "to", "teller", "rival", "liar")
) | {"player", "heir", "predecessor"}
_KINDS = {"kind": "bond", "stage": "life_stage", "rupture_type": "rupture"}


def event_sentence(world: World, event: Sequence[Any]) -> str:
    """An event, given as its type and its arguments. One with no sentence lists them by name."""
    type, *arguments = event
    fields = Event.types[type].__match_args__ if type in Event.types else ()
    words = {key: _word(world, key, value) for key, value in zip(fields, arguments, strict=False)}
    with suppress(KeyError):
        return SENTENCES[type].format_map(words) + "."
    details = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in words.items())
    return f"{in_words(type)}: {details}." if details else f"{in_words(type)}."


def log_line(world: World, time: int, event: Sequence[Any]) -> tuple[str, Sequence[Any], str]:
    """What a log keeps of an event: its time in words, itself, and its sentence."""
    return time_text(world, time), event, event_sentence(world, event)


def time_text(world: World, time: int) -> str:
    """Such as "Day 3, 01:30", or under a calendar the date. The day turns as the rules say."""
    day = world.date(time).text if _has_dates(world) else f"Day {world._engine.clock.day_of(time)}"
    return f"{day}, {clock_face(time):0>5}"


def clock_text(world: World) -> str:
    """The time now. A date has the day's number too, which conditions and playtests count by."""
    return time_text(world, world.time()) + f" (day {world.day()})" * _has_dates(world)


def _has_dates(world: World) -> bool:
    return "calendar" in world.rules.document


def _word(world: World, key: str, value: object) -> str:
    """A name or a label. An id that the world no longer has stays an id."""
    if key == "away":
        return "went away" if value else "came back"
    if not isinstance(value, str):
        return str(value).lower()
    kind = key.removeprefix("old_").removeprefix("new_")
    if not value:
        return "nobody" if key in _PEOPLE else "nowhere" if kind == "location" else "none"
    if key in ("group", "choice"):
        return in_words(value)
    with suppress(HeartstringsError):
        if key in _PEOPLE:
            return str(world.character(value).name)
        if kind != "flag":
            return str(world.label(_KINDS.get(kind, kind), value))
    return value
