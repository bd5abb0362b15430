"""A game's database file, read and damaged behind the bot's back."""

import sqlite3
from contextlib import closing

DAMAGE = {
    "a value out of range": """replace({0}, '"max_hp":30', '"max_hp":0')""",
    "cut off": "substr({0}, 1, length({0}) - 3)",
}


def spoil(game, table, column, how=DAMAGE["cut off"], where="1"):
    with closing(sqlite3.connect(game.path)) as sql, sql:
        assert sql.execute(f"UPDATE {table} SET {column} = {how.format(column)} WHERE {where}").rowcount


def on_disk(game):
    return b"".join(path.read_bytes() for path in game.path.parent.iterdir() if path.suffix != ".lock")
