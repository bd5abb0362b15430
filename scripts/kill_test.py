"""kill -9 the bot under load, 200 times unless told: python -m scripts.kill_test [TIMES]"""

import asyncio
import sys
from tempfile import TemporaryDirectory

from tests.support.loopback.kills import kill_repeatedly

if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with TemporaryDirectory() as folder:
        announced, cut_off = asyncio.run(kill_repeatedly(folder, kills, seed=1))
    print(f"{kills:,} kills: all {announced:,} announced changes were kept, and every audit passed.")
    print(f"{cut_off:,} more were stored whole but killed before their answer.")
