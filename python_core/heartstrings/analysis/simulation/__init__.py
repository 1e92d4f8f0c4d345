"""Many towns, each with a scripted player, and a report on how they went."""

from heartstrings.analysis.simulation.players import PLAYERS
from heartstrings.analysis.simulation.report import write_report
from heartstrings.analysis.simulation.runs import Run, Simulation, simulate

__all__ = ["PLAYERS", "Run", "Simulation", "simulate", "write_report"]
