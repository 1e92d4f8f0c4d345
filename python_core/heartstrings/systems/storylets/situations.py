"""What storylets and barks share: whose they are, their cast, and their text."""

import ast
import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from heartstrings.engine.compiled.activity import Roles
from heartstrings.engine.compiled.limits import Limiter, Limits
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.condition_index import ConditionIndex, bits_of
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import why_no_courting
from heartstrings.engine.news.knowledge import latest_heard
from heartstrings.engine.news.wording import SOMEONE, as_you, deed, target_name
from heartstrings.engine.texts import filled_in
from heartstrings.model.character import Character
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.parser import calls_to, clauses, dotted_name
from heartstrings.rules.names import EACH
from heartstrings.rules.phrases import Phrase
from heartstrings.rules.tables import stories as tables
from heartstrings.rules.tables.fields import DEED
from heartstrings.systems.storylets.casting import Cast

_NAMES_A_DEED = re.compile(rf"\{{\s*(?:{'|'.join(DEED)})\b")


class Situation:
    """One storylet or bark.

    Attributes:
        bit: Its bit in masks. The lowest is the best.
        when: The clauses of its condition that name no role. The rest are its cast's.
        romantic: Whether romance must be possible between the two.
        is_yearly: Whether it is a trigger on anyone's birthday, which is tested apart.
    """

    romantic = is_yearly = False

    def __init__(
        self,
        rules: CompiledRules,
        id: str,
        place: int,
        rule: tables.Situation,
        couples: Collection[tuple[str, str]] = (),
        once: bool = False,
    ) -> None:
        self.id, self.bit, self.filler, self.tags = id, 1 << place, rule.filler, rule.tags
        self.who, self.toward = frozenset(rule.who), frozenset(rule.toward)
        self.when, conditions = _apart(rule.when, rule.cast)
        self.cast = Cast(rules, conditions, couples)
        self.limiter = Limiter(rules.names, rule, self.cast.names, once)
        self.reaches_away = rules.asks_for_away(rule.when)
        self._heard: tuple[str, float] | None = None
        for call in calls_to(tables.HEARD, rule.when)[:1]:
            name, days = call.args
            self._heard = dotted_name(name) or ast.literal_eval(name), ast.literal_eval(days)

    def is_for(self, who: Character) -> bool:
        """Whether this character can have it."""
        return not self.who or who.entry in self.who

    def limits(self, engine: Engine, pair: Pair) -> Limits:
        """Its limits for a pair now. They are asked before it has a cast."""
        if not self.limiter.has_formulas:
            return self.limiter.fixed
        return self.limiter.now(engine, pair, dict.fromkeys(self.cast.names, engine.nobody))

    def deed_for(self, engine: Engine, pair: Pair) -> Happening | None:
        """The deed that its condition asks whether they have `heard` of."""
        return latest_heard(engine, pair.who, pair.toward, *self._heard) if self._heard else None


def _apart(when: str, cast: dict[str, str]) -> tuple[str, dict[str, str]]:
    """A condition less its clauses about roles, and the roles' conditions with those added."""
    parts: dict[bool, list[str]] = {False: [], True: []}
    for clause in clauses(when) if cast else ():
        names_role = any(isinstance(n, ast.Name) and n.id in cast for n in ast.walk(clause))
        parts[names_role].append(f"({ast.unparse(clause)})")
    if not parts[True]:
        return when, cast
    first, own = next(iter(cast.items()))
    added = " and ".join([f"({own}\n)"] * bool(own.strip()) + parts[True])
    return " and ".join(parts[False]), cast | {first: added}


class Situations:
    """All the storylets, or all the barks, with masks of those that have something in common."""

    def __init__(self, rules: CompiledRules, ranked: Sequence[Situation], for_npcs: bool) -> None:
        self.index = ConditionIndex(rules.names, ["" if e.is_yearly else e.when for e in ranked])
        self.romantic = sum(each.bit for each in ranked if each.romantic)
        self.fillers = sum(each.bit for each in ranked if each.filler)
        self.with_cast = sum(each.bit for each in ranked if each.cast.names)
        self._for_anyone = sum(each.bit for each in ranked if not each.who)
        self._min_age = rules.tables.stories.min_age
        self._casts = [each.cast for each in ranked]
        self._for_away = sum(each.bit for each in ranked if each.reaches_away)
        self._own: dict[str, int] = defaultdict(int)
        self._toward: dict[str, int] = defaultdict(int)
        self._by_tag: dict[str, int] = defaultdict(int)
        for each in ranked:
            for id in each.who:
                self._own[id] |= each.bit
            for id in each.toward or [EACH if for_npcs else ""]:
                self._toward[id] |= each.bit
            for tag in each.tags or [""]:
                self._by_tag[tag] |= each.bit

    def open_to(self, who: Character, toward: Character) -> int:
        """The mask of those open to this pair. An infant has only those that name them."""
        if who.player or not who.present:
            return 0
        own, with_whom = self._own.get(who.entry, 0), self._toward.get
        is_infant = who.age is not None and who.age < self._min_age
        theirs = with_whom(EACH, 0) | (with_whom(toward.entry, 0) if toward.entry else 0)
        if toward.player:
            theirs |= with_whom("", 0) | with_whom(toward.id, 0)
        mask = (own if is_infant else own | self._for_anyone) & theirs
        return mask & self._for_away if who.away or toward.away else mask

    def tagged(self, tag: str) -> int:
        """Those that have a tag, or with "" those that have none."""
        return self._by_tag.get(tag, 0)

    def without_barred_romance(self, engine: Engine, pair: Pair, mask: int) -> int:
        """`mask` without the romantic ones, if the two can have no romance."""
        if mask & self.romantic and why_no_courting(engine, pair.who, pair.toward):
            return mask & ~self.romantic
        return mask

    def uncast(self, engine: Engine, pair: Pair, mask: int) -> int:
        """The storylets or barks in `mask` that have a role which nobody can fill."""
        known: dict[str, bool] = {}
        found = 0
        for place in bits_of(mask & self.with_cast):
            cast = self._casts[place]
            if cast.key not in known:
                known[cast.key] = cast.fill(engine, pair) is None
            found |= known[cast.key] << place
        return found


def spoken(
    engine: Engine, text: str, context: str, pair: Pair, roles: Roles, news: Happening | None
) -> Phrase:
    """A scene's or a bark's text, with its people and any deed that was heard of."""
    who, toward = pair.who, pair.toward
    people, things = {"who": who, "toward": toward, **roles}, dict[str, str]()
    if news:
        target, teller = target_name(news), (news.known_by or {}).get(who)
        people["actor"], people["target"] = news.actor, news.target or engine.nobody
        people["teller"] = teller or engine.nobody
        things["deed"] = deed(
            engine, news.subject, news.detail, as_you(toward), target, news.id, news.others
        )
        things["target"] = target or SOMEONE()
        things["teller"] = (
            as_you(toward) if teller is toward else teller.mention if teller else SOMEONE()
        )
    elif _NAMES_A_DEED.search(text):
        people |= dict.fromkeys(DEED[1:], engine.nobody)
        things = dict.fromkeys(DEED, SOMEONE())
    return filled_in(engine, text, context, people, things, has_args=True)
