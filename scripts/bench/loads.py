"""What the benchmark puts in front of the bot: tables, commands, a year's database and the largest jobs."""

import json
import sqlite3
from contextlib import closing

from bot.core import limits
from bot.model.job import Job
from bot.model.settings import Settings, System
from bot.model.table import Table
from bot.parse.levels import levels
from bot.rules.crafting import plans
from bot.rules.crafting.orders import Equipment, Order
from bot.store import archive
from bot.views.panel.ids import OpenPanel, Tab
from tests.support.crowds import built_party, file_of
from tests.support.loopback.stand_in import GM, SERVER
from tests.support.tables import hero

PARTY = [f"Hero {number}" for number in range(1, 9)]
DAMAGE = [("damage", {"target": name, "amount": "1d8+3"}) for name in PARTY]
ATTACK = [("attack", {"character": name, "target": PARTY[index - 1]}) for index, name in enumerate(PARTY)]
CLASSES = ("wizard", "sorcerer", "wizard", "sorcerer", "fighter", "cleric", "rogue", "barbarian")
CAST = [("cast", {"character": name, "spell": "magic missile", "target": PARTY[-1]}) for name in PARTY[:4]]
SPELL_SUGGESTIONS = [
    ("cast", {"character": name, "spell": typed, "focus": "spell"}) for name in PARTY[:4] for typed in ("", "ma")
]
PANEL = [(OpenPanel(Tab.CAST if number <= 4 else Tab.ATTACK, number), {}) for number in range(1, 9)]
NIGHT = [("rest", {"length": "night"})]
# A ray is the same steps at any level, so that only the sheet differs.
RAY = [("cast", {"character": name, "spell": "ray of frost", "target": PARTY[at - 1]}) for at, name in enumerate(PARTY)]
TWELVE_EFFECTS = (
    "Bless", "Haste", "Heroism", "Mage armor", "Shield", "Shield of faith", "Barkskin", "Bull's strength",
    "Cat's grace", "Fox's cunning", "Resist fire", "Prayer (ally)",
)  # fmt: skip
SUGGESTIONS = [
    ("damage", {"target": "her", "focus": "target"}),
    ("npc add", {"monster": "dra", "focus": "monster"}),
    ("craft start", {"item": "l", "focus": "item"}),
]
ORDINARY_PLAY = [
    ("damage", {"target": "Hero 1", "amount": "2d6+4"}),
    ("roll", {"dice": "1d20+7 to hit"}),
    ("combat next", {}),
    ("cast", {"character": "Hero 1", "spell": "magic missile", "target": "Hero 8", "caster_level": 6}),
    ("cast", {"character": "Hero 6", "spell": "cure", "focus": "spell"}),
    ("attack", {"character": "Hero 5", "target": "Hero 8"}),
    ("check", {"what": "Spot", "target": "party"}),
    *PANEL[::4],
    ("heal", {"target": "party", "amount": "3d8+5"}),
    ("party", {}),
    ("damage", {"target": "her", "focus": "target"}),
    ("craft quote", {"item": "longsword", "bonus": 6}),
    ("npc add", {"monster": "gob", "focus": "monster"}),
    ("character show", {"character": "Hero 2"}),
    ("log", {}),
]


async def seat_parties(discord, channels, classes=CLASSES, level=6, effects=()):
    file = file_of(built_party(classes, level, effects))
    for channel in channels:
        assert "🚫" not in await discord.ask("gm restore", at=channel, file=file)


def crowd(database, channels, entries):
    """Copies the first table to every other channel, and its latest log entry to all of them in turn."""
    with closing(sqlite3.connect(database)) as sql, sql:
        [(document,)] = sql.execute("SELECT document FROM tables LIMIT 1")
        [latest] = sql.execute("SELECT user, time, mark, subjects, events FROM log ORDER BY id DESC LIMIT 1")
        tables = [(channel, SERVER, channel, document) for channel in channels]
        sql.executemany("INSERT OR IGNORE INTO tables VALUES (?, ?, ?, 0, ?)", tables)
        rows = ((channels[n % len(channels)], SERVER, n + 1, *latest) for n in range(entries))
        sql.executemany("INSERT INTO log VALUES (NULL, ?, ?, 0, ?, ?, ?, ?, ?, ?)", rows)


def largest_file():
    """200 hurt characters, each with 50 one-day jobs of 100 copies, and as much log as 10 MB holds."""
    plan = plans.plan(Settings(), Equipment("Spoon", price=30, dc=10), Order(quantity=100))
    characters = tuple(
        hero(
            id=n,
            name=f"Smith {n}",
            fort=5,
            max_hp=10_000,
            levels=levels("5d10"),
            owner=GM,
            gold=10**8,
            jobs=_jobs(n, plan),
        ).with_health(damage=9_000)
        for n in range(1, limits.CHARACTERS + 1)
    )
    table = Table(settings=Settings(system=System.FORTITUDE), characters=characters, next_id=10**6)
    file = json.loads(archive.write(SERVER, table, [])[0])
    entry = {"entry": {"events": [{"event": "Struck", "who": {"id": 1, "name": "Smith 1"}, "dealt": 5}], "time": 1}}
    room = limits.RESTORE_BYTES - len(json.dumps(file))
    file["log"] = [entry] * (room // len(json.dumps(entry) + ", "))
    return json.dumps(file).encode()


def _jobs(owner, plan):
    return tuple(Job(id=1_000 * owner + n, plan=plan, bonus=0, unpaid=plan.materials) for n in range(limits.JOBS))
