"""A monster's own powers: its rows of powers.txt, and the actions that they make with its figures."""

import re
from collections.abc import Mapping

from bot.core import dice, kinds, limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ApplyEffect, SavingThrow, Step
from bot.model.character import Character
from bot.model.cost import Cost, DailyUse, Recharge
from bot.model.defenses import Defenses
from bot.model.effect_template import ROUNDS_IN, EffectTemplate
from bot.model.stats import Stat
from bot.model.weapon import Attack, Weapon
from bot.rules.lines import durations, reading, text
from bot.rules.lines.context import Context
from bot.rules.lines.scaling import Figures
from bot.rules.stats import abilities, creature, shapes
from bot.srd import powers
from bot.srd.powers import Power

_AGES = (
    "Wyrmling", "Very Young", "Young", "Juvenile", "Young Adult", "Adult", "Mature Adult", "Old", "Very Old",
    "Ancient", "Wyrm", "Great Wyrm",
)  # fmt: skip
_WORDING = re.compile(r"@([a-z ]+)\(")
_DAY = ROUNDS_IN["day"]


def of(character: Character, *when: str) -> list[Power]:
    """Their powers with one of these values of `when`, or all of them."""
    character = shapes.fighting_as(character)
    if not (character.monster or character.powers):
        return []
    listed = powers.of(character.monster, character.size or "") if character.monster else ()
    return [each for each in (*listed, *map(powers.read, character.powers)) if not when or each.when in when]


def strikes(character: Character) -> list[Attack]:
    return [
        each for weapon in shapes.fighting_as(character).weapons for each in (*weapon.routine, weapon.single) if each
    ]


def breaths(character: Character) -> list[Weapon]:
    return [each for each in character.weapons if is_a_breath(each.routine[0])]


def is_a_breath(attack: Attack) -> bool:
    return not attack.bonuses and "breath" in attack.name.lower()


def rides_on(power: Power, attack: Attack) -> bool:
    """Whether a word of the power's is in the strike's name or extra damage. With none, any melee strike does."""
    known_as = " ".join((attack.name.lower(), *(each.kind for each in attack.extra)))
    return any(each in known_as for each in power.words) if power.words else not (attack.ranged or attack.save)


def action(
    power: Power, owner: Character, choice: str | None = None, strike: Attack | None = None, **more: int
) -> Action:
    """`more` gives further names for the line's braces, such as the levels that were just `lost`."""
    made = reading.action(line(power, owner, strike), _context(power, owner), choice, _figures(owner, more))
    uses = text.listed(power.uses)
    return (
        _with_a_days_immunity(made, owner, always="inures always" in uses)
        if any("inures" in each for each in uses)
        else made
    )


def choices(power: Power, owner: Character) -> list[str]:
    return reading.choices(line(power, owner), _context(power, owner), _figures(owner, {}))


def line(power: Power, owner: Character, strike: Attack | None = None) -> str:
    def size(found: re.Match[str]) -> str:
        return creature.size_of(owner).larger_by(int(found[1]))

    def dice_of(found: re.Match[str]) -> str:
        attack = (
            strike if found[1] == "strike" else next((s for s in strikes(owner) if found[1] in s.name.lower()), None)
        )
        if not (attack and attack.damage):
            return "nothing"
        energy = (f" + {dice.written(each.expression)}" for each in attack.extra if each.kind in kinds.ENERGY)
        return dice.written(replace(attack.damage, kind="").expression) + "".join(energy)

    held = "; ".join(f"as {each.name}: ({each.does})" for each in of(owner, "hold")) or "nothing"
    written = _spelt_out(power.does).replace("$hold", held).replace("$kind", powers.base_creature(owner.monster))
    return re.sub(r"\$(strike|bite|claw)", dice_of, re.sub(r"\$size([+-]\d)", size, written))


def costs(power: Power) -> tuple[Cost, ...]:
    found: list[Cost] = []
    for each in text.listed(power.uses):
        if daily := text.whole(r"(\d+)/day", each):
            found.append(DailyUse(power.name, int(daily[1])))
        elif wait := text.whole(r"every (.+?)(?: of (.+))?", each):
            lasts = durations.read(wait[1])
            name = wait[2] or ("Breath" if power.when == "breath" else power.name)
            found.append(Recharge(name, lasts.rolled or (dice.Term(lasts.rounds or 1),)))
    return tuple(found)


def _context(power: Power, owner: Character) -> Context:
    return Context(power.name, owner.levels.level)


def _spelt_out(written: str) -> str:
    """`@trip(+1)` is the wording called trip, with +1 for its $1."""
    while found := _WORDING.search(written):
        depth, end = 1, found.end()
        while depth and end < len(written):
            depth, end = depth + (written[end] == "(") - (written[end] == ")"), end + 1
        wording = powers.wordings().get(found[1])
        if wording is None or "@" in written[found.end() : end]:
            raise Refusal(f"I cannot read the power {names.quoted(written)}.")
        for number, figure in enumerate(text.listed(written[found.end() : end - 1]), 1):
            wording = wording.replace(f"${number}", figure)
        written = written[: found.start()] + wording + written[end:]
    return written


def _figures(owner: Character, more: Mapping[str, int]) -> Figures:
    def figure(name: str) -> int:
        match name:
            case "hd":
                return owner.levels.level
            case "size":
                return 4 * creature.steps(creature.size_of(owner))
            case "age":
                return 1 + _AGES.index(owner.monster.rsplit(" ", 2)[0])
            case "breath":
                printed = (weapon.routine[0].save for weapon in breaths(owner))
                return next((each.dc for each in printed if each), 10 + figure("hd") // 2 + figure("con"))
            case "str" | "con" | "cha":
                score = abilities.score(owner, Stat(name))
                return 0 if score is None else abilities.modifier(score)
        return more[name]

    return figure


def _with_a_days_immunity(made: Action, owner: Character, *, always: bool) -> Action:
    """Whoever saves, or with `always` whoever meets it, is safe from this creature's power for a day."""
    power = made.name.partition(" (")[0]
    mark = names.key(f"{power} of {owner.name}")[: limits.LABEL_LENGTH]
    name = f"Inured to {power.lower()}"[: limits.NAME_LENGTH]
    inured = ApplyEffect(EffectTemplate(name=name, defenses=Defenses(immune=(mark,)), rounds=_DAY, unit=_DAY))

    def marked(step: Step) -> Step:
        if isinstance(step, SavingThrow):
            return replace(step, success=(*step.success, inured), fail=step.fail + (inured,) * always)
        return step.mapped(lambda steps: tuple(map(marked, steps)))

    return replace(made, steps=tuple(map(marked, made.steps)), descriptors=(*made.descriptors, mark))
