"""Runs every benchmark, or those that are named, each in a process of its own."""

import subprocess
import sys

BENCHMARKS = (
    "core",
    "town",
    "lives",
    "soak",
    "saves",
    "mods",
    "stories",
    "people",
    "games",
    "reader",
    "chat",
    "recall",
    "memory",
    "bridge",
    "walkers",
    "translation",
    "runtime",
    "web",
    "analysis",
    "playtests",
    "editor",
    "demo",
)


def main() -> int:
    """Prints a table for each. The exit status says whether all ran, not whether all were met."""
    failed = []
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"\n### {name}\n", flush=True)
        if subprocess.call([sys.executable, "-m", f"benchmarks.{name}"]):
            failed.append(name)
    if failed:
        print(f"\nCould not run: {', '.join(failed)}", file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
