"""The script through which py4godot runs the core. py4godot_transport.gd calls it."""

from py4godot.classes import gdclass
from py4godot.classes.Node import Node


@gdclass
class heartstrings_core(Node):
    """py4godot requires the class to be named like its file."""

    def open_mailbox(self, path: str) -> int:
        """Starts the core. If it cannot, writes why in the file and returns that text's size."""
        self._file = open(str(path), "r+b", buffering=0)  # noqa: PTH123, SIM115
        try:
            # At the top of the file, a failed import would crash the editor.
            from heartstrings.bridge.mailbox import Mailbox
        except Exception as error:
            return self._file.write(f"{error}.".encode())
        self._mailbox = Mailbox(self._file)
        return 0

    def answer(self, size: int) -> int:
        """Answers the request in the file, and returns the reply's size, or 0 if it has no room."""
        try:
            return self._mailbox.answer(size)
        except OSError:
            return 0

    def close_mailbox(self) -> int:
        """Lets go of the file and the world."""
        self._file.close()
        del self._file
        self.__dict__.pop("_mailbox", None)
        return 0
