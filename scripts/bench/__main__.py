"""Speed and size of the real process on the loopback stand-in, as tables for docs/hosting.md: make bench"""

import argparse
import asyncio
import gc
import os
import platform

from scripts.bench.floods import floods
from scripts.bench.footprint import memory, starting_and_stopping
from scripts.bench.forecast import odds_of_a_fight
from scripts.bench.speed import high_level, large_table, speed

PARTS = {
    part.__name__: part
    for part in (speed, high_level, large_table, floods, odds_of_a_fight, memory, starting_and_stopping)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m scripts.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--rounds", type=int, default=9)
    arguments = parser.parse_args()
    if set(arguments.parts) - set(PARTS) or arguments.rounds < 2:
        parser.error(f"the parts are {', '.join(PARTS)}, and quartiles need at least two rounds")
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    for part in arguments.parts or PARTS:
        asyncio.run(PARTS[part](arguments.rounds))
        gc.unfreeze()
        gc.collect()
