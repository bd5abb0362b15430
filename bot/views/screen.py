"""The GM's screen: everyone's numbers, in the order of the fight."""

from bot.core.value import replace
from bot.model.defenses import Immunity, clauses
from bot.model.health import Condition
from bot.model.settings import Settings
from bot.model.stats import SAVES
from bot.rules import modifiers
from bot.rules.combat import armor_class
from bot.rules.injury import protections, systems
from bot.views import fight, status
from bot.views.effects import effect_line
from bot.views.reply import MOST_BUTTONS, NEUTRAL, Press, Reply, paged
from bot.views.text import bold, clipped, plain, since, whole
from bot.views.visibility import Scene, Seen
from bot.views.visibility.scene import Place

_SIZE = 4_600
_MOST_DEFENCES = 110


def screen(scene: Scene, page: int = 0) -> Reply:
    """The scene is one that reveals."""
    order = scene.order
    places = order.places if order else []
    fighting = {place.character.id for place in places}
    others = sorted(
        (each for each in scene.characters if each.id not in fighting), key=lambda each: (each.dead, each.npc)
    )
    lines, above = [], None
    for character, place in [*((each.character, each) for each in places), *((each, None) for each in others)]:
        if places and place is None and character is others[0]:
            lines.append("### Not in the fight")
        figures = _figures(scene.settings, character)
        # A band of one kind differs only in its wounds.
        lines.append(
            "\n".join([_heading(character, place), *(figures if figures != above else ()), *_passing(character)])
        )
        above = figures
    title = f"🛡️ {fight.round_name(order.round) if order else f'Day {scene.day}'}"
    reply = paged(title, lines or ["Nobody is here yet."], NEUTRAL, (Press.SCREEN_PAGE, 0), page, _SIZE)
    reply.private = True
    reply.buttons[:0] = status.save_buttons(scene.characters, named=True)[: MOST_BUTTONS - len(reply.buttons)]
    return reply


def _heading(character: Seen, place: Place | None) -> str:
    standing = character.status
    marks = ["hidden"] * character.hidden + ["away"] * character.away
    marks += (
        ["delaying"] * place.delaying + ["flat-footed"] * (place.flat_footed and not character.dead) if place else []
    )
    state = [] if standing.condition is Condition.HEALTHY and not standing.due else [status.condition(standing)]
    parts = [bold(character.name), "" if character.dead else whole(status.figures(standing)), *state, *marks]
    return (f"{fight.count_of(place)} " if place else "") + " · ".join(filter(None, parts))


def _figures(settings: Settings, character: Seen) -> list[str]:
    sheet, system = character.sheet, systems.system_for(settings)
    if sheet is None or character.dead:
        return []
    saves = (
        f"{name[0]} ?"
        if modifiers.on_the_sheet(sheet, stat) is None
        else f"{name[0]} {modifiers.total(system, sheet, stat).value:+}"
        for stat, name in SAVES.items()
    )
    denied = armor_class.total(sheet, denied=True) if sheet.ac and sheet.ac.flat_footed is not None else None
    totals = (armor_class.total(sheet), armor_class.total(sheet, touch=True), denied)
    ac = "/".join("?" if each is None else str(each.value) for each in totals) if sheet.ac else "?"
    held = protections.of(sheet)
    # What a type is immune to would crowd out what stops damage. The sheet has it all.
    hurts = replace(
        held,
        immune=tuple(
            each
            for each in held.immune
            if each not in tuple(Immunity) or each in (Immunity.WEAPONS, Immunity.MAGIC, Immunity.CRITICAL_HITS)
        ),
    )
    defences = clipped(
        plain("; ".join([*clauses(hurts), *(each for each in held.unapplied if each.startswith("SR"))])), _MOST_DEFENCES
    )
    return list(filter(None, (f"AC {ac} · {' '.join(map(whole, saves))}", defences)))


def _passing(character: Seen) -> list[str]:
    due = [f"⏳ {status.named_check(check)}, since {since(character.stamp)}" for check in character.status.due[:1]]
    effects = [clipped("✨ " + ", ".join(map(effect_line, character.effects)), 150)] * bool(character.effects)
    return [] if character.dead else due + effects
