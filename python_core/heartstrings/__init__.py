"""Heartstrings: the relationship engine for Godot 4."""

from heartstrings.version import __version__

__all__ = ["__version__"]
