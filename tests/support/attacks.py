"""Attack lines and figures of SRD monsters.

tests/samples/srd-attacks.jsonl is Open Game Content from the 3.5 System Reference Document (see OGL.txt). Its `lines`
are as olimot/srd-v3.5 prints them, misprints included. The other fields were extracted by script and model-checked,
independently of the reader.
"""

import json
from pathlib import Path

_TEXT = (Path(__file__).parents[1] / "samples" / "srd-attacks.jsonl").read_text(encoding="utf-8")
MONSTERS = {row["name"]: row for row in map(json.loads, _TEXT.splitlines())}
