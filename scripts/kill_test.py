"""kill -9 the bot under load, 200 times unless told: python -m scripts.kill_test [TIMES]"""

import asyncio
import sys
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory

from tests.support.loopback.kills import kill_repeatedly

# Every audit reads the whole log, so a database is not kept for ever.
KILLS_A_DATABASE = 50


def batch(seed, kills):
    with TemporaryDirectory() as folder:
        return asyncio.run(kill_repeatedly(folder, kills, seed))


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    sizes = [min(KILLS_A_DATABASE, kills - done) for done in range(0, kills, KILLS_A_DATABASE)]
    with ProcessPoolExecutor() as pool:
        announced, cut_off = map(sum, zip(*pool.map(batch, range(len(sizes)), sizes), strict=True))
    print(f"{kills:,} kills: all {announced:,} announced changes were kept, and every audit passed.")
    print(f"{cut_off:,} more were stored whole but killed before their answer.")
