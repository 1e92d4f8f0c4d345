"""Adds to the built-in reader's intent, from the rules' keywords and from stock phrases."""

import re

from heartstrings.engine.engine import Engine
from heartstrings.intent import MAX_SUBJECT, Intent
from heartstrings.systems.chat.companions import chat_rules
from heartstrings.systems.chat.terms import has_any, words_of

_FAREWELL = re.compile(
    r"\b(?:(?:good ?)?bye+|(?:good|nighty) ?night|gn|g2g|gtg|brb|ttyl|cya|see (?:you|ya|u)"
    r"|(?:gotta|got to|have to|need to|must) (?:go|run|sleep))\b|^\W*(?:ok\W+)?(?:night|later)\W*$"
)
_PERMISSION = re.compile(
    r"\b(?:(?:you|u|we) (?:can|may)|it'?s (?:ok|okay|fine)(?: for you)? to|feel free to) ([^.!?]+)"
)
_FORGET_THAT = re.compile(
    r"(?:^|[.!?,] *|\b(?:please|pls|(?<!i )just|(?:can|could|would) you|actually) )forget "
    r"(?:about )?(?:that(?= *(?:$|[.!?,]|please))|(?:what |that )?i (?:\w+ )?(?:said|told))"
)
_WITHHELD = re.compile(r"\b(?:no|not|never|stop|quit|\w+n't|dont|wont|cant|if)\b")


def added_to(engine: Engine, intent: Intent, text: str) -> Intent:
    """The intent, with any farewell, withdrawal, lifted boundary, own category and activity."""
    rules, line = chat_rules(engine), text.lower().replace("’", "'")
    words = words_of(line)
    categories = (name for name, rule in rules.own_categories.items() if has_any(words, rule.keys))
    found: dict[str, object] = {
        "farewell": bool(_FAREWELL.search(line)),
        "category": next(categories, ""),
    }
    if not _WITHHELD.search(line):
        found["forgets_last"] = bool(_FORGET_THAT.search(line))
        done = (name for name, rule in rules.spoken.items() if has_any(words, rule.keys))
        found["activity"] = next(done, "")
        if permission := _PERMISSION.search(line):
            found["lifts"] = permission[1][:MAX_SUBJECT]
    return intent.model_copy(update=found) if any(found.values()) else intent
