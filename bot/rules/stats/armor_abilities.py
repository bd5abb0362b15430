"""What the special abilities in the name of a suit or a shield give."""

import re
from functools import lru_cache

from bot.core import kinds, names
from bot.model.defenses import Defenses
from bot.parse.modifiers import Changes
from bot.rules.stats.grants import granted

_GRADES = {None: 1, "improved": 2, "greater": 3}
_SKILLS = {"shadow": "Hide", "silent moves": "Move Silently", "slick": "Escape Artist"}
_UNGRADED = {"invulnerability": "DR 5/magic", "arrow catching": "+1 deflection ranged AC"}
_FORTIFICATION = {"light": 25, "moderate": 75, "heavy": 100}
_GRADE = "(improved|greater)"
_GRADED = re.compile(
    rf"(?:{_GRADE} )?({'|'.join(_SKILLS)}|(?:{'|'.join(kinds.ENERGY)}) resistance)(?:(?:, | \(){_GRADE}(?=\)|$))?"
)
_GRADE_OF_FORTIFICATION = re.compile(r"(light|moderate|heavy) fortifi|fortification(?:, | \()(light|moderate|heavy)")


@lru_cache(maxsize=256)
def gives(name: str) -> tuple[Changes, ...]:
    text, found = names.key(name), []
    for each in _GRADED.finditer(text):
        grade, ability = _GRADES[each[1] or each[3]], each[2]
        skill = _SKILLS.get(ability)
        found.append(f"+{5 * grade} competence {skill}" if skill else f"resist {ability.split()[0]} {10 * grade}")
    found += (f"SR {each}" for each in re.findall(r"(?:spell resistance|\bsr) \(?([1-9][0-9])\b", text))
    found += (given for ability, given in _UNGRADED.items() if ability in text)
    fort = _GRADE_OF_FORTIFICATION.search(text)
    fortified = [Changes(defenses=Defenses(fortification=_FORTIFICATION[fort[1] or fort[2]]))] if fort else []
    return (*(granted(each, name) for each in found), *fortified)
