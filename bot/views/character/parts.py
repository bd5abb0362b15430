"""One figure, opened to show its parts."""

from collections.abc import Iterable, Sequence

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.settings import Settings
from bot.model.skills import Skill
from bot.model.stats import ABILITIES, SAVES, Bonus, BonusType, Stat
from bot.parse import skills
from bot.rules.character import changing
from bot.rules.injury import systems
from bot.rules.stats import abilities, figures, weapon_lines
from bot.rules.stats.figures import Circumstances
from bot.rules.stats.stacking import Breakdown
from bot.views.components import MOST_OPTIONS, Id, Menu, Option
from bot.views.reply import Reply, notice
from bot.views.text import clipped, fitted, plain

_D20S = {**SAVES, Stat.INIT: "Initiative", Stat.GRAPPLE: "Grapple"}
_ACS = {"AC": Circumstances(), "Touch AC": Circumstances(touch=True), "Flat-footed AC": Circumstances(denied=True)}
_HIT_POINTS, _BASE_ATTACK, _SCORES = "Hit points", "Base attack", "Ability scores"
_WEAPON, _SKILL = "weapon ", "skill "
_RESTS = {
    BonusType.OTHER_ARMOR: "other armor in the typed total",
    BonusType.OTHER_DODGE: "Dex and dodge in the typed total",
}


class OpenFigure(Id, frozen=True, tag="figure"):
    character: int
    place: int = 0  # Tells two menus of one card apart.


def menus(character: Character) -> list[Menu]:
    known = [name for name, at in _ACS.items() if figures.is_known(character, Stat.AC, touch=at.touch)]
    known += [
        name for key, name in (*_D20S.items(), (Stat.BASE_ATTACK, _BASE_ATTACK)) if figures.is_known(character, key)
    ]
    known += [_HIT_POINTS] * (character.max_hp is not None) + [_SCORES] * bool(character.abilities)
    options = [Option(each, each) for each in known]
    options += (Option(w.name, _WEAPON + w.name) for w in weapon_lines.of(character) if w.routine[0].bonuses)
    return [Menu("Open a figure to see its parts", OpenFigure(character.id), options[:MOST_OPTIONS])]


def of_skills(character: Character, among: Sequence[Skill]) -> list[Menu]:
    options = [Option(each.name, _SKILL + each.name) for each in among if each.stat is not Stat.OTHER_SKILL]
    return [
        Menu(
            "Open another skill" if start else "Open a skill",
            OpenFigure(character.id, start),
            options[start:][:MOST_OPTIONS],
        )
        for start in range(0, min(len(options), 2 * MOST_OPTIONS), MOST_OPTIONS)
    ]


def opened(settings: Settings, character: Character, figure: str) -> Reply:
    system = systems.system_for(settings)
    if figure.startswith(_WEAPON):
        lines = _of_a_weapon(character, figure.removeprefix(_WEAPON), system.penalty(character))
    elif figure.startswith(_SKILL):
        skill = skills.skill(figure.removeprefix(_SKILL))
        lines = _sum(
            system.stat(character, skill.stat, speciality=skill.speciality), figures.limited(character, skill.stat)
        )
    elif figure in _ACS:
        figures.require(character, Stat.AC)
        lines = _sum(figures.stat(character, Stat.AC, _ACS[figure]), figures.limited(character, Stat.AC), sign="")
    elif figure == _BASE_ATTACK:
        lines = _sum(figures.stat(character, Stat.BASE_ATTACK))
    elif figure == _HIT_POINTS:
        lines = _of_hit_points(character, system.maximum_hp(character) or character.max_hp or 0)
    elif figure == _SCORES:
        lines = [_of_a_score(character, each) for each in ABILITIES if dict(character.abilities).get(each) is not None]
    else:
        key = next((key for key, name in _D20S.items() if name == figure), Stat.FORT)
        lines = _sum(system.stat(character, key), figures.limited(character, key))
    title = f"{plain(character.name)}: {plain(figure.removeprefix(_WEAPON).removeprefix(_SKILL))}"
    return notice(title, fitted(lines, 3_800), private=True)


def _sum(total: Breakdown, limited: Iterable[Bonus] = (), heading: str = "Total", sign: str = "+") -> list[str]:
    wounds = [Bonus(Stat.ROLL, total.wounds, source="wounds")] * bool(total.wounds)
    lines = [f"**{heading} {total.value:{sign}}**", *map(_part, (*total.own, *total.changes, *wounds))]
    lines += (f"*{_part(each)} does not stack*" for each in total.suppressed)
    return lines + [f"*{_part(each)}, only against: {each.when}*" for each in limited]


def _part(bonus: Bonus) -> str:
    if not bonus.source:
        return f"`{bonus.amount:+}` {_RESTS.get(bonus.type, 'the rest of the typed total')}"
    kind = "" if bonus.type in (BonusType.ABILITY, bonus.source) else bonus.type.replace("_", " ")
    return f"`{bonus.amount:+}` {plain(clipped(bonus.source, 60))}" + f" ({kind})" * bool(kind)


def _of_a_weapon(character: Character, name: str, wounds: int) -> list[str]:
    weapon = next((each for each in weapon_lines.of(character) if each.name == name), None)
    if weapon is None or not weapon.routine[0].bonuses:
        raise Refusal(f"{character.name} has that weapon no longer.")
    attack, lines = weapon.routine[0], []
    stated = {Stat.ATTACK: attack.bonuses[0], **({Stat.DAMAGE: attack.damage.bonus} if attack.damage else {})}
    for key, total in stated.items():
        now = figures.stat(character, key, Circumstances(attack=attack, stated=total, wounds=wounds))
        if weapon.worked_out:
            sheet = weapon_lines.parts(replace(character, effects=()).with_health(losses=()), attack, key)
            now = now._replace(own=sheet.own + sheet.changes)
        lines += _sum(now, figures.limited(character, key), key.capitalize())
    return lines


def _of_hit_points(character: Character, maximum: int) -> list[str]:
    amounts = changing.hit_point_parts(character) | {"items, effects and losses": maximum - (character.max_hp or 0)}
    return [f"**Maximum {maximum}**", *(f"`{amount:+}` {source}" for source, amount in amounts.items() if amount)]


def _of_a_score(character: Character, ability: Stat) -> str:
    lost = character.health.lost(ability) + character.health.lost(f"{ability} drain")
    changes = [*abilities.from_items(character, ability), *abilities.changes(character, ability)]
    changes += [Bonus(ability, -lost, source="damage and drain")] * bool(lost)
    own = f": {dict(character.abilities)[ability]}, {', '.join(map(_part, changes))}" * bool(changes)
    now = abilities.score(character, ability) or 0
    return f"**{ability.capitalize()} {now}** ({abilities.modifier(now):+}){own}"
