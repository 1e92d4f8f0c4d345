"""A game's export presets, and what the export plugin would refuse in each."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from heartstrings.tooling import bundle, py4godot, runtimes, signing
from heartstrings.tooling.config_file import ConfigFile
from heartstrings.tooling.game import Game, preset_targets
from heartstrings.tooling.targets import WEB, Target
from heartstrings.tooling.zips import zip_name

_BUILT_IN, _XCODE = "1", "3"
# As in the addon's export/selection.gd.
_NOT_NEEDED = ("plugin.", "editor/", "export/", "debug/")


class Preset:
    """One preset of export_presets.cfg.

    Attributes:
        name: What the developer calls it.
        includes_runtime: Whether its game is to have a core.
        targets: The runtimes that it needs; none if none can run there.
    """

    def __init__(self, game: Game, file: ConfigFile, section: str) -> None:
        self._game, self._file, self._section = game, file, section
        self.name = file.string(section, "name")
        self.includes_runtime = self._option("heartstrings/include_runtime") != "false"
        self.targets = preset_targets(file, section) if self.includes_runtime else []

    def setting(self, key: str) -> str:
        """A project setting under heartstrings/, as this preset's feature tags override it."""
        tags = [tag for target in self.targets for tag in (target.system, target.architecture)]
        settings = self._game.settings
        overrides = (f"{key}.{tag}" for tag in [*self._list("custom_features"), *tags])
        found = (name for name in overrides if settings.get("heartstrings", name) is not None)
        return settings.string("heartstrings", next(found, key))

    def faults(self) -> Iterator[tuple[str, str]]:
        """All but the rules' mistakes that would fail its export, each with its cure."""
        if not self.includes_runtime:
            return
        if not self.targets:
            cure = (
                "Export for the Web, which also plays on phones; or for Linux, Windows or macOS, "
                "on x86_64 or arm64."
            )
            yield "the core cannot run on that platform.", cure
        elif self.setting("core/transport") != "py4godot" or self.targets == [WEB]:
            for target in self.targets:
                yield from self._runtime_faults(target)
        elif py4godot.oldest_godot(self._game.folder) is None:
            yield "the game would lack py4godot.", f"Unzip it into {py4godot.FOLDER.as_posix()}."
        for script in _needed_scripts():
            if cure := self._cure_for_leaving_out(script):
                yield f"it leaves out {script}.", f"In its Resources tab, {cure}."
                break

    def _runtime_faults(self, target: Target) -> Iterator[tuple[str, str]]:
        folder = self._game.folder
        is_notarised = self._option("notarization/notarization") not in (None, "0")
        if not runtimes.is_current(folder, target):
            built = target in runtimes.built_targets(folder)
            state = "out of date or incomplete" if built else "missing"
            cure = f"run `heartstrings runtime {target}`, or unzip {zip_name('runtime', target)}."
            yield f"the runtime for {target} is {state}.", f"In the game's folder, {cure}"
        elif is_notarised and not signing.is_signed(folder, target):
            text = f"the runtime for {target} is not signed, so Apple would not notarise the game."
            yield text, "In the game's folder, run `heartstrings sign IDENTITY`."
        elif (
            target.system == "macos" and self._signs_ad_hoc() and signing.is_signed(folder, target)
        ):
            text = f"it signs ad hoc, so the signed runtime for {target} would not start."
            cure = f"Sign with the same identity, or run `heartstrings runtime {target}`."
            yield text, cure

    def _signs_ad_hoc(self) -> bool:
        """As in the addon's export/mac_export.gd."""
        tool = self._option("codesign/codesign")
        identity = self._file.string(f"{self._section}.options", "codesign/identity")
        return tool == _BUILT_IN or (tool in (_XCODE, None) and identity in ("", "-"))

    def _cure_for_leaving_out(self, script: str) -> str:
        if excluder := self._first_match("exclude_filter", script):
            return f"narrow {excluder} in the filters to exclude"
        is_listed = script in self._file.strings(self._section, "export_files")
        is_chosen = {"scenes": is_listed, "resources": is_listed, "exclude": not is_listed}.get(
            self._file.string(self._section, "export_filter"), True
        )
        if is_chosen or self._first_match("include_filter", script):
            return ""
        return "add addons/heartstrings/*.gd to the filters to export"

    def _first_match(self, key: str, path: str) -> str:
        names = (path.lower(), path.lower().removeprefix("res://"))
        for pattern in self._list(key):
            if any(fnmatchcase(name, pattern.lower().replace("[", "[[]")) for name in names):
                return pattern
        return ""

    def _list(self, key: str) -> list[str]:
        return [entry.strip() for entry in self._file.string(self._section, key).split(",")]

    def _option(self, key: str) -> str | None:
        return self._file.get(f"{self._section}.options", key)


def read_presets(game: Game) -> list[Preset]:
    """The game's export presets, in order."""
    if not (game.folder / "export_presets.cfg").is_file():
        return []
    file = ConfigFile(game.folder / "export_presets.cfg")
    sections = (section for section in file.sections() if not section.endswith(".options"))
    return [Preset(game, file, section) for section in sections if file.string(section, "name")]


def _needed_scripts() -> list[str]:
    names = (file.as_posix() for file in bundle.addon_files() if file.suffix == ".gd")
    addon = f"res://{bundle.ADDON.as_posix()}"
    return [f"{addon}/{name}" for name in names if not name.startswith(_NOT_NEEDED)]
