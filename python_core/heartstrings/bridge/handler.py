"""The running game's service: one world, and every public call that it has."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from heartstrings.bridge.sent_rules import Files, SentRules, Source
from heartstrings.bridge.service import Service
from heartstrings.bridge.world_calls import WORLD_CALLS, WRITES
from heartstrings.bridge.writes import WriteTracker
from heartstrings.errors import HeartstringsError, unknown
from heartstrings.rules import Rules
from heartstrings.world import World


class Handler(Service):
    """Serves a `World` to Godot, over either transport."""

    def __init__(self) -> None:
        super().__init__()
        self._world: World | None = None
        self._sent = SentRules()
        self._replayed = 0
        self._route_world: World | None = None
        self._tracker: WriteTracker | None = None
        self._is_writing = False
        own = (self.start, self.save, self.replay, self.watch, self.word_events)
        routes = (self.play_route, self.record_route)
        for call in (*own, *routes, self._sent.missing_files, self._sent.try_mods):
            self.calls[call.__name__] = call

    def run(self, request: bytes) -> object:
        """Makes a call, and if it is a write, notes what it touched."""
        self._is_writing = False
        result = super().run(request)
        self.extras = self._tracker.finish(result) if self._tracker and self._is_writing else ()
        self._is_writing = False
        return result

    def find(self, method: str) -> Callable[..., object]:
        """The world's method of that name, or one of the handler's own."""
        if method in WRITES and self._tracker:
            self._is_writing = True
            self._tracker.begin()
        if method in WORLD_CALLS:
            function: Callable[..., object] = getattr(self._started(), method)
            return function
        if method not in self.calls:
            raise HeartstringsError(unknown("call", method, [*self.calls, *WORLD_CALLS]))
        return self.calls[method]

    def progress(self) -> object:
        """The game's clock, and how far a replay has come."""
        worlds = self._world, self._route_world
        return self._replayed, *(world and world.time() for world in worlds)

    def start(self, source: Source, files: Files, origin: int | bytes) -> None:
        """Replaces the world with a new one from a seed, or with the one in a snapshot."""
        self._world = _new_world(self._sent.rules(source, files), origin)
        self._tracker = WriteTracker(self._world)

    def save(self, path: str) -> None:
        """Saves the world. Godot's paths are UTF-8, whatever py4godot's Python takes them for."""
        self._started().save(os.fsdecode(path.encode()))

    def replay(self, requests: list[bytes]) -> None:
        """Makes earlier calls again, dropping their results and events."""
        for request in requests:
            self.run(request)
            self._replayed += 1

    def watch(self, **wanted: Any) -> object:
        """What the editor's debugger shows of the world, if there is one."""
        from heartstrings.bridge.watching import watch  # Only a debugged game pays for this.

        return watch(self._world, **wanted) if self._world else None

    def word_events(self, events: list[list[Any]]) -> list[tuple[str, Any, str]]:
        """Each event after its time, with that in words and a sentence, for the debugger."""
        from heartstrings.bridge.event_sentences import log_line

        return [log_line(self._started(), time, event) for time, event in events]

    def play_route(self, data: bytes, steps: int) -> object:
        """Plays a route's file in a world of its own: that many steps, or all if it is negative."""
        from heartstrings.bridge.routes import play, read_route

        route = read_route(data)
        with self._aside(route.new_world(self._started().rules)) as world:
            return play(world, route, None if steps < 0 else steps)

    def record_route(self, origin: int | bytes, writes: list[bytes], who: str, toward: str) -> str:
        """The JSON of the route that these writes take, from a seed or a snapshot."""
        from heartstrings.bridge.recording import record

        with self._aside(_new_world(self._started().rules, origin)) as world:
            return record(world, origin if isinstance(origin, bytes) else b"", writes, who, toward)

    @contextmanager
    def _aside(self, world: World) -> Iterator[World]:
        """Has `progress` report this second world's clock, while a route is played in it."""
        self._route_world = world
        try:
            yield world
        finally:
            self._route_world = None

    def _started(self) -> World:
        if self._world is None:
            raise HeartstringsError("no world has been started.")
        return self._world


def _new_world(rules: Rules, origin: int | bytes) -> World:
    return World.restore(origin, rules) if isinstance(origin, bytes) else World(rules, origin)
