"""Which emotions the companion may show in answer to a message."""

from heartstrings.engine.compiled.activity import SUCCESS, Result
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.appraisal import show_reaction
from heartstrings.model.chat import Chat, Session
from heartstrings.model.pair import Pair
from heartstrings.model.thousandths import thousandths
from heartstrings.systems.chat.companions import (
    chat_of,
    chat_rules,
    edit_chat,
    holds,
    in_crisis,
    is_strained,
    last_crisis,
    tone_of,
)
from heartstrings.systems.chat.message import Message


def required_by(engine: Engine, pair: Pair, message: Message) -> str:
    """The face that distress or a recent crisis requires, whatever the message says; or ""."""
    if message.category == "crisis":
        return _face_for(engine, "crisis")
    if in_crisis(engine, pair):
        return _face_for(engine, "negative" if message.low or message.harms else "neutral")
    return _face_for(engine, "negative") if message.intent.distress and not message.harms else ""


def in_place_of_a_smile(engine: Engine, pair: Pair, result: Result) -> str:
    """The calm face, if things are strained and this result would bring a smile; or else ""."""
    dimensions = engine.rules.dimensions
    hurts = any(amount * dimensions[at].sign < 0 for at, amount in result.shifts)
    smiles = _is_smile(engine, result.emotion) if result.emotion else not hurts
    return _face_for(engine, "neutral") if smiles and is_strained(engine, pair) else ""


def follow(engine: Engine, pair: Pair, session: Session, message: Message) -> None:
    """Marks the session sombre if a smile would be wrong, and corrects the face shown."""
    hurts = message.low or message.intent.distress or message.category == "vulnerable"
    session.sombre = hurts or message.harms or message.in_doubt
    # An activity that the message named may have brought a smile since.
    own = chat_rules(engine).activities[message.category].results[SUCCESS].emotion
    if face := required_by(engine, pair, message) or (own if hurts and session.acts else ""):
        show(engine, pair, face)
    elif is_strained(engine, pair) and _is_smile(engine, pair.reaction):
        show(engine, pair, _face_for(engine, "neutral"))


def allowed(engine: Engine, pair: Pair) -> list[str]:
    """The emotions that a reply may choose from."""
    rules, chat = chat_rules(engine), chat_of(engine, pair)
    faces = [engine.rules.settings.default_emotion, _face_for(engine, "negative")]
    if in_crisis(engine, pair):
        return list(dict.fromkeys(faces))
    strained = is_strained(engine, pair)
    if not (strained and _is_smile(engine, pair.emotion)):
        faces.append(pair.emotion)
    if not (chat.rupture or (chat.session and chat.session.sombre)):
        faces.append(engine.rules.state[pair.state].resting)
        is_cool = tone_of(engine, pair, "warmth") < thousandths(rules.tones["warmth"].low_below)
        if not (is_cool or strained):
            faces.append(_face_for(engine, "joke"))
        own = rules.table.faces
        faces = [face for face in faces if face not in own or face == pair.emotion]
        faces += [face for face, condition in own.items() if holds(engine, pair, condition)]
    return list(dict.fromkeys(without_romance(engine, pair, face) for face in faces))


def without_romance(engine: Engine, pair: Pair, face: str) -> str:
    """The face, or where romance is off the one that stands in for a romantic one."""
    return engine.rules.platonic_emotions.get(face, face) if pair.platonic else face


def show(engine: Engine, pair: Pair, face: str) -> None:
    """Shows a face. After a crisis it lasts, so that a resting smile does not come back."""
    edit_chat(engine, pair)
    crisis = last_crisis(pair.toward)
    show_reaction(engine, pair, face)
    if crisis is not None and in_crisis(engine, pair):
        over = crisis + chat_rules(engine).table.crisis_minutes + 1
        pair.reaction_ends = max(pair.reaction_ends, over)


def clear_crisis(engine: Engine, pair: Pair) -> None:
    """Ends the crisis period, and clears the reaction of each companion who talked during it."""
    began = last_crisis(pair.toward) or 0
    for each in list(pair.toward.felt_by.values()):
        if (chat := each.chat) and (chat.last_crisis is not None or _has_talked(chat, began)):
            edit_chat(engine, each).last_crisis = None
            show_reaction(engine, each, "")


def _has_talked(chat: Chat, since: int) -> bool:
    return chat.session is not None or bool(chat.messages and chat.messages[-1].time >= since)


def _is_smile(engine: Engine, face: str) -> bool:
    """Whether it is romantic, or a joke's face, or falls back to one of those."""
    emotions, laughing = engine.rules.tables.emotions, _face_for(engine, "joke")
    while face in emotions and face != engine.rules.settings.default_emotion:
        if face == laughing or emotions[face].romantic:
            return True
        face = emotions[face].fallback
    return False


def _face_for(engine: Engine, category: str) -> str:
    face = chat_rules(engine).activities[category].results[SUCCESS].emotion
    return face or engine.rules.settings.default_emotion
