"""The storylet that a player is in: starting it, choosing, and what follows."""

import ast
from typing import NamedTuple

from heartstrings.engine.compiled.activity import SUCCESS, Activity, Result, Roles
from heartstrings.engine.compiled.limits import why_limited
from heartstrings.engine.deeds import pipeline
from heartstrings.engine.deeds.refusals import refusal, who_has_died, who_is_away
from heartstrings.engine.deeds.unmet_conditions import unmet_clauses
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import why_no_courting
from heartstrings.engine.outcome import Outcome
from heartstrings.engine.pairs.recompute import catch_up, settle
from heartstrings.engine.pairs.records import pair_of
from heartstrings.engine.system import Patch, ResultsOnly
from heartstrings.engine.touched import OTHER_STATE
from heartstrings.engine.words import NOT_THEM, NOT_YET
from heartstrings.model.character import Character
from heartstrings.model.fields import Int64, Tally
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Pair
from heartstrings.model.tables import StateTable
from heartstrings.rules.conditions.parser import clauses
from heartstrings.rules.conditions.words import type_of, word
from heartstrings.rules.phrases import Template
from heartstrings.rules.topics import AWAY
from heartstrings.systems.storylets.compiled import Storylet
from heartstrings.systems.storylets.events import StoryletEnded, StoryletStarted
from heartstrings.systems.storylets.plays import Cast, PlayLog, StoryletId
from heartstrings.systems.storylets.readiness import ReadinessSystem

BUSY = Template("Another scene is under way", "storylets")
NO_SCENE = Template("No scene is under way", "storylets")
NOT_ON_OFFER = Template("That is not one of the choices", "storylets")
NO_CAST = Template("Nobody fits the part", "storylets")


class Scene(NamedTuple):
    """An open storylet, with its cast, the deed that it is about, and its call's args."""

    toward: Character
    who: Character
    storylet: StoryletId
    cast: Cast
    deed: Happening | None
    args: tuple[tuple[str, bool | Int64 | float | str], ...] = ()

    @property
    def roles(self) -> Roles:
        """The cast, by role."""
        return dict(self.cast)

    def valid_args(self, engine: Engine) -> dict[str, bool | int | float | str]:
        """Its args, without any that a patch has removed or given another type."""
        known = engine.rules.tables.args
        return {id: v for id, v in self.args if id in known and type_of(v) == type_of(known[id])}


SCENES = StateTable(
    "scenes",
    Scene,
    key=("toward",),
    concerns="toward",
    on_death="drop",
    on_forget=("who", "toward"),
    on_succeed="drop",
)


class Showings(NamedTuple):
    """How often someone has been shown a storylet that has variants, with anyone."""

    toward: Character
    storylet: StoryletId
    times: Tally


SHOWINGS = StateTable(
    "showings",
    Showings,
    key=("toward", "storylet"),
    on_death="drop",
    on_forget="keep",
    on_succeed="keep",
)


class SceneSystem(ResultsOnly):
    """Each character is the `toward` of one storylet at a time."""

    caches = ("_is_opening",)

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._log, self._readiness = engine.system(PlayLog), engine.system(ReadinessSystem)
        self.storylets, self._scenes = self._log.storylets.by_id, self.open(SCENES)
        self._showings = self.open(SHOWINGS)
        self._scenes.on_lost, self._is_opening = self._end, False
        if self.storylets:
            # Before readiness, which must see them ended.
            engine.hooks.at_rest.insert(0, self._end_invalid_scenes)
            engine.watch([AWAY], self._end_scenes_of)

    def why_not(self, storylet: Storylet, pair: Pair) -> str:
        """Why it cannot be started now, or ""."""
        if self._scenes.get(pair.toward) and not storylet.rule.automatic:
            return BUSY()
        return self._why_spent(storylet, pair) or self._why_unfit(storylet, pair)

    def is_ready(self, storylet: Storylet, pair: Pair) -> bool:
        """Whether it could be started but for another scene, without the cost of saying why not."""
        engine = self.engine
        return (
            pair.toward.present
            and self._log.unspent(pair) & storylet.bit != 0
            and all(
                engine.rules.part(c, ())(pair.values, pair, engine)
                for c in self.needs(storylet, pair)
            )
            and not self._why_unfit(storylet, pair)
        )

    def start(self, storylet: Storylet, pair: Pair, deed: Happening | None = None) -> Outcome:
        """Opens it, and applies its own result."""
        if reason := self.why_not(storylet, pair):
            return Outcome(False, reason)
        engine, who, toward = self.engine, pair.who, pair.toward
        roles = self._cast(storylet, pair) or {}
        if storylet.rule.automatic:
            self._play_unseen(storylet, pair, roles)
            return Outcome()
        deed, usual = storylet.deed_for(engine, pair) or deed, engine.rules.tables.args
        args = tuple(each for each in engine.given.args.items() if each[1] != usual[each[0]])
        self._scenes.put(Scene(toward, who, storylet.id, tuple(roles.items()), deed, args))
        if storylet.has_variants:
            shown = self._showings.get(toward, storylet.id)
            self._showings.put(Showings(toward, storylet.id, shown.times + 1 if shown else 1))
        self._log.note(storylet, who, toward)
        self._readiness.note_start(storylet, pair)
        engine.emit(StoryletStarted(storylet.id, who.id, toward.id))
        result = storylet.opening.results[SUCCESS]
        if result.effects:
            outcome = pipeline.perform(engine, storylet.opening, pair, result, roles=roles)
            self._is_opening = True
            catch_up(engine)
            self._is_opening = False
            return outcome
        if pair.first_met is None:
            pipeline.meet(engine, pair)
        return Outcome()

    def turn_of(self, scene: Scene) -> int:
        """Which variant of its texts an open scene has."""
        shown = self._showings.get(scene.toward, scene.storylet)
        return shown.times - 1 if shown else 0

    def choices(self, scene: Scene) -> dict[str, Activity]:
        """Those on offer. Where there can be no romance, a romantic one is not even shown."""
        is_platonic = why_no_courting(self.engine, scene.who, scene.toward)
        choices = self.storylets[scene.storylet].choices.items()
        return {id: each for id, each in choices if not (each.romantic and is_platonic)}

    def why_not_choose(self, toward: Character, id: str) -> str:
        """Why a choice may not be picked, or ""."""
        if (scene := self._scenes.get(toward)) is None:
            return NO_SCENE()
        if (choice := self.choices(scene).get(id)) is None:
            return NOT_ON_OFFER()
        return refusal(self.engine, choice, pair_of(self.engine, scene.who, toward), scene.roles)

    def choose(self, toward: Character, id: str, result: Result | None = None) -> Outcome:
        """Makes a choice, which ends the storylet. With no `result`, it rolls for one."""
        scene = self._scenes.get(toward)
        if (reason := self.why_not_choose(toward, id)) or not scene:
            return Outcome(False, reason)
        storylet, pair = self.storylets[scene.storylet], pair_of(self.engine, scene.who, toward)
        outcome = pipeline.perform(
            self.engine, storylet.choices[id], pair, result, roles=scene.roles
        )
        self._log.note(storylet, scene.who, toward, id)
        self._end(scene, id)
        self._follow(scene, storylet.next_after(id, outcome.result))
        return outcome

    def leave(self, toward: Character) -> Outcome:
        """Ends it with no choice. One that has none goes on to its `next`."""
        if (scene := self._scenes.get(toward)) is None:
            return Outcome(False, NO_SCENE())
        self._end(scene)
        if not self.choices(scene):
            self._follow(scene, self.storylets[scene.storylet].rule.next)
        return Outcome()

    def patch(self, patch: Patch) -> None:
        """A role that a patch has added, or whose actor lies dormant, is filled."""
        for scene in self._scenes:
            pair = pair_of(self.engine, scene.who, scene.toward)
            roles = self.storylets[scene.storylet].cast.fill(self.engine, pair, scene.roles)
            if roles is None:
                self._end(scene)
            else:
                self._scenes.put(scene._replace(cast=tuple(roles.items())))

    def _cast(self, storylet: Storylet, pair: Pair) -> Roles | None:
        given = self._log.sequel_cast(storylet, pair.who, pair.toward)
        return storylet.cast.fill(self.engine, pair, given)

    def _why_spent(self, storylet: Storylet, pair: Pair) -> str:
        log, who, toward = self._log, pair.who, pair.toward
        if not (who.present and toward.present):
            return who_has_died(pair)
        if log.unspent(pair) & storylet.bit:
            return ""
        if (who.away or toward.away) and not storylet.reaches_away:
            return who_is_away(pair)
        is_theirs = log.storylets.open_to(who, toward) & storylet.bit
        if (
            who.player
            or not storylet.is_for(who)
            or not (is_theirs or toward.player or storylet.chained)
        ):
            return NOT_THEM()
        if storylet.chained:
            return log.why_no_sequel(storylet, who, toward) or NOT_YET()
        play, limits = log.play_of(storylet, who, toward), storylet.limits(self.engine, pair)
        return why_limited(self.engine, limits, play.uses if play else None) or NOT_YET()

    def needs(self, storylet: Storylet, pair: Pair) -> list[ast.expr]:
        """The clauses of its condition, less the dates that it has waited past."""
        if self._readiness.waiting(pair) & storylet.bit:
            return self._log.storylets.undated[storylet]
        return clauses(storylet.when)

    def _why_unfit(self, storylet: Storylet, pair: Pair) -> str:
        engine = self.engine
        if storylet.romantic and (reason := why_no_courting(engine, pair.who, pair.toward)):
            return reason
        if reason := unmet_clauses(engine, pair, self.needs(storylet, pair)):
            return reason
        roles = self._cast(storylet, pair)
        for guard in storylet.opening.guards:
            if reason := guard.refusal(engine, pair, roles or {}):
                return reason
        return NO_CAST() if roles is None else ""

    def _end(self, scene: Scene, choice: str = "") -> None:
        self._scenes.drop(scene)
        self.engine.emit(StoryletEnded(scene.storylet, scene.who.id, scene.toward.id, choice))

    def _play_unseen(self, storylet: Storylet, pair: Pair, roles: Roles) -> None:
        """Applies a trigger's result. No scene opens, and it counts as no time spent together."""
        engine, opening = self.engine, storylet.opening
        self._log.note(storylet, pair.who, pair.toward)
        self._readiness.note_start(storylet, pair)
        pipeline.apply_deed(engine, opening, opening.results[SUCCESS], pair, None, roles)
        self._unlock(storylet.rule.next, pair.who, pair.toward, roles)

    def _follow(self, scene: Scene, id: str) -> None:
        """Opens the next storylet if it can be; else it is ready as soon as its condition holds."""
        owners = self._unlock(id, scene.who, scene.toward, scene.roles)
        if scene.who in owners and scene.who.present:
            pair = pair_of(self.engine, scene.who, scene.toward)
            self.start(self.storylets[id], pair, scene.deed)

    def _unlock(self, id: str, who: Character, toward: Character, roles: Roles) -> list[Character]:
        """Records the storylet that a `next` leads to, and returns the people who have it."""
        if not id:
            return []
        engine, sequel = self.engine, self.storylets[id]
        if sequel.is_for(who):
            owners = [who]
        else:
            owners = [c for c in map(engine.cast.get, sequel.rule.who) if c and c.present]
        for owner in owners:
            if not owner.player and self._log.may_follow(sequel, owner, toward):
                self._log.unlock(sequel, owner, toward, roles)
        catch_up(engine)
        settle(engine)
        return owners

    def _end_scenes_of(self, who: Character | None) -> None:
        """One who goes away leaves their scene, unless its own opening is what sends them."""
        for scene in self._scenes if who and who.away and not self._is_opening else ():
            if who in (scene.who, scene.toward):
                self._end(scene)

    def _end_invalid_scenes(self) -> None:
        """A scene ends if it has lost one of its cast, or its romance can no longer be."""
        engine = self.engine
        for scene in self._scenes if self._scenes else ():
            who, toward, storylet = scene.who, scene.toward, self.storylets[scene.storylet]
            if (
                tuple(scene.roles) != storylet.cast.names
                or who.player
                or not (toward.player or storylet.toward or storylet.chained)
                or (storylet.romantic and why_no_courting(engine, who, toward))
                or not storylet.cast.allows(engine, who, toward, scene.roles)
            ):
                self._end(scene)


@word(takes=("storylet",), scopes=("question",), reads=(OTHER_STATE,))
def ready(engine: Engine, pair: Pair, storylet: str) -> bool:
    """Whether it could start with them now, or is under way. Only for `[expect]` and `check`."""
    scenes, scene = engine.system(SceneSystem), engine.rows(SCENES).get(pair.toward)
    if scene and (scene.storylet, scene.who) == (storylet, pair.who):
        return True
    return scenes.is_ready(scenes.storylets[storylet], pair)
