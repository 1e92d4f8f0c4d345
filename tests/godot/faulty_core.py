"""The real core, with faults that a test sets off through `set_flag`."""

import os
import sys
import time
from pathlib import Path

from heartstrings import World
from heartstrings.bridge import server, service
from heartstrings.bridge.handler import Handler

set_flag = World.set_flag


def first_time(name):
    mark = Path(__file__).with_name(f"{name}.happened")
    is_first = not mark.exists()
    mark.touch()
    return is_first


def faulty_set_flag(world, id, value=True):
    """Applies the call, and then goes wrong in the way that the flag names."""
    world.adjust("mira", "trust", 1)
    if id == "die" or (id == "die_once" and first_time(id)):
        os._exit(9)
    if id == "die_in_replay" and not first_time(id) and first_time("replay"):
        os._exit(9)
    if id == "hang_once" and first_time(id):
        server.PATIENCE_SECONDS = 0.3
        while True:
            pass
    if id == "slow":
        time.sleep(value)
    if id == "bug":
        raise KeyError("oops")
    if id == "noisy":
        print("x" * 300_000, flush=True)
    return set_flag(world, id, value)


if __name__ == "__main__":
    World.set_flag = faulty_set_flag
    service.__version__ = os.environ.get("FAULTY_VERSION", service.__version__)
    if limit := os.environ.get("FAULTY_FILE_BYTES"):
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (int(limit), int(limit)))
    server.serve(Handler(), int(next(filter(str.isdigit, sys.argv))))
