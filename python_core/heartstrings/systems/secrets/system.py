"""Who knows each secret and from whom, how townsfolk leak one, and how its owner finds out."""

from dataclasses import dataclass
from math import prod
from typing import Annotated, NamedTuple

from heartstrings.engine.compiled.activity import Result
from heartstrings.engine.compiled.rules import CompiledRules, compiled_once
from heartstrings.engine.deeds.action import Action, apply_effects
from heartstrings.engine.draws import each_with_chance, pick
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import is_infant
from heartstrings.engine.news.kinds import KINDS, Kind
from heartstrings.engine.pairs.bonds import bonded
from heartstrings.engine.pairs.records import pair_of
from heartstrings.engine.pairs.values import value_between
from heartstrings.engine.system import ResultsOnly
from heartstrings.engine.texts import filled_in
from heartstrings.engine.time import every_day_at
from heartstrings.engine.words import NOT_THEM
from heartstrings.model.character import Character, People, by_serial
from heartstrings.model.fields import IdOf
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Cause, Pair
from heartstrings.model.tables import StateTable
from heartstrings.rules.phrases import REASON, Phrase, Template, label_of, plain
from heartstrings.systems.secrets.events import SecretLearned, SecretTraced
from heartstrings.systems.secrets.rules import secrets_in

LEARNED, TRACED = "secret_learned", "secret_traced"
DOES_NOT_KNOW = Template("{name} does not know that secret", "secrets")
KNOWS_ALREADY = Template("{name} knows that already", "secrets")
TOLD = Template("{teller} told {who} a secret: {secret}", "secrets")
FOUND_OUT = Template("{who} found out a secret: {secret}", "secrets")
FOUND_TELLER = Template("{who} found out that {teller} had told a secret: {secret}", "secrets")
_LABELS = {
    LEARNED: Template("Learned a secret: {secret}", "secrets"),
    TRACED: Template("Gave away a secret: {secret}", "secrets"),
}

SecretId = Annotated[str, IdOf("secret")]


class Learning(NamedTuple):
    """How someone learned a secret, whether its owner has traced that, and earlier tellers."""

    who: Character
    secret: SecretId
    happening: Happening
    traced: bool = False
    earlier: People = ()

    @property
    def teller(self) -> Character | None:
        """The one who told them."""
        return self.happening.target


class Betrayal(NamedTuple):
    """Those whom a secret's owner has found to have told it, in that order."""

    secret: SecretId
    tellers: People


LEARNINGS = StateTable(
    "secrets", Learning, key=("who", "secret"), on_death="keep", on_forget="keep", on_succeed="keep"
)
BETRAYALS = StateTable(
    "betrayals", Betrayal, key=("secret",), on_death="keep", on_forget="keep", on_succeed="keep"
)


@dataclass(slots=True)
class SecretView:
    """A secret, and how one character learned it.

    Attributes:
        id: Its id in the rules.
        label: The name that players see.
        about: Its owner, if it has one.
        text: The secret, in words.
        trail: Who told them, who told that one, and so on. Empty if nobody did.
        betrayers: For its owner, those whom they have found to have told it.
    """

    id: str
    label: str
    about: str | None
    text: str
    trail: list[str]
    betrayers: list[str]


@compiled_once
def results_of(rules: CompiledRules) -> dict[tuple[str, str], Result]:
    """Each secret's `learned` and `betrayed`, by its id and the kind of happening."""
    return {
        (id, kind): rules.result(
            result,
            Cause(kind, id),
            plain(REASON, result.label) or _LABELS[kind](secret=label_of("secret", id, rule.label)),
        )
        for id, rule in secrets_in(rules.tables).items()
        for kind, result in ((LEARNED, rule.learned), (TRACED, rule.betrayed))
        if result
    }


class SecretSystem(ResultsOnly):
    """The rules say who knows from the start, so a save holds only what has been told since."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._rules, self._settings = secrets_in(engine.rules.tables), engine.rules.tables.stories
        self._results = results_of(engine.rules)
        self._from_start = {id: {r.about, *r.known_by} - {""} for id, r in self._rules.items()}
        self._told, self._betrayals = self.open(LEARNINGS), self.open(BETRAYALS)
        if self._rules:
            every_day_at(engine, [engine.rules.tables.meeting_time], self._leak_and_trace)

    def knows(self, who: Character, id: str) -> bool:
        """Whether someone knows a secret."""
        return who.entry in self._from_start[id] or self._told.get(who, id) is not None

    def tell(self, id: str, listener: Character, teller: Character) -> str:
        """Tells a secret, or returns why not. Telling its owner reveals who passed it on."""
        if not self.knows(teller, id):
            return DOES_NOT_KNOW(name=teller.mention)
        if is_infant(self.engine, listener):
            return NOT_THEM()
        if not self.knows(listener, id):
            self.learn(id, listener, teller)
        elif listener is self._owner(id) and self._is_untraced(id, teller):
            self._trace(id, listener, teller)
        else:
            return KNOWS_ALREADY(name=listener.mention)
        return ""

    def learn(self, id: str, who: Character, teller: Character | None) -> None:
        """Records that someone has learned a secret, and applies its `learned` result."""
        engine, owner = self.engine, self._owner(id)
        happening = engine.happen(LEARNED, id, "", who, teller)
        earlier = self._trail(id, teller) if teller else []
        kept = tuple(each for each in earlier if each.presence != "removed")
        self._told.put(Learning(who, id, happening, False, kept))
        engine.emit(SecretLearned(who.id, id, teller.id if teller else ""))
        if owner:
            self._feel(who, owner, happening)

    def views(self, who: Character) -> list[SecretView]:
        """The secrets that someone knows."""
        return [
            SecretView(
                id,
                label_of("secret", id, rule.label),
                owner.id if (owner := self.engine.cast.get(rule.about)) else rule.about or None,
                secret_text(self.engine, id),
                [e.id for e in self._trail(id, who) if self.engine.find(e.id) in (e, None)],
                [each.id for each in self._betrayers(id) if who is self._owner(id)],
            )
            for id, rule in self._rules.items()
            if self.knows(who, id)
        ]

    def _betrayers(self, id: str) -> People:
        return row.tellers if (row := self._betrayals.get(id)) else ()

    def _owner(self, id: str) -> Character | None:
        owner = self.engine.cast.get(self._rules[id].about)
        return owner if owner and owner.present else None

    def _trail(self, id: str, who: Character) -> list[Character]:
        how = self._told.get(who, id)
        return [how.teller, *how.earlier] if how and how.teller else []

    def _is_untraced(self, id: str, who: Character) -> bool:
        """Whether a third party told them, and the secret's owner has not yet found that out."""
        how = self._told.get(who, id)
        return bool(how and not how.traced and how.teller and how.teller is not self._owner(id))

    def _trace(self, id: str, owner: Character, source: Character) -> None:
        """The owner traces a leak back from `source`. `betrayed` applies once for each teller."""
        engine, trail = self.engine, self._trail(id, source)
        for each in (source, *trail):
            if how := self._told.get(each, id):
                self._told.put(how._replace(traced=True))
        for teller in trail:
            known = self._betrayers(id)
            if teller is not owner and teller.present and teller not in known:
                self._betrayals.put(Betrayal(id, (*known, teller)))
                engine.emit(SecretTraced(owner.id, id, teller.id))
                self._feel(owner, teller, engine.happen(TRACED, id, "", owner, teller))

    def _feel(self, who: Character, toward: Character, happening: Happening) -> None:
        if result := self._results.get((happening.subject, happening.kind)):
            apply_effects(Action(self.engine, pair_of(self.engine, who, toward), result, happening))

    def _leak_and_trace(self) -> None:
        """Each day, one who knows may tell one more, and a leak may get back to the owner."""
        engine, draw = self.engine, self.engine.town_random.random
        knowing: dict[str, list[Character]] = {id: [] for id in self._rules}
        for row in self._told:
            knowing[row.secret].append(row.who)
        for id, rule in self._rules.items():
            owner = self._owner(id)
            first = filter(None, map(engine.cast.get, self._from_start[id]))
            talkers = [
                each
                for each in sorted({*first, *knowing[id]}, key=by_serial)
                if each.present and self._talks(each) and each is not owner
            ]
            told = [each for each in talkers if self._is_untraced(id, each)]
            for source in each_with_chance(told, self._settings.trace_chance, draw):
                if (
                    owner
                    and not owner.away
                    and (source.location == owner.location != "" or owner in source.ties)
                ):
                    self._trace(id, owner, source)
            for teller in talkers if rule.leaks else ():
                chance = self._settings.leak_chance * rule.leaks * self._leak_factor(teller, owner)
                if chance and draw() < chance and (listeners := self._listeners(id, teller)):
                    self.learn(id, pick(listeners, draw), teller)

    def _talks(self, who: Character) -> bool:
        return who.takes_part and not is_infant(self.engine, who)

    def _leak_factor(self, teller: Character, owner: Character | None) -> float:
        """The factor on a teller's chance to leak: 1 with no traits or feelings for the owner."""
        engine, loyalty = self.engine, 0.0
        for name in self._settings.loyalty if owner else ():
            dimension = engine.rules.dimension[name]
            value = value_between(engine, teller, owner or teller, dimension) - dimension.start
            loyalty += (
                2 * value * (dimension.sign or 1) / dimension.reach / len(self._settings.loyalty)
            )
        traits = engine.rules.tables.traits
        return max(0, 1 - loyalty) * prod(traits[n].leaks for n in traits if n in teller.traits)

    def _listeners(self, id: str, teller: Character) -> list[Character]:
        """Friends who do not know; or with none, others in the same place."""
        friends = bonded(teller, self.engine.rules.bonds.friendly)
        for people in friends, teller.place.members if teller.place else []:
            found = [e for e in people if self._talks(e) and not self.knows(e, id)]
            if found:
                return found
        return []


def secret_text(engine: Engine, id: str) -> Phrase:
    """A secret, in words."""
    rule = secrets_in(engine.rules.tables)[id]
    owner = engine.cast.get(rule.about) or engine.nobody
    return filled_in(engine, rule.text, f"secret:{id}", {"who": owner})


def _reason(engine: Engine, pair: Pair, cause: Cause) -> Phrase:
    return _LABELS[cause.kind](secret=engine.rules.any_label("secret", cause.subject))


def _sentence(engine: Engine, happening: Happening) -> Phrase:
    who, secret = happening.actor.mention, engine.rules.any_label("secret", happening.subject)
    if happening.target is None:
        return FOUND_OUT(who=who, secret=secret)
    words = TOLD if happening.kind == LEARNED else FOUND_TELLER
    return words(who=who, teller=happening.target.mention, secret=secret)


KINDS[LEARNED] = KINDS[TRACED] = Kind("secret", _sentence, _reason)
