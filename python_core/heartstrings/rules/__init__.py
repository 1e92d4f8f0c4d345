"""Rules are data: their schema, their condition language and their loader."""

from heartstrings.rules.loader import load_rules, validate_rules
from heartstrings.rules.schema import Rules

__all__ = ["Rules", "load_rules", "validate_rules"]
