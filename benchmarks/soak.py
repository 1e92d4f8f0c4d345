"""Ten game years in a village of 1,000, with a player who talks, gives and chats every day."""

import gc
import sys
from random import Random

from benchmarks.report import Row, show
from heartstrings import World

MESSAGES = ("Good morning!", "haha, that's great", "Work was awful today.", "Thanks for listening.")


def _live_a_year(world: World, circle: list[str], random: Random) -> tuple[int, int]:
    """The live memory blocks and the save's size afterwards."""
    for _ in range(365):
        for _ in range(5):
            world.perform(random.choice(world.activities()), random.choice(circle))
        world.give(random.choice(world.items()), random.choice(circle))
        for text in random.sample(MESSAGES, 3):
            world.chat(circle[0], text)
        world.advance_days(1)
    size = len(world.snapshot())
    gc.collect()
    return sys.getallocatedblocks(), size


def measure() -> list[Row]:
    """How much memory and the save grew in the second year, and in the tenth."""
    world, random = World("village", seed=1), Random(1)
    world.populate(1000, locations=[f"place_{n}" for n in range(40)])
    circle = world.characters()[1::40]
    blocks, sizes = zip(*(_live_a_year(world, circle, random) for _ in range(10)), strict=True)
    return [
        Row(
            f"{what} in year 10 of a village of 1,000",
            f"{years[9] / 1e6:.2f} {unit}, {years[9] / years[8] - 1:+.1%} in the year",
            f"year 2: {years[1] / 1e6:.2f} {unit}, {years[1] / years[0] - 1:+.0%}",
            "levels off (under 2% a year)",
            years[9] / years[8] < 1.02,
        )
        for what, years, unit in (("Memory", blocks, "million blocks"), ("The save", sizes, "MB"))
    ]


if __name__ == "__main__":
    show(measure())
