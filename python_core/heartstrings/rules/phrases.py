"""Text for players, in a form that a game can translate. `results/phrases.gd` is its twin."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple, Self
from warnings import warn

from heartstrings.rules.placeholders import (
    OTHER,
    SELECT,
    Field,
    Parts,
    has_loose_braces,
    head_and_word,
    parts_of,
)

Value = str | int | bool
Args = Mapping[str, Value]

OWN = "heartstrings"
"""The context of the core's own sentences. A label's is its kind, and a scene's its id."""
REASON, NEWS, REFUSAL, CAUSE, GREETING = "reason", "news", "refusal", "cause of death", "greeting"
NAME_CONTEXTS = {"name": "name", "given_name": "given name", "family_name": "family name"}
PRONOUNS = {
    "they": {"they": "they", "she": "she", "he": "he", "you": "you"},
    "them": {"they": "them", "she": "her", "he": "him", "you": "you"},
    "their": {"they": "their", "she": "her", "he": "his", "you": "your"},
    "theirs": {"they": "theirs", "she": "hers", "he": "his", "you": "yours"},
    "themself": {"they": "themself", "she": "herself", "he": "himself", "you": "yourself"},
}
"""Each form, by someone's `pronouns`."""
ALWAYS_KNOWN = ("gender", "pronouns", *PRONOUNS, *(each.capitalize() for each in PRONOUNS))
"""The words that a `Subject` can answer by itself."""
_NO_ARGS: Args = {}


class Message(NamedTuple):
    """An entry in a translation.

    Attributes:
        number: The placeholder that chooses between `text` and `plural`.
    """

    text: str
    context: str = ""
    plural: str = ""
    number: str = ""


class Phrase(str):
    """English text that remembers how it was put together.

    Attributes:
        args: What fills its placeholders. A nested Phrase is translated too, and a plain string
            never is.
    """

    message: Message
    args: Args

    def __new__(cls, message: Message | str, args: Args = _NO_ARGS, /) -> Self:
        if isinstance(message, str):
            message = Message(message)
        phrase = super().__new__(cls, ENGLISH.original(message, args) if args else message.text)
        phrase.message, phrase.args = message, args
        return phrase

    @property
    def template(self) -> str:
        """The text to translate, with its `{placeholders}`."""
        return self.message.text


class Subject(str):
    """A person or a thing in a sentence: the text that is shown, and what a `select` can ask.

    Attributes:
        pronouns: "" for a thing.
    """

    shown: str
    id: str
    gender: str
    pronouns: str

    def __new__(cls, shown: str, id: str = "", gender: str = "", pronouns: str = "") -> Self:
        subject = super().__new__(cls, shown)
        subject.shown, subject.id, subject.gender, subject.pronouns = shown, id, gender, pronouns
        return subject


class Language:
    """Turns phrases into text. The base class has no translations."""

    locale = "en"
    _showing: tuple[str, ...] = ()

    def translation(self, message: Message, count: int) -> str:
        """A message in this language, or ""."""
        return ""

    def ask(self, path: str, people: dict[str, str]) -> Value | None:
        """A placeholder that only a translation has, for these ids by role."""
        return None

    def text(self, value: Value) -> str:
        """Anything from the core. A translation that cannot be filled in gives way to English."""
        if isinstance(value, Subject):
            return self.text(value.shown)
        if not isinstance(value, Phrase):
            return _key_of(value)
        message, args = value.message, value.args
        translated = self.translation(message, _count_of(message, args))
        if translated and not args and has_loose_braces(message.text):
            return translated
        if translated and (filled := self._if_whole(translated, message, args)) is not None:
            return filled
        if translated:
            warn(
                f'the translation of "{message.text}" is broken. Run heartstrings check.',
                stacklevel=1,
            )
        return self.original(message, args) if args else message.text

    def _if_whole(self, translated: str, message: Message, args: Args) -> str | None:
        if has_loose_braces(translated) and not has_loose_braces(message.text):
            return None
        try:
            return self._filled(parts_of(translated), args, is_translated=True)
        except (LookupError, ValueError):
            return None

    def original(self, message: Message, args: Args) -> str:
        """The text as it was written, in which a placeholder that nothing fills stays text."""
        is_plural = message.number and _count_of(message, args) != 1
        text = message.plural if is_plural else message.text
        try:
            return self._filled(parts_of(text), args, is_translated=False)
        except ValueError:
            return text

    def _filled(self, parts: Parts, args: Args, is_translated: bool) -> str:
        pieces = []
        for part in parts:
            if isinstance(part, str):
                pieces.append(part)
                continue
            given = args.get(part.path)
            value = self._worked_out(part.path, args, is_translated) if given is None else given
            if isinstance(part, Field):
                pieces.append(self._shown(part, value) if given is None else self.text(given))
            elif part.kind != SELECT:
                raise ValueError(part.kind)
            else:
                key = OTHER if value is None else _key_of(value)
                chosen = part.branches.get(key, part.branches[OTHER])
                pieces.append(self._filled(chosen, args, is_translated))
        return "".join(pieces)

    def _shown(self, field: Field, value: Value | None) -> str:
        outer, self._showing = self._showing, (*self._showing, field.path)
        try:
            return f"{{{field.path}}}" if value is None else self.text(value)
        finally:
            self._showing = outer

    def _worked_out(self, path: str, args: Args, may_ask: bool) -> Value | None:
        head, word = head_and_word(path)
        if word not in ALWAYS_KNOWN:
            return self._asked(path, args) if may_ask else None
        who = args.get(head) if head else next(filter(_is_a_person, args.values()), "")
        if who is None and (who := self._asked(head, args) if may_ask else None) is None:
            return None
        gender, pronouns = (who.gender, who.pronouns) if isinstance(who, Subject) else ("", "")
        if word in ("gender", "pronouns"):
            return gender if word == "gender" else pronouns or "they"
        message = pronoun(word.lower(), pronouns or "they")
        text = (may_ask and self.translation(message, 1)) or message.text
        return text if word.islower() else text[:1].upper() + text[1:]

    def _asked(self, path: str, args: Args) -> Value:
        people = {k: v.id for k, v in args.items() if isinstance(v, Subject) and v.pronouns}
        # A placeholder that is already being filled would recurse for ever.
        if path in self._showing or (value := self.ask(path, people)) is None:
            raise LookupError(path)
        return value


class _English(Language):
    def text(self, value: Value) -> str:
        return value if isinstance(value, str) else _key_of(value)


ENGLISH = _English()


class Template:
    """One of the core's own sentences. Calling it fills it in.

    Each is made once, at a module's top level, so that `Template.all` lists them for translators.

    Args:
        needs: Keys of the rules or words of conditions, with spaces between. A game that has none
            of them cannot show it.
        count: The placeholder whose number a translation's plural forms follow.
        plural: Its text for a count other than 1, if that differs.
        people: The roles of any who are passed to it, and whom the English does not name.
    """

    all: ClassVar[list["Template"]] = []

    def __init__(
        self, text: str, needs: str = "", count: str = "", plural: str = "", people: str = ""
    ) -> None:
        self.message = Message(text, OWN, (plural or text) if count else "", count)
        self.needs, self.people = needs.split(), people.split()
        self._plain = Phrase(self.message)
        Template.all.append(self)

    def __call__(self, **args: Value) -> Phrase:
        return Phrase(self.message, args) if args else self._plain


def pronoun(form: str, pronouns: str) -> Message:
    """Such as "her", for the form "their" and the pronouns "she"."""
    return Message(PRONOUNS[form][pronouns], f"pronoun: {form}")


def plain(context: str, text: str) -> Phrase:
    """A text from the rules that has no placeholders."""
    return Phrase(Message(text, context))


def label_of(kind: str, id: str, label: str = "") -> Phrase:
    """A rule's label, or else its id as words: `close_friend` becomes "Close friend"."""
    return plain(kind, label or in_words(id))


def noun_of(kind: str, id: str, label: str = "") -> Phrase:
    """Like `label_of`, for the middle of a sentence."""
    return plain(f"{kind} in a sentence", label or id.replace("_", " "))


def in_words(id: str) -> str:
    """An id as a heading."""
    words = id.replace("_", " ")
    return words[:1].upper() + words[1:]


def signed(amount: int) -> str:
    """Such as "+4" or "−4", with a true minus sign."""
    return f"{amount:+}".replace("-", "−")


def _is_a_person(value: Value) -> bool:
    return isinstance(value, Subject) and bool(value.pronouns)


def _key_of(value: Value) -> str:
    """What a `select` compares with its cases."""
    if isinstance(value, Subject):
        return value.id
    return str(value).lower() if isinstance(value, bool) else str(value)


def _count_of(message: Message, args: Args) -> int:
    """A fraction, which comes as text, counts as many."""
    count = args.get(message.number, 1)
    return abs(count) if isinstance(count, int) else 2
