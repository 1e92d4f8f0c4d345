"""Builds the README, the changelog and this folder into a site with search, by Sphinx."""

import os
import re
from pathlib import Path
from typing import Any

_ROOT = Path(__file__).resolve().parents[1]
# The Pages workflow puts them there.
_DEMOS = '<p>Play <a href="demo/">the village demo</a> or <a href="farm/">the farm demo</a>.</p>'

project = "Heartstrings"
extensions = ["myst_parser"]
include_patterns = ["README.md", "CHANGELOG.md", "docs/*.md", "python_core/*/reader/CREDITS.md"]
root_doc = "README"
myst_heading_anchors = 4
# The highlighters do not know all that the examples use, and then show it plain.
suppress_warnings = ["misc.highlighting_failure"]
html_theme = "furo"
html_title = "Heartstrings"
html_show_copyright = html_copy_source = False


def _sidebar(readme: str) -> str:
    """A group for each row of the README's table of pages, with those that it links to."""
    groups = []
    for caption, links in re.findall(r"(?m)^\| \*\*(.*?)\*\* \|(.*)", readme):
        pages = re.findall(r"\]\((docs/[\w-]+\.md|CHANGELOG\.md)\)", links)
        groups.append(
            "\n".join(["```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```"])
        )
    return "\n\n" + "\n\n".join(groups)


def _with_folders_linked(text: str, page: Path) -> str:
    """A site cannot show a folder, so its link leads to the repository, where that is known."""

    def link(found: re.Match[str]) -> str:
        target = (page.parent / found[2]).resolve()
        if not target.is_dir():
            return found[0]
        if not (repository := os.environ.get("GITHUB_REPOSITORY")):
            return found[1]
        path = target.relative_to(_ROOT).as_posix()
        return f"[{found[1]}](https://github.com/{repository}/tree/HEAD/{path})"

    return re.sub(r"\[([^][]+)\]\(([\w./-]+)\)", link, text)


def _prepare(_app: Any, name: str, source: list[str]) -> None:
    source[0] = _with_folders_linked(source[0], _ROOT / name)
    if name == root_doc:
        source[0] += _sidebar(source[0])
        if "GITHUB_REPOSITORY" in os.environ:
            source[0] = source[0].replace("\n", f"\n\n{_DEMOS}\n", 1)
    elif name.endswith("CREDITS"):  # It is linked to, and has no place in the sidebar.
        source[0] = "---\norphan: true\n---\n" + source[0]


def _open_at_the_readme(app: Any, _error: Exception | None) -> None:
    folder = Path(app.outdir)
    (folder / "index.html").write_bytes((folder / f"{root_doc}.html").read_bytes())


def setup(app: Any) -> None:
    """Sphinx calls this."""
    app.connect("source-read", _prepare)
    app.connect("build-finished", _open_at_the_readme)
