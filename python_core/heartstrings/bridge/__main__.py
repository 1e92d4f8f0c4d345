"""The game's core: `python -m heartstrings.bridge GODOT_PID [--background]`."""

import gc
import os
import sys

if __name__ == "__main__":
    if "--background" in sys.argv and sys.platform != "win32":
        os.nice(10)
    # What imports create lives for good, so collecting it would only slow the start, and
    # every later collection.
    gc.disable()
    from heartstrings.bridge.handler import Handler
    from heartstrings.bridge.server import serve

    gc.freeze()
    gc.enable()
    serve(Handler(), parent=int(sys.argv[1]))
