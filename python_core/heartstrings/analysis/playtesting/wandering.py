"""Random play: a player with a few favourites and no plan."""

from random import Random

from heartstrings.analysis.search.game import Game, toward_arguments
from heartstrings.analysis.search.steps import WAIT, Args, Call
from heartstrings.analysis.search.ways import CHAT_LINES, ways_of
from heartstrings.engine.compiled.effect import ATTRIBUTE
from heartstrings.model.character import Character
from heartstrings.model.clock import HOUR
from heartstrings.rules.names import PLAYER
from heartstrings.systems.storylets.scenes import SceneSystem

_MINUTES_A_TURN = HOUR, 4 * HOUR
_WAKING_MINUTES = 19 * HOUR
_FAVOURITES = 3
_LONGEST_CHAIN = 20


class Wanderer:
    """A random player. Each turn it visits someone, hears a bark, and plays scenes and deeds."""

    def __init__(self, game: Game, seed: int) -> None:
        self._game, self._random, rules = game, Random(seed), game.rules
        self._values = ways_of(game.engine).values
        cast = self._npcs()
        self._favourites = self._random.sample(cast, min(_FAVOURITES, len(cast)))
        self._scene_tags = ["", *rules.names.of("storylet tag")]
        self._bark_tags = ["", *rules.names.of("bark tag")]
        self._has_npc_scenes = any(each.toward for each in rules.storylets.values())
        self._items, self._activities = list(rules.items), list(rules.activities.items())
        compared = self._values.compared
        self._settable = [k for k in compared if k[0] != "arg" and self._values.is_set_by_game(*k)]

    def play_a_day(self) -> None:
        """Takes turns from the morning until bedtime, and sleeps."""
        game, clock = self._game, self._game.engine.clock
        start = game.rules.names.year.start % (24 * HOUR)
        morning = clock.next_at([start])
        bedtime = min(clock.now + _WAKING_MINUTES, morning)
        while clock.now < bedtime:
            if game.engine.players and self._npcs():
                self._take_turn()
            game.play(
                Call(WAIT, (min(bedtime, clock.now + self._random.randint(*_MINUTES_A_TURN)),))
            )
        game.play(Call(WAIT, (morning,)))

    def _npcs(self) -> list[Character]:
        return [each for each in self._game.engine.main_cast if not each.player]

    def _take_turn(self) -> None:
        game, pick, happens = self._game, self._random.choice, self._happens
        fond = [each for each in self._favourites if each.present]
        who = pick(fond if fond and happens(0.6) else self._npcs())
        player = pick(game.engine.players)
        if self._settable and happens(0.1):
            self._set_something(pick([who, player]))
        if who.location and who.location != player.location:
            game.play(Call("move", (player.id, who.location)))
        by, args = toward_arguments(player), self._args()
        if game.rules.barks:
            game.play(Call("bark", (who.id, *by), args, pick(self._bark_tags)))
        other = pick(self._npcs())
        if self._has_npc_scenes and other is not who:
            self._play_a_scene(who, other, args)
        self._play_a_scene(who, player, args)
        for _ in range(4):
            if not (who.present and player.present) or game.play(self._deed(who, player, args)):
                break

    def _happens(self, chance: float) -> bool:
        return self._random.random() < chance

    def _args(self) -> Args:
        tried = ((id, self._values.compared.get(("arg", id))) for id in self._game.rules.args)
        return tuple(
            (id, self._random.choice([*each])) for id, each in tried if each and self._happens(0.5)
        )

    def _set_something(self, who: Character) -> None:
        word, id = key = self._random.choice(self._settable)
        if values := list(self._values.compared[key]):
            owner = (who.id,) if word == ATTRIBUTE else ()
            name = "set_attribute" if owner else "set_flag"
            self._game.play(Call(name, (*owner, id, self._random.choice(values))))

    def _play_a_scene(self, who: Character, toward: Character, args: Args) -> None:
        game, by = self._game, toward_arguments(toward)
        if not (game.rules.storylets and who.present and toward.present):
            return
        passed = dict(args) or None
        ready = [
            id
            for tag in self._scene_tags
            for id in game.ready_storylets(who.id, toward.id, tag=tag, args=passed)
        ]
        if ready and self._happens(0.8):
            game.play(Call("start_storylet", (self._random.choice(ready), who.id, *by), args))
        for turn in range(2 * _LONGEST_CHAIN):
            if not (scenes := game.open_scenes()):
                return
            by = toward_arguments(scenes[0].toward)
            offered = game.engine.system(SceneSystem).choices(scenes[0])
            allowed = [id for id in offered if game.can_choose(id, *by) and turn < _LONGEST_CHAIN]
            game.play(
                Call("choose", (self._random.choice(allowed), *by))
                if allowed
                else Call("leave_storylet", by)
            )

    def _deed(self, who: Character, player: Character, args: Args) -> Call:
        pick, by = self._random.choice, toward_arguments(player)
        if self._items and (self._happens(0.25) or not self._activities):
            return Call("give", (pick(self._items), who.id, *by), args)
        can_chat = self._game.rules.companion.tiers and player.id == PLAYER
        if can_chat and (self._happens(0.1) or not self._activities):
            return Call("chat", (who.id, pick([*CHAT_LINES.values()])))
        if not self._activities:
            return Call("meet", (who.id, *by))
        id, activity = pick(self._activities)
        if activity.target == "none":
            return Call("perform", (id, "", *by) if by else (id,), args)
        near = [each.id for each in self._npcs() if each.location == who.location and not each.away]
        # An activity with `sets`, such as picking a captain, is seldom meant for a group.
        if len(near) > 1 and self._happens(0.2) and not vars(activity)["sets"]:
            group = tuple(self._random.sample(near, min(len(near), self._random.randint(2, 4))))
            return Call("perform_group", (id, group, *by), args)
        return Call("perform", (id, who.id, *by), args)
