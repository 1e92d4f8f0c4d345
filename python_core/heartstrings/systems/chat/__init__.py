"""Chat companions: tiers, tones, ruptures, milestones, patterns, facts and prompts."""

from heartstrings.systems.chat import effects, words
from heartstrings.systems.chat.absence import AbsenceSystem
from heartstrings.systems.chat.erasures import ErasureSystem
from heartstrings.systems.chat.system import ChatSystem
from heartstrings.systems.chat.taking_back import TakingBackSystem

__all__ = ["AbsenceSystem", "ChatSystem", "ErasureSystem", "TakingBackSystem", "effects", "words"]
