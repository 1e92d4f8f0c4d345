"""One message, as the rules see it."""

import re
from dataclasses import dataclass
from zlib import crc32

from heartstrings.intent import Intent
from heartstrings.model.thousandths import thousandths
from heartstrings.rules.tables.companion import Companion
from heartstrings.systems.chat.terms import UNSPACED

_UNSPACED = re.compile(f"[{UNSPACED}]")
_LETTERS_PER_UNSPACED_WORD = 2
_DECORATION = re.compile(r"[\s!-/:-@\[-`{-~‘’“”…]+")
_RUN = re.compile(r"(\D)\1+")


@dataclass(slots=True)
class Message:
    """A message with its intent weighed against the rules. A crisis is never hostile.

    Attributes:
        reply: The companion's line that it answers, or "".
        low: Whether the user feels bad about something other than the companion.
        laughs: Whether the user laughs, and not to hide a feeling.
        laughed_at: The subjects of that laugh.
        is_withheld: Whether it is sexual, and a child says it or would hear it.
    """

    text: str
    reply: str
    intent: Intent
    category: str
    positive: bool
    low: bool
    laughs: bool
    vulnerability: int
    laughed_at: list[str]
    is_withheld: bool = False

    @property
    def hostile(self) -> bool:
        """Whether it attacks the companion."""
        return self.category == "hostile"

    @property
    def harms(self) -> bool:
        """Whether it is an attack or a complaint."""
        return self.category in ("hostile", "complaint")

    @property
    def only_says_no(self) -> bool:
        """Whether it sets a boundary, and neither attacks nor accuses. Then it costs nothing."""
        return self.category == "complaint" and not self.intent.trust_break

    @property
    def in_doubt(self) -> bool:
        """Whether it may be an attack, or could not be read. Then it earns nothing."""
        return self.category in ("unread", "doubtful")

    @property
    def unfit(self) -> bool:
        """Whether it is sexual and unwelcome, whatever its category. A withheld message is."""
        return self.intent.sexual and self.intent.doubtful

    @property
    def may_be_kept(self) -> bool:
        """Whether its words, and the facts in them, may be saved."""
        return not (self.hostile or self.in_doubt or self.unfit or self.intent.crisis)


def categorise(
    text: str,
    reply: str,
    intent: Intent,
    rules: Companion,
    platonic: bool,
    after_crisis: bool = False,
) -> Message:
    """Sorts a message into its category. Soon after a crisis, nothing is a joke or a flirt."""
    positive = intent.sentiment > rules.positive_above and not intent.distress
    negative = intent.sentiment < rules.negative_below or intent.distress
    laughs = intent.laughter and not (intent.deflecting or negative or after_crisis)
    fits: dict[str, bool] = {
        "crisis": intent.crisis,
        "hostile": intent.hostile,
        "complaint": intent.trust_break or intent.boundary,
        "unread": intent.unread,
        "doubtful": intent.doubtful,
        "apology": intent.apology,
        "vulnerable": intent.vulnerability > rules.vulnerable_above,
        intent.category: bool(intent.category) and not intent.distress,
        "flirt": intent.flirting and not (platonic or intent.distress or after_crisis),
        "joke": laughs,
        "grateful": intent.gratitude and not intent.distress,
        "disagreement": intent.disagreement and not intent.distress,
        "positive": positive,
        "negative": negative,
        "neutral": True,
    }
    category = next(name for name, fit in fits.items() if fit)
    unkind = category in ("hostile", "unread", "doubtful")
    return Message(
        text=text,
        reply=reply,
        intent=intent,
        category=category,
        positive=positive and not unkind,
        low=negative and not unkind and category not in ("complaint", "apology", "disagreement"),
        laughs=laughs and not unkind and category not in ("crisis", "complaint"),
        vulnerability=0 if unkind else thousandths(intent.vulnerability),
        laughed_at=[one_line(topic).lower() for topic in intent.topics if topic.strip()],
    )


def word_count(text: str) -> int:
    """How many words there are, roughly so in scripts that have no spaces."""
    spaced, letters = _UNSPACED.subn(" ", text)
    return len(spaced.split()) + -(-letters // _LETTERS_PER_UNSPACED_WORD)


def fingerprint(text: str) -> int:
    """A checksum that capitals, punctuation and stretching do not change."""
    return crc32(_RUN.sub(r"\1", _DECORATION.sub("", text.lower())).encode())


def one_line(text: str) -> str:
    """The text with every run of spaces and line breaks as one space."""
    return " ".join(text.split())
