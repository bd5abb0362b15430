"""Time and peak memory of reading the costliest files that /character import accepts. Linux only.

python -m scripts.import_limits
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from bot.core import limits
from bot.core.refusal import Refusal
from bot.importers.sheets import read
from bot.importers.sheets.documents import MOST_JSON_VALUES, MOST_XML_VALUES
from tests.support import sheets

MOST_SECONDS, MOST_MEGABYTES = 2, 100
_ROOM = limits.SHEET_BYTES - 10_000
_JSON_VALUES, _XML_VALUES = MOST_JSON_VALUES - 500, MOST_XML_VALUES - 500


def _filled(unit: str, room: int = _ROOM) -> str:
    return unit * (room // len(unit))


def _padded_hero(padding: str) -> bytes:
    return sheets.herolab(sheets.hero().replace("<skills>", f"{padding}<skills>"))


def _four_of(padding: str) -> bytes:
    return sheets.zip_of({f"statblocks_xml/{n}.xml": _padded_hero(padding) for n in range(4)})


def _foundry() -> bytes:
    actor = json.loads(sheets.foundry())
    item = {"type": "feat", "name": "Dodge", "system": {f"property{n}": "some twenty-one letters" for n in range(30)}}
    return json.dumps(actor | {"items": actor["items"] + [item] * (_ROOM // (len(json.dumps(item)) + 2))}).encode()


_SPELL = f'<spell name="Light" level="0"><description>{"It glows. " * 10}</description></spell>'
FILES: dict[str, Callable[[], bytes]] = {
    "Myth-Weavers, long notes": lambda: sheets.mythweavers(__txt_Notes=_filled("word ")),
    "Myth-Weavers, most keys": lambda: sheets.mythweavers(**{f"K{n:016}": "" for n in range(_JSON_VALUES)}),
    "Foundry, many items": _foundry,
    "Hero Lab, many spells": lambda: _padded_hero(_filled(_SPELL)),
    "Hero Lab, most tags": lambda: _padded_hero("".join(f"<T{n:07}/>some twenty letters" for n in range(_XML_VALUES))),
    "Hero Lab, most attributes": lambda: _padded_hero(
        "<a " + " ".join(f'A{n:07}="some twenty letters"' for n in range(_XML_VALUES)) + "/>"
    ),
    "PCGen, many weapons": lambda: re.sub(
        rb"<weapon>.*</weapon>", lambda w: w[0] * min(_ROOM // len(w[0]), _XML_VALUES // 20), sheets.PCGEN, flags=re.S
    ),
    "Portfolio, 20 MB unpacked": lambda: _four_of(_filled(_SPELL.replace("It glows. ", "It glows. " * 6))),
    "Portfolio, 5 MB attributes": lambda: _four_of(f'<a b="🙂{_filled("x")}"/>'),
    "Text, long prose": lambda: f"{sheets.STAT_BLOCK}\n🙂{_filled('Once upon a time. ')}".encode(),
    "Text, all labels": lambda: f"{sheets.LABELLED}\n{_filled('Str 1, Axe +1 (1d6), ')}".encode(),
    "Text, most lines": lambda: (sheets.LABELLED + _filled("\n1")).encode(),
    "Text, one word": lambda: _filled("x").encode(),
    "Text, all brackets": lambda: f"{sheets.RUN_IN}\n{_filled('(')}".encode(),
    "JSON, nested": lambda: _filled("[", _JSON_VALUES).encode(),
    "JSON, empty lists": lambda: f"[{_filled('[],')}[]]".encode(),
    "Zip bomb": lambda: sheets.zip_of({"statblocks_xml/1.xml": bytes(200_000_000)}),
}


def _measure(path: str) -> None:
    """In a process of its own, as in the bot's worker, so that the peak is this file's."""
    content, start = Path(path).read_bytes(), time.perf_counter()
    try:
        result = read(content, which="1") and "read"
    except Refusal:
        result = "refused"
    seconds = time.perf_counter() - start
    peak = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]
    print(result, seconds, int(peak) * 1024 / 10**6)


def main() -> int:
    print("| File | MB | Result | Seconds | Peak MB |\n|---|---|---|---|---|")
    within = True
    for name, make in FILES.items():
        with tempfile.NamedTemporaryFile() as file:
            size = Path(file.name).write_bytes(make())
            command = [sys.executable, "-m", "scripts.import_limits", file.name]
            result, seconds, peak = subprocess.check_output(command, text=True).split()
        print(f"| {name} | {size / 10**6:.1f} | {result} | {float(seconds):.2f} | {float(peak):.0f} |")
        within &= float(seconds) < MOST_SECONDS and float(peak) < MOST_MEGABYTES
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(_measure(sys.argv[1]) if sys.argv[1:] else main())
