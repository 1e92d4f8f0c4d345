"""Answers a designer's questions about a set of rules. A running game never imports it."""

from heartstrings.analysis.schema import file_schema
from heartstrings.analysis.state_maps import StateMap, state_map

__all__ = ["StateMap", "file_schema", "state_map"]
