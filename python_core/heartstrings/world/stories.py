"""Calls for storylets, approaches and barks."""

from collections.abc import Iterator
from contextlib import contextmanager

from heartstrings.engine.deeds import pipeline
from heartstrings.engine.outcome import Outcome, Possibility
from heartstrings.engine.pairs.dead import find_any_pair
from heartstrings.engine.pairs.recompute import come_to_rest
from heartstrings.engine.pairs.records import find_pair, pair_of
from heartstrings.errors import HeartstringsError, unknown
from heartstrings.model.character import Character
from heartstrings.rules.names import PLAYER
from heartstrings.rules.own_entries import PRESET_PREFIX
from heartstrings.rules.phrases import Template
from heartstrings.systems.storylets.approaches import APPROACHES, ApproachSystem
from heartstrings.systems.storylets.barks import BarkSystem
from heartstrings.systems.storylets.compiled import Storylet, storylets_of
from heartstrings.systems.storylets.readiness import ReadinessSystem
from heartstrings.systems.storylets.scenes import SCENES, Scene, SceneSystem
from heartstrings.systems.storylets.views import ApproachView, StoryletView, storylet_view
from heartstrings.world import arguments as check
from heartstrings.world.calls import Args, Calls, Sight, takes_args
from heartstrings.world.declarations import DETAILS, RULES, reads, writes

NOBODY_WAITS = Template("Nobody is waiting", "storylets")


class StoryCalls(Calls):
    """Storylets, the characters who come to a player with one, and barks."""

    @reads(RULES)
    def storylets(self) -> list[str]:
        """The storylets' ids, less the preset's triggers."""
        rules = self._rules.tables.storylets
        return [id for id in rules if not (rules[id].automatic and id.startswith(PRESET_PREFIX))]

    @reads(RULES)
    def storylet_has_text(self, id: str) -> bool:
        """Whether the rules give a storylet a `text`. If not, the storylet box leaves it alone."""
        return bool(self._rules.tables.storylets[self._known("storylet", id)].text)

    @takes_args
    def ready_storylets(
        self, who: str, toward: str = PLAYER, *, tag: str = "", args: Args = None
    ) -> list[str]:
        """The storylets that are ready with someone, highest priority first.

        Those that have tags are listed only under one of them.
        """
        pair = find_any_pair(self._engine, who, toward)
        ready = self._engine.system(ReadinessSystem).ready(pair, self._tag("storylet", tag))
        return [each.id for each in ready]

    @takes_args
    def why_not_storylet(
        self, id: str, who: str, toward: str = PLAYER, *, args: Args = None
    ) -> str:
        """Why a storylet cannot be started now, in words for the player; "" if it can."""
        scenes = self._engine.system(SceneSystem)
        return scenes.why_not(self._storylet(id), find_any_pair(self._engine, who, toward))

    @takes_args
    def start_storylet(
        self, id: str, who: str, toward: str = PLAYER, *, args: Args = None
    ) -> Outcome:
        """Opens a ready storylet, finds its cast, and applies its own result.

        Its text and its choices read the same `args`, unless they are passed others.
        """
        scenes = self._engine.system(SceneSystem)
        return self._done(
            scenes.start(self._storylet(id), find_any_pair(self._engine, who, toward))
        )

    @reads(SCENES.topic, DETAILS)
    def in_storylet(self, toward: str = PLAYER) -> bool:
        """Whether someone has a storylet to answer."""
        with self._in_scene(toward, None) as (_, scene):
            return scene is not None

    def active_storylet(self, toward: str = PLAYER, *, args: Args = None) -> StoryletView | None:
        """The storylet that someone is to answer, if any."""
        with self._in_scene(toward, args) as (_, scene):
            return storylet_view(self._engine, scene) if scene else None

    def can_choose(self, choice: str, toward: str = PLAYER, *, args: Args = None) -> bool:
        """Whether a choice may be picked now."""
        return not self.why_not_choose(choice, toward, args=args)

    def why_not_choose(self, choice: str, toward: str = PLAYER, *, args: Args = None) -> str:
        """Why a choice may not be picked, in words for the player; "" if it may."""
        with self._in_scene(toward, args) as (chooser, scene):
            scenes = self._engine.system(SceneSystem)
            return scenes.why_not_choose(chooser, self._choice(choice, scene))

    def preview_choice(
        self, choice: str, toward: str = PLAYER, *, args: Args = None
    ) -> list[Possibility]:
        """A choice's possible results, without picking it. Empty if it may not be picked."""
        with self._in_scene(toward, args) as (_, scene):
            engine, choice = self._engine, self._choice(choice, scene)
            if not (scene and (found := engine.system(SceneSystem).choices(scene).get(choice))):
                return []
            pair = pair_of(engine, scene.who, scene.toward)
            return pipeline.preview(engine, found, pair, roles=scene.roles)

    def choose(
        self, choice: str, toward: str = PLAYER, *, sight: Sight = None, args: Args = None
    ) -> Outcome:
        """Picks a choice in the open storylet, which ends it. Its `next` opens, if it can."""
        with self._in_scene(toward, args) as (chooser, scene), self._in_sight(toward, sight):
            scenes = self._engine.system(SceneSystem)
            return self._done(scenes.choose(chooser, self._choice(choice, scene)))

    def leave_storylet(self, toward: str = PLAYER, *, args: Args = None) -> Outcome:
        """Ends the open storylet with no choice. One that has no choices goes on to its `next`."""
        with self._in_scene(toward, args) as (chooser, _):
            return self._done(self._engine.system(SceneSystem).leave(chooser))

    def approach(self, toward: str = PLAYER) -> ApproachView | None:
        """The NPC who has approached a player and is waiting, or None."""
        row = self._engine.rows(APPROACHES).get(self._player(toward))
        return ApproachView(row.who.id, row.player.id, row.storylet, row.time) if row else None

    def dismiss_approach(self, toward: str = PLAYER) -> Outcome:
        """Sends away the one who is waiting. Their storylet stays ready for another time."""
        was_waiting = self._engine.system(ApproachSystem).dismiss(self._player(toward))
        return self._done_unless("" if was_waiting else NOBODY_WAITS())

    def hold_approaches(self, on: bool = True, toward: str = PLAYER) -> Outcome:
        """Pauses NPCs' approaches, as for a fight or a cutscene, or resumes them."""
        self._engine.system(ApproachSystem).hold(self._player(toward), check.truth("on", on))
        return self._done()

    @writes
    @takes_args
    def bark(self, who: str, toward: str = PLAYER, *, tag: str = "", args: Args = None) -> str:
        """A line for someone to say in passing, or "" if none fits.

        This is a write: the line counts as heard, so that another comes next. Barks that have
        tags are said only when `tag` is one of them.
        """
        engine = self._engine
        line = engine.system(BarkSystem).say(find_pair(engine, who, toward), self._tag("bark", tag))
        engine.given = self._rules.nothing_given
        come_to_rest(engine)  # What reads a bark's count is reported with the next outcome.
        return line

    def _storylet(self, id: str) -> Storylet:
        return check.entry(storylets_of(self._rules).by_id, "storylet", id)

    def _tag(self, kind: str, tag: str | None) -> str:
        return "" if tag in ("", None) else self._known(f"{kind} tag", tag)

    @contextmanager
    def _in_scene(self, toward: str, args: Args) -> Iterator[tuple[Character, Scene | None]]:
        """Someone and their open storylet, whose args hold in here unless the call has others."""
        chooser = self._engine.living_or_dead(toward)
        scene = self._engine.rows(SCENES).get(chooser)
        if args is None and not (scene and scene.args):
            yield chooser, scene
            return
        kept = scene.valid_args(self._engine) if scene else {}
        with self._given(kept), self._given({} if args is None else args):
            yield chooser, scene

    def _choice(self, id: str, scene: Scene | None) -> str:
        """One that some storylet has. The nearest is looked for in the open storylet, if any."""
        if id == "":
            raise HeartstringsError("choice must not be empty. For none, call leave_storylet.")
        storylets, id = storylets_of(self._rules), check.new_id("choice", id)
        if id not in storylets.choice_ids:
            near = storylets.by_id[scene.storylet].choices if scene else storylets.choice_ids
            raise HeartstringsError(unknown("choice", id, near))
        return id

    def _player(self, id: str) -> Character:
        if not (found := self._engine.living_or_dead(id)).player:
            raise HeartstringsError(f'"{id}" is no player, and only a player is approached.')
        return found
