"""The `gravesmith` command."""

import argparse
import asyncio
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
from bot.store.database import StoreError
from bot.store.opening import back_up

_log = logging.getLogger(__name__)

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
    path = Path(os.environ.get("DATABASE_PATH", "").strip() or "gravesmith.db").expanduser()
    if arguments.command == "backup":
        _backup(path, arguments.file)
    else:
        _run(path)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gravesmith",
        description="Run the Gravesmith Discord bot.",
        epilog="DISCORD_TOKEN, DATABASE_PATH and RATE_LIMIT come from the environment, or .env in the working folder.",
    )
    parser.add_argument("--version", action="version", version=f"gravesmith {__version__}")
    commands = parser.add_subparsers(dest="command", title="instead of running the bot")
    demo = commands.add_parser("demo", help="try it in a browser, with no Discord account or token")
    demo.add_argument("--port", type=int, default=0, help="the loopback port to serve on (default: any free one)")
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="the copy to write; it must not exist yet")
    return parser


def _run(path: Path) -> None:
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
    _log_to_stderr(token)
    if "DYNO" in os.environ:
        _log.warning(
            "!!! THIS HOST ERASES LOCAL FILES AT LEAST DAILY. Every character in %s will be lost on the next "
            "restart or deploy. Use a host with a persistent disk: see docs/hosting.md. !!!",
            path,
        )
    from bot.runtime.serve import CannotServe, serve

    try:
        asyncio.run(serve(token, path, int(rate_limit)))
    except StoreError as error:
        sys.exit(f"gravesmith: cannot use the database {path} (DATABASE_PATH): {error}.")
    except CannotServe as error:
        sys.exit(f"gravesmith: {error}")


def _backup(path: Path, copy: Path) -> None:
    try:
        back_up(path, copy)
    except (StoreError, OSError) as error:
        sys.exit(f"gravesmith: cannot back up {path} to {copy}: {error}.")
    print(f"Backed up {path} to {copy}.")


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
