"""kill -9 the bot 200 times under load: python -m scripts.kill_test"""

import asyncio
from tempfile import TemporaryDirectory

from tests.support.loopback.kills import kill_repeatedly

KILLS = 200

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        announced, cut_off = asyncio.run(kill_repeatedly(folder, KILLS, seed=1))
    print(f"{KILLS} kills: all {announced:,} announced changes were kept, and every audit passed.")
    print(f"{cut_off:,} more were stored whole but killed before their answer.")
