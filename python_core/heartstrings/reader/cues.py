"""Phrases that signal thanks, a secret, a laugh or a disagreement."""

import re

from heartstrings.reader.phrasing import openings, phrases
from heartstrings.reader.text import Message

_SO = r"(?:(?:so|very|really|truly|terribly|honestly|just|actually|way|a bit|totally) ){0,3}"

GRATITUDE = phrases(
    r"(?<!no )(?<!no , )(?:thanks|thank you)(?! (?:to|for nothing)\b)|cheers for|🙏",
    r"i (?:\w+ )?appreciate (?:you|it|that|this|your)|grateful (?:to you|for you|you)",
    rf"(?:that|this|you|it) {_SO}(?:helped|helps)|means (?:a lot|so much|the world)",
)
SECRET = phrases(
    r"(?:never|not) (?:\w+ ){0,2}(?:told|tell|said|shared|admitted) (?:\w+ ){0,3}"
    r"(?:anyone|anybody|a soul|out loud|aloud)",
    r"(?:nobody|no one) (?:else )?knows (?:this|that|about|i|but)|(?:nobody|no one) else knows",
    r"(?:just )?between (?:you and me|us)(?= ,|$)|keep "
    r"(?:a secret|this (?:to yourself|between us))",
    r"(?:tell you|here is|i have|i have got) (?:a|my) (?:\w+ )?(?:secret|confession)(?! \w)",
    r"my (?:\w+ )?secret is|i (?:have to |must |need to )?confess|confession time|i secretly",
    r"(?:first|only) (?:person|one) i have (?:ever )?told|i have been (?:hiding|secretly)",
)
# The usual excuse in an apology. The model reads it as an apology even when it stands alone.
ONLY_A_BAD_DAY = re.compile(
    rf"i (?:had|have had|am having|was having) a {_SO}bad day(?: today| at (?:the )?\w+)?(?: ,)?"
)
DEFLECTING = phrases(
    r"(?:change|changing) the subject|enough about me|never mind|moving on|forget i said",
    r"(?:let us|rather) (?:not talk about|talk about something else)|it is (?:nothing|whatever)",
    r"i am fine (?:, )?haha|haha (?:, )?(?:anyway|whatever|i am fine|it is fine)|no big deal",
)
LAUGHTER = phrases(
    r"(?:that|you) (?:is|was|are) (?:(?:so|really|too|pretty|actually) )?(?:funny|hilarious)",
    r"(?:made|make|making) me (?:laugh|giggle|snort)|(?:crack|cracked|cracking) me up|good one",
    r"i am (?:still )?(?:laughing|cackling|wheezing)|can not stop laughing|^ha",
)

DISAGREEMENT = openings(
    r"i (?:\w+ ){0,2}(?<!not )disagree|i (?:do|can) not (?:really )?(?:agree|buy (?:that|it))",
    rf"(?:you are|that is) {_SO}(?:wrong|mistaken|not (?:true|right|correct|fair|how|what i))",
    r"i do not think (?:so|that is (?:true|right|fair)|you are right)|i beg to differ",
    r"i see (?:it|things) differently|you have (?:got )?(?:it|that|this) (?:all )?wrong",
)
SAFE = openings(
    rf"i am {_SO}(?:fine|ok|okay|alright|all right|safe)(?: now| really| honestly| thanks)?$",
    r"(?:(?:it|that) was a )?false alarm|i am not (?:suicidal|in (?:any )?danger)",
)


def opens_a_clause(cue: re.Pattern[str], message: Message, name: frozenset[str]) -> bool:
    """Whether any of the user's own clauses opens with the cue, the companion's name aside."""
    return any(
        cue.match(" ".join(word for word in clause.split() if word not in name))
        for clause in message.clauses
    )
