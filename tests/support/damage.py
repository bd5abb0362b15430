"""Spoiling a database file, as a failing disk would."""

import sqlite3
from contextlib import closing


def zero_a_page(path, table="log"):
    with closing(sqlite3.connect(path)) as sql:
        [(page,)] = sql.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,))
        [(size,)] = sql.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def garble_a_table(path):
    """Every page is still well formed."""
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("UPDATE tables SET document = substr(document, 1, 20)")
