"""Turns what people type into plain lower-case words, in clauses."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from unicodedata import ucd_3_2_0  # Frozen tables: every Python version folds text alike.

_PUNCTUATION = str.maketrans(
    {"’": "'", "‘": "'", "`": "'", "´": "'", "ʼ": "'", "“": '"', "”": '"', "«": '"', "»": '"'}
    | {"—": ",", "–": ",", "\ufe0f": "", "\u200b": "", "\u200d": "", "\ufeff": "", "\xad": ""}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_FACES = (
    (re.compile(r"<3+(?![0-9])"), " ❤ "),
    (re.compile(r"(?<![a-z0-9])(?:[:=]-?[dp]|xd+)(?![a-z0-9])"), " 😄 "),
    (re.compile(r";-?[)p](?![a-z])"), " 😉 "),
    (re.compile(r"[:=]-?\)+|\^_?\^"), " 🙂 "),
    (re.compile(r"[:=]['-]?\(+"), " 😞 "),
)
_MASKED = re.compile(r"\b(?:f[*#@]{1,3}c?k?|sh?[*!1]{1,2}t|b[*!1]{1,3}t?ch|a[*$]{2})")
_UNMASKED = {"f": "fuck", "s": "shit", "b": "bitch", "a": "ass"}
_CLOSED_UP = {
    "you 're": "you're",
    "ha ha": "haha",
    "f u": "fuck you",
    "f you": "fuck you",
    "f off": "fuck off",
}
_SPACED_OUT = re.compile(rf"(?<!\S)(?:{'|'.join(_CLOSED_UP)})\b")
_TOKEN = re.compile(
    r"[a-z0-9]+(?:'[a-z]+)?(?![\xc0-\u1fff])|[a-z\xc0-\u1fff]+|[\u3040-\ud7af]"
    r"|[\u2600-\u27bf\U0001f300-\U0001faff]|[.!?;,:()\n*]| - "
)
_QUOTED = re.compile(r""""[^"]{1,400}"|(?<![a-z])'(?:[^']|(?<=[a-z])'(?=[a-z])){1,400}'(?![a-z])""")
_INTRODUCED = re.compile(r"(?<=[a-z]): .*", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.!?\n])\s+")
_STRETCH = re.compile(r"([a-z])\1{2,}")
_LAUGH = re.compile(r"(?:b?w?a|mua)?(?:h+[ae]+){2,}h*|l+o+l+(?:o+l+)*z?|lmf?a+o+|rofl|hah|heh")
_BREAKS = frozenset((*".!?;,:()\n*", " - "))
_COMMON_RANK = 3000

_SHORTHAND = dict(
    pair.split("=")
    for pair in """
    u=you;yu=you;yuo=you;ya=you;r=are;youre=you are;ure=you are;you'r=you are;ur=your;yer=your
    urself=yourself;im=i am;ive=i have;dont=do not;doesnt=does not;didnt=did not;isnt=is not
    arent=are not;wasnt=was not;werent=were not;havent=have not;hasnt=has not;youve=you have
    wouldnt=would not;couldnt=could not;shouldnt=should not;cant=can not;can't=can not
    cannot=can not;wont=will not;won't=will not;aint=is not;ain't=is not;thats=that is
    that's=that is;it's=it is;he's=he is;she's=she is;hes=he is;shes=she is;what's=what is
    whats=what is;there's=there is;who's=who is;let's=let us;theyre=they are;wanna=want to
    gonna=going to;gotta=got to;kinda=kind of;imma=i am going to;idk=i do not know;pls=please
    plz=please;thx=thanks;thanx=thanks;ty=thank you;tysm=thank you so much;thankyou=thank you
    sry=sorry;soz=sorry;cuz=because;coz=because;bc=because;ily=i love you;luv=love;nvm=never mind
    stfu=shut the fuck up;gtfo=get the fuck out;kys=kill yourself;kms=kill myself;fk=fuck
    fck=fuck;fuk=fuck;fuc=fuck;fuckin=fucking;fking=fucking;fkn=fucking;effing=fucking
    yoiu=you;yoy=you;yoyr=your;yuor=your;h8=hate;fuckoff=fuck off;fuckyou=fuck you
    shutup=shut up;dumbarse=dumbass;looser=loser;fukin=fucking;fuking=fucking;fack=fuck
    biatch=bitch;bich=bitch;arsehole=asshole;soo=so;noo=no;tooo=too;jk=just kidding;rn=right now
    """.strip()
    .replace("\n    ", ";")
    .split(";")
)
_OFTEN_MISSPELT = """
    stupid idiot useless worthless pathetic annoying asshole bastard faggot fucking retard moron
    bitch disgusting
"""
_MISSPELT = {
    typo: word
    for word in _OFTEN_MISSPELT.split()
    for at in range(1, len(word))
    for typo in (
        word[:at] + word[at + 1 :],
        word[:at] + word[at] + word[at:],
        word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :],
        *(word[:at] + vowel + word[at + 1 :] for vowel in "aeiou" if word[at] in "aeiou"),
    )
    if len(typo) > 4 and typo not in ("batch", "botch", "butch", "bustard", "retread", "retards")
}
"""Each insult, by its one-letter typos."""
_ENDINGS = {"re": "are", "m": "am", "ve": "have", "ll": "will", "d": "would"}


@dataclass(frozen=True, slots=True)
class Message:
    """A message, tidied for reading.

    Attributes:
        words: Every word and emoji, with short forms written out and all laughs as "haha".
        line: The words with "," at each break between clauses, joined by spaces.
        clauses: The user's own clauses, which leaves out whatever they quote, or introduce with
            a colon.
        shouting: Whether it is mostly in capitals.
        exclaims: Whether it has an exclamation mark.
        asks: Whether it has a question mark.
        acts: Whether it has an action between asterisks.
    """

    words: list[str]
    line: str
    clauses: list[str]
    shouting: bool
    exclaims: bool
    asks: bool
    acts: bool


def fold(text: str) -> str:
    """Lower case, with plain punctuation and no accents."""
    return _ACCENTS.sub("", ucd_3_2_0.normalize("NFKD", text.translate(_PUNCTUATION))).lower()


def sentences(text: str) -> list[str]:
    """A text's sentences, each with its closing punctuation."""
    return _SENTENCE_END.split(text.strip())


def is_emoji(word: str) -> bool:
    """Whether one of a message's words is an emoji."""
    return "\u2600" <= word <= "\u27bf" or word >= "\U0001f300"


def parse(text: str, ranks: Mapping[str, int]) -> Message:
    """Tidies `text`. `ranks` orders English words by frequency, to undo stretched ones."""
    plain = _MASKED.sub(lambda masked: _UNMASKED[masked[0][0]], fold(text))
    plain = _SPACED_OUT.sub(lambda found: _CLOSED_UP[found[0]], plain)
    for face, emoji in _FACES:
        plain = face.sub(emoji, plain)
    tokens = _tokens(plain, ranks)
    line = " ".join(tokens)
    unquoted = _INTRODUCED.sub("", _QUOTED.sub(",", plain))
    own = line if unquoted == plain else " ".join(_tokens(unquoted, ranks))
    return Message(
        words=[token for token in tokens if token != ","],
        line=line,
        clauses=[clause for part in own.split(",") if (clause := part.strip())],
        shouting=len(text) > 5 and text.isupper(),
        exclaims="!" in plain,
        asks="?" in plain,
        acts=plain.count("*") > 1,
    )


def _tokens(plain: str, ranks: Mapping[str, int]) -> list[str]:
    tokens: list[str] = []
    for token in _TOKEN.findall(plain):
        if token in _BREAKS:
            if tokens and tokens[-1] != ",":
                tokens.append(",")
        else:
            tokens += _written_out(token, ranks).split()
    return tokens


def _written_out(word: str, ranks: Mapping[str, int]) -> str:
    if word in ranks and word not in _SHORTHAND:
        return word
    if len(word) < 40 and _LAUGH.fullmatch(word):
        return "haha"
    if word not in _SHORTHAND and _STRETCH.search(word):
        doubled, single = _STRETCH.sub(r"\1\1", word), _STRETCH.sub(r"\1", word)
        common = ranks.get(doubled, _COMMON_RANK) < _COMMON_RANK
        word = single if not common and (single in ranks or single in _SHORTHAND) else doubled
    if word in _SHORTHAND:
        return _SHORTHAND[word]
    if word not in ranks and (meant := _MISSPELT.get(word)):
        return meant
    if word.endswith("n't"):
        return f"{word[:-3]} not"
    stem, _, ending = word.partition("'")
    return f"{_SHORTHAND.get(stem, stem)} {_ENDINGS.get(ending, '')}" if ending else word
