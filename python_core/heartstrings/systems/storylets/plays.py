"""Which storylets each player has played, with whom, and what they chose."""

from functools import partial
from typing import Annotated, Literal, NamedTuple

from heartstrings.engine.compiled.activity import Roles
from heartstrings.engine.compiled.limits import Limits, is_limited, one_more, why_limited
from heartstrings.engine.deeds.counts import announce_count
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.records import pair_of
from heartstrings.engine.system import ResultsOnly
from heartstrings.engine.words import NOT_YET
from heartstrings.model.character import Character
from heartstrings.model.clock import NEVER
from heartstrings.model.fields import IdOf
from heartstrings.model.pair import Pair, Uses
from heartstrings.model.tables import R, StateTable
from heartstrings.rules.conditions.words import word
from heartstrings.rules.topics import ARGUMENT, Topic
from heartstrings.systems.storylets.compiled import Storylet, storylets_of

StoryletId = Annotated[str, IdOf("storylet")]
Choices = tuple[Annotated[str, IdOf("{} choice")], ...]
Cast = tuple[tuple[str, Character], ...]
"""Each role, with the one who has it."""
PLAYED = Topic("played", narrow=True)
LOG = Topic("log", narrow=True)
"""Any change to what has been played, or is to follow."""


class Play(NamedTuple):
    """How often a storylet was started with someone, and every choice that was ever made in it."""

    who: Character
    toward: Character
    storylet: StoryletId
    uses: Uses
    choices: Choices


class PlayWithAnyone(NamedTuple):
    """A player's plays of a storylet, added up over every NPC."""

    toward: Character
    storylet: StoryletId
    uses: Uses
    choices: Choices


class WorldPlay(NamedTuple):
    """The plays of a solo trigger, added up over everyone."""

    storylet: StoryletId
    uses: Uses
    choices: Choices = ()


class Sequel(NamedTuple):
    """A storylet that a `next` has led to and that has yet to play, with the cast handed on."""

    who: Character
    toward: Character
    storylet: StoryletId
    cast: Cast


def _for_two(name: str, row: type[R], on_death: Literal["keep", "drop"]) -> StateTable[R]:
    two = "who", "toward"
    return StateTable(
        name,
        row,
        key=(*two, "storylet"),
        group_by=two,
        on_death=on_death,
        on_forget="keep",
        on_succeed="keep",
    )


PLAYS, SEQUELS = _for_two("plays", Play, "keep"), _for_two("sequels", Sequel, "drop")
PLAYS_WITH_ANYONE = StateTable(
    "plays_with_anyone",
    PlayWithAnyone,
    key=("toward", "storylet"),
    group_by=("toward",),
    on_death="keep",
    on_forget="keep",
    on_succeed="keep",
)
WORLD_PLAYS = StateTable("world_plays", WorldPlay, key=("storylet",))
AnyPlay = Play | PlayWithAnyone | WorldPlay | None


class PlayLog(ResultsOnly):
    """What has been played, and what is to follow."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.storylets = storylets_of(engine.rules)
        self._plays, self._with_anyone = self.open(PLAYS), self.open(PLAYS_WITH_ANYONE)
        self.sequels, self._in_world = self.open(SEQUELS), self.open(WORLD_PLAYS)
        for id, storylet in self.storylets.by_id.items():
            engine.rules.counted_apart[storylet.opening.id] = partial(_uses, id)

    def play_of(self, storylet: Storylet, who: Character, toward: Character) -> AnyPlay:
        """With this character; or with anyone, if the storylet is shared or is not theirs."""
        is_own, id = not storylet.rule.shared and storylet.is_for(who), storylet.id
        if storylet.is_alone:
            return self._with_anyone.get(who, id) if is_own else self._in_world.get(id)
        return self._plays.get(who, toward, id) if is_own else self._with_anyone.get(toward, id)

    def sequel_cast(self, storylet: Storylet, who: Character, toward: Character) -> Roles | None:
        """The cast that a `next` has handed on to it, or None if none has led to it."""
        return dict(row.cast) if (row := self.sequels.get(who, toward, storylet.id)) else None

    def unspent(self, pair: Pair) -> int:
        """The storylets that are theirs, and that neither a play nor a missing `next` rules out."""
        engine, storylets, by_id = self.engine, self.storylets, self.storylets.by_id
        who, toward = pair.who, pair.toward
        mask = storylets.open_to(who, toward) & ~storylets.chained
        own, shared = self._plays.group(who, toward), self._with_anyone.group(toward)
        for plays, is_shared in (own, False), (shared, True):
            for *_, id, uses, _ in plays:
                each = by_id[id]
                if each.rule.shared == is_shared and mask & each.bit:
                    mask &= ~(each.bit * is_limited(engine, each.limits(engine, pair), uses))
        for sequel in self.sequels.group(who, toward):
            if self.may_follow(each := by_id[sequel.storylet], who, toward):
                mask |= each.bit
        return mask

    def next_release(self) -> int:
        """When a cooldown in minutes is next over for a player, or NEVER."""
        engine, timed, soonest = self.engine, {e.id: e for e in self.storylets.timed}, NEVER
        for who, toward, id, uses, _ in self._plays.where(lambda row: row.storylet in timed):
            if toward.player and who.present and toward.present:
                limits = timed[id].limits(engine, pair_of(engine, who, toward))
                over = uses[1] + limits.cooldown_minutes
                soonest = min(soonest, over) if over > engine.clock.now else soonest
        return soonest

    def may_follow(self, storylet: Storylet, who: Character, toward: Character) -> bool:
        """A `next` passes over a cooldown, and over `once` unless the rules spell that out."""
        return storylet.is_for(who) and not self.why_no_sequel(storylet, who, toward)

    def why_no_sequel(self, storylet: Storylet, who: Character, toward: Character) -> str:
        """Which limit holds even after a `next`, or ""."""
        play, rule = self.play_of(storylet, who, toward), storylet.rule
        limits = Limits(bool(rule.once), daily=int(rule.automatic))
        return why_limited(self.engine, limits, play.uses if play else None)

    def note(self, storylet: Storylet, who: Character, toward: Character, choice: str = "") -> None:
        """Records one more start of a storylet, or a choice made in it."""

        def after(play: AnyPlay) -> tuple[Uses, Choices]:
            uses, choices = (play.uses, play.choices) if play else (None, ())
            if choice:
                return uses or one_more(self.engine, None), tuple(dict.fromkeys((*choices, choice)))
            return one_more(self.engine, uses), choices

        id, plays, with_anyone = storylet.id, self._plays, self._with_anyone
        if storylet.rule.is_alone:
            self._in_world.put(WorldPlay(id, *after(self._in_world.get(id))))
            if storylet.is_for(who):
                with_anyone.put(PlayWithAnyone(who, id, *after(with_anyone.get(who, id))))
            self.engine.changed(PLAYED.of(id))
            announce_count(self.engine, storylet.opening.id, None)
            return
        if not choice:
            self.sequels.drop(self.sequels.get(who, toward, id))
        plays.put(Play(who, toward, id, *after(plays.get(who, toward, id))))
        with_anyone.put(PlayWithAnyone(toward, id, *after(with_anyone.get(toward, id))))
        self._changed(storylet, who, toward)
        if storylet.rule.mutual and not toward.player:
            plays.put(Play(toward, who, id, *after(plays.get(toward, who, id))))
            with_anyone.put(PlayWithAnyone(who, id, *after(with_anyone.get(who, id))))
            self._changed(storylet, toward, who)

    def forget_birthdays(self, who: Character) -> None:
        """Drops the counts of birthday triggers for one of the crowd who is gone."""
        for play in list(self._with_anyone.group(who)) if who.crowd else ():
            if self.storylets.by_id[play.storylet].is_yearly:
                self._with_anyone.drop(play)

    def unlock(self, storylet: Storylet, who: Character, toward: Character, roles: Roles) -> None:
        """Records that a `next` has led to a storylet."""
        kept = {role: each for role, each in roles.items() if role in storylet.cast.names}
        cast = () if who in kept.values() else tuple(kept.items())
        self.sequels.put(Sequel(who, toward, storylet.id, cast))
        self.engine.changed(LOG, who)

    def _changed(self, storylet: Storylet, who: Character, toward: Character) -> None:
        """Announces a change for this pair alone, and not for all who know the player."""
        self.engine.changed(LOG, toward if storylet.rule.shared else who)
        concerns_others = storylet.rule.shared or storylet.who
        self.engine.changed(PLAYED.of(storylet.id), toward if concerns_others else who)
        announce_count(self.engine, storylet.opening.id, toward if concerns_others else who)


def _play(engine: Engine, pair: Pair, id: str) -> AnyPlay:
    log = engine.system(PlayLog)
    return log.play_of(log.storylets.by_id[id], pair.who, pair.toward)


def _uses(id: str, engine: Engine, pair: Pair) -> Uses | None:
    return play.uses if (play := _play(engine, pair, id)) else None


@word(takes=("storylet",), reads=(PLAYED.of(ARGUMENT),), unmet=NOT_YET, fields=())
def played(engine: Engine, pair: Pair, storylet: str) -> bool:
    """Whether it was started with them (with anyone, if it is `shared` or not theirs)."""
    return _play(engine, pair, storylet) is not None


@word(takes=("storylet", "{} choice"), reads=(PLAYED.of(ARGUMENT),), unmet=NOT_YET, fields=())
def chose(engine: Engine, pair: Pair, storylet: str, choice: str) -> bool:
    """Whether that choice was ever made in it, with the same people as for `played`."""
    play = _play(engine, pair, storylet)
    return play is not None and choice in play.choices
