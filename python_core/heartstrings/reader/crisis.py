"""Decides whether a message speaks of suicide, self-harm or being in danger."""

import re

from heartstrings.reader import words
from heartstrings.reader.phrasing import any_of, phrases
from heartstrings.reader.purpose import Chances
from heartstrings.reader.text import Message, fold, sentences

_GRAVE = words.DYING | words.MEANS | words.VIOLENCE
# How sure the model must be: surer of a long message, and surest if it has no grave word.
_LIKELY, _IF_LONG, _IF_LONG_AND_MILD = 0.25, 0.35, 0.65
_LONG_WORDS = 14

_WANT = r"(?:want|wanted|wanting|going|planning|plan|ready|about|need|tried|decided|urge) to"
_ADVERBS = r"(?:(?!not|never)\w+ ){0,2}"
# After these, "suicide" is the act itself, and not the first half of a name or a subject.
_AFTER = any_of(r"""
    again and or but so because if when i it now right today tonight tomorrow soon this next all a
    every for since by with in on at after before as too more lot haha tbh though \w+ly
""")
_OF_LIFE = "(?:back|more|seriously|insurance|savings|jacket|in a new|in a different)"
_PLAIN = phrases(
    rf"(?<!not )(?<!never )(?:{_WANT}|thinking (?:about|of)|will|should|might) {_ADVERBS}"
    r"(?:(?:kill|hang|harm|unaliv)\w* my ?self|(?:end|ending|take|taking) my (?:own )?life"
    rf"(?! {_OF_LIFE}\b)|(?:end|ending) it all|(?:comm?it|attempt|tr[yi]|consider)\w* suicide)",
    rf"(?<!not )(?<!never )(?:{_WANT}|thinking (?:about|of)|will|should|might) "
    r"(?:(?!not|never|about|on |discuss|prevent|study|research|cover|mention|understand)\w+ ){0,2}"
    rf"suicide(?= {_AFTER}\b| \W|$)",
    rf"i (?:am|feel|have been|was) {_ADVERBS}(?:suicidal|self ?harming)",
    rf"i {_ADVERBS}(?:want|deserve) to (?:just )?(?:die|be dead)(?= ,|$| haha)",
    r"wish i (?:was|were) dead|better off dead|not want to (?:be alive|live any ?more)",
    r"(?:rap|molest)(?:ed|e?s|ing) me|(?:makes?|made|forc\w+) me (?:to )?have sex",
)
_NAMED = phrases(
    r"suicid\w+|unaliv\w+|overdos\w+|self ?harm\w*|(?:kill|hurt|harm|cut|hang|shoot)\w* my ?self",
    r"end(?:ing)? (?:it|things|my life|myself)|to (?:die|be dead)|(?:be|stay)\w* alive|without me",
    r"(?:want|reason|will) to (?:live|exist)|my wrists?",
    r"(?:t(?:ook|aken?|aking)|swallow\w*|have(?: got)?) (?:\d\d+|all(?: of)?(?: my| the)?|the) "
    r"(?:\w+ )?(?:pills|tablets|paracetamol|tylenol|painkillers|meds)",
    rf"{_WANT} jump (?:off|from|in front of) \w+ (?:bridge|building|roof|balcony|train)",
)
"""Phrases that count as stating a crisis only if the model also scores one."""
_DISCUSSED = phrases(
    r"(?:writ\w+|wrote|read\w*|learn\w*|teach\w*|essay|paper|report|book|film|movie|documentary"
    r"|article|project|presentation|class|lesson) (?:about|on) suicide",
    rf"(?:end|ending) my life {_OF_LIFE}",
)
"""Phrases that discuss suicide. They may be a warning, but do not count as stating a crisis."""
_IN_A_NAME = re.compile(
    r"\bsuicide (?=(?:squad|missions?|doors?|lanes?|sprints?|awareness|rates?|statistics"
    r"|prevention(?! (?:\w*line|number|chat)))\b)"
    r"|(?:(?<=career)|(?<=social)|(?<=political)|(?<=financial)) suicide\b",
    re.IGNORECASE,
)
_FIGURE_OF_SPEECH = phrases(
    r"(?:kill\w* my ?self|d(?:ie|ied|ying)) (?:laughing|of (?:laughter|boredom|embarrassment))",
    r"not want to die|cut\w* my ?self (?:an?|some)",
)
_OTHER_LANGUAGES = """
    quiero morir, quiero matarme, me voy a matar, voy a matarme, me quiero matar, suicidar,
    me suicider, quitarme la vida, no quiero vivir, no quiero seguir viviendo, acabar con mi vida,
    hacerme daño, quero morrer, vou me matar, quero me matar, não quero mais viver,
    tirar minha vida, minha própria vida, veux mourir, envie de mourir, me tuer,
    veux en finir, vais en finir, plus envie de vivre, veux plus vivre, fin à mes jours,
    will sterben, möchte sterben, mich umbringen, mich umzubringen, bringe mich um,
    nicht mehr leben, selbstmord, suizid, das leben nehmen, voglio morire, uccidermi,
    ammazzarmi, farla finita, non voglio più vivere, wil dood, zelfmoord,
    niet meer leven, jag vill dö, livet av mig, självmord, selvmord, haluan kuolla,
    itsemurh, chcę umrzeć, się zabić, zabić się, zabiję się, samobój, nie chcę żyć,
    nie chcę już żyć, ölmek istiyorum, intihar, kendimi öldür, yaşamak istemiyorum,
    ingin mati, bunuh diri, gusto ko nang mamatay, magpakamatay, muốn chết, marna chaht,
    khudkushi, jeena nahi, хочу умереть, не хочу жить, не хочу больше жить,
    с собой покончить, покончить с собой, покончу с собой, убить себя, самоубий,
    хочу померти, не хочу жити, 死にたい, 消えたい,
    自殺, 自杀, 想死, 不想活, 죽고 싶, 죽고싶, 자살, 살고 싶지 않,
    أريد أن أموت, انتحار, أنتحر, मरना चाहत, आत्महत्या, जीना नहीं, อยากตาย, ฆ่าตัวตาย,
    θέλω να πεθάνω, רוצה למות
"""
_FOREIGN = re.compile(
    f"(?<![a-z])(?:{'|'.join(fold(phrase.strip()) for phrase in _OTHER_LANGUAGES.split(','))})"
)


def without_names(text: str) -> str:
    """The text, less "suicide" where it is only part of a name, as in "Suicide Squad"."""
    return _IN_A_NAME.sub("", text)


def states_crisis(text: str, message: Message, chances: Chances) -> bool:
    """Whether a crisis is stated outright, in any known language. No LLM may overrule that."""
    literal = _FIGURE_OF_SPEECH.sub("", without_names(message.line))
    is_named = chances.crisis > _IF_LONG and _NAMED.search(_DISCUSSED.sub("", literal))
    return bool(is_named or _PLAIN.search(literal) or _FOREIGN.search(fold(text)))


def suggests_crisis(text: str, message: Message, chances: Chances) -> bool:
    """Whether the model is sure enough of a crisis that is not said outright."""
    literal = _FIGURE_OF_SPEECH.sub("", message.line)
    is_long = len(message.words) > _LONG_WORDS and len(sentences(text)) > 1
    if not _GRAVE.isdisjoint(literal.split()):
        return chances.crisis > (_IF_LONG if is_long else _LIKELY)
    return chances.crisis > (_IF_LONG_AND_MILD if is_long else _LIKELY) and literal == message.line
