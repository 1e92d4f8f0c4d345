"""The editor's core: `python -m heartstrings.editor GODOT_PID PROJECT_FOLDER`."""

import sys
from pathlib import Path

from heartstrings.bridge.server import serve
from heartstrings.editor.service import EditorService

if __name__ == "__main__":
    serve(EditorService(Path(sys.argv[2])), parent=int(sys.argv[1]))
