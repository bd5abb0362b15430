"""The `gravesmith` command."""

import argparse
import asyncio
import gc
import logging
import os
import re
import signal
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from dotenv import load_dotenv

from bot import __version__
from bot.runtime import hosts
from bot.store import files
from bot.store.backups import Backups
from bot.store.database import Damaged, StoreError

_DEFAULT_RATE_LIMIT = "30"


class _Redacting(logging.Formatter):
    """Covers tracebacks too, whichever library wrote them."""

    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._secret, "[token]") if self._secret else line


def main() -> None:
    arguments = _parser().parse_args()
    if arguments.command == "demo":
        _demo(arguments.port)
        return
    try:
        load_dotenv(Path(".env"), encoding="utf-8-sig")
    except (OSError, UnicodeError):
        sys.exit("gravesmith: cannot read .env. Save it as UTF-8 text that this user may read.")
    default = (hosts.railway_volume(os.environ) or Path()) / "gravesmith.db"
    backups = Backups(_path_in("DATABASE_PATH") or default, _path_in("BACKUP_DIR"))
    if arguments.command == "backup":
        _backup(backups.database, arguments.file)
    elif arguments.command == "restore":
        _restore(backups, arguments.file)
    else:
        _run(backups)


def _path_in(variable: str) -> Path | None:
    value = os.environ.get(variable, "").strip()
    return Path(value).expanduser() if value else None


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gravesmith",
        description="Run the Gravesmith Discord bot.",
        epilog="DISCORD_TOKEN, DATABASE_PATH, BACKUP_DIR and RATE_LIMIT come from the environment, "
        "or .env in the working folder.",
    )
    parser.add_argument("--version", action="version", version=f"gravesmith {__version__}")
    commands = parser.add_subparsers(dest="command", title="instead of running the bot")
    demo = commands.add_parser("demo", help="try it in a browser, with no Discord account or token")
    demo.add_argument("--port", type=int, default=0, help="the loopback port to serve on (default: any free one)")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="the copy to write; it must not exist yet")
    restore = commands.add_parser("restore", help="put a backup in the database's place, with the bot stopped")
    restore.add_argument("file", type=Path, nargs="?", metavar="FILE", help="the backup (default: the newest)")
    return parser


def _run(backups: Backups) -> None:
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token:
        sys.exit("gravesmith: DISCORD_TOKEN is not set. Put your bot's token in .env, or try `gravesmith demo`.")
    if not (token.isascii() and token.isprintable()) or " " in token:
        sys.exit("gravesmith: DISCORD_TOKEN holds a space or a stray character. Paste the token alone.")
    rate_limit = os.environ.get("RATE_LIMIT", "").strip() or _DEFAULT_RATE_LIMIT
    if not re.fullmatch("[0-9]{1,9}", rate_limit):
        sys.exit(
            "gravesmith: RATE_LIMIT is how many commands a member may send in 10 s: a whole number, 0 for no limit."
        )
    if danger := hosts.why_it_would_be_lost(os.environ, backups.database, backups.folder):
        sys.exit(f"gravesmith: {danger}")
    _log_to_stderr(token)
    gc.disable()  # Until `serve` has imported everything, which is a fifth quicker so.
    from bot.runtime.serve import CannotServe, serve

    try:
        asyncio.run(serve(token, backups, int(rate_limit)))
    except (StoreError, OSError) as error:
        advice = " Run `gravesmith restore` to bring back a backup." if isinstance(error, Damaged) else ""
        sys.exit(f"gravesmith: cannot use the database {backups.database} (DATABASE_PATH): {error}.{advice}")
    except CannotServe as error:
        sys.exit(f"gravesmith: {error}")


def _backup(path: Path, copy: Path) -> None:
    draft = Path(f"{copy}.unfinished")
    try:
        if copy.exists():
            raise StoreError(f"{copy} already exists, and a backup never overwrites")
        with files.reading(path) as sql:
            damage = files.copy(sql, draft)
        files.rename(draft, copy)
    except (StoreError, OSError) as error:
        sys.exit(f"gravesmith: cannot back up {path} to {copy}: {error}.")
    if damage:
        sys.exit(f"gravesmith: {path} is damaged ({damage}). It was copied to {copy} as it is. Keep older backups.")
    print(f"Backed up {path} to {copy}.")


def _restore(backups: Backups, source: Path | None) -> None:
    path = backups.database
    try:
        if source is None:
            source = backups.newest()
        elif not source.exists() and (backups.folder / source).exists():
            source = backups.folder / source
        aside = backups.restore(source)
    except (StoreError, OSError) as error:
        sys.exit(f"gravesmith: cannot restore {path}{f' from {source}' if source else ''}: {error}.")
    print(f"Restored {path} from {source}. Tables: {files.tables_in(path)}.")
    if aside:
        print(f"The old database is now {aside}. Delete it once you are sure.")


def _demo(port: int) -> None:
    if find_spec("simcord") is None:
        sys.exit('gravesmith: the demo is an extra. In the project folder, run: pip install ".[demo]"')
    from simcord import SetupError

    from bot.runtime.demo import serve_demo

    # A shell starts a background job with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve_demo(port))
    except (OSError, SetupError) as error:
        sys.exit(f"gravesmith: cannot serve the demo: {error}")


def _log_to_stderr(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(logging.INFO)
