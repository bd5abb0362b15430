"""The words that people use for each figure of a sheet, as parts of patterns."""

import re

from bot.core.kinds import ABILITY_NAMES

_SAVE = r"(?: ?(?:saving throw|save|sv))?(?: bonus| total)?"
LABELS = {
    "hp": r"(?:max(?:imum|\.)? ?|total )?(?:h\.?p\.?s?|hit[ -]?p(?:oin)?ts|health)(?: max(?:imum)?| total)?",
    "touch": r"(?:(?:touch|tch)(?: ac| armou?r class)?|tac)",
    "flat-footed": r"(?:flat(?:[ -]?foot(?:ed)?)?|ff)(?: ?ac| armou?r class)?",
    "AC": r"(?:total |normal )?(?:a\.?c\.?|armou?r ?class)(?: total)?",
    "Init": r"init(?:iative)?(?: mod(?:ifier)?| bonus| total)?",
    "Fort": rf"fort(?:itude)?{_SAVE}",
    "Ref": rf"ref(?:l|lex|lexes)?{_SAVE}",
    "Will": rf"will(?: ?power)?{_SAVE}",
} | {short.title(): f"(?:{name}|{short})(?: score)?" for short, name in ABILITY_NAMES.items()}
BONUSES = ("Init", "Fort", "Ref", "Will")
LABEL = rf"(?>(?:{'|'.join(LABELS.values())})(?![a-z]))"
ABILITY = "|".join(f"{name}|{short}" for short, name in ABILITY_NAMES.items())
SAVES = r"saves?|saving throws?|sv"
FIGURE = r"[+-]?\d{1,4}(?![\d.,]?\d\d\d|\.?\d|d\d)"
# A label begins a line or follows a mark or another figure, so "gain DR 5" and "current hp 12" have none.
START = r"(?:^|(?<=[,;:] )|(?<=[,;])|(?<=[0-9) ] )|(?<= / )|(?<=abilities )|(?<=stats )|(?<=saves )|(?<=throws ))"


def name_of(label: str, among: dict[str, str] = LABELS) -> str:
    return next((name for name, words in among.items() if re.fullmatch(words, label, re.IGNORECASE)), "")
