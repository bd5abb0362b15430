"""Attack, Cast, Use and Check, for another card."""

from bot.model.action import ActionKind
from bot.rules.magic import casting
from bot.rules.stats import weapon_lines
from bot.views.components import Button
from bot.views.panel.ids import OpenPanel, Tab
from bot.views.visibility import Seen

TABS = (Tab.ATTACK, Tab.CAST, Tab.USE, Tab.CHECK)


def buttons(character: Seen | None, *, by_name: bool = False) -> list[Button]:
    """They open for whoever is up when they are pressed, unless `by_name`."""
    if character is None:
        return []
    return [Button(each.name.capitalize(), OpenPanel(each, character.id * by_name)) for each in tabs(character)]


def tabs(character: Seen) -> list[Tab]:
    """An NPC with secret numbers gets all four, or a missing Cast would say that it has no spells."""
    sheet = character.sheet
    if sheet is None:
        return [] if character.is_down else list(TABS)
    has = {
        Tab.ATTACK: bool(sheet.weapons or sheet.built or weapon_lines.of(sheet)),
        Tab.CAST: casting.has_any(sheet),
        Tab.USE: bool(sheet.abilities or sheet.levels.classes or sheet.items or sheet.effects or sheet.weapons),
        Tab.CHECK: bool(sheet.abilities or sheet.ranks),
    }
    kinds = {Tab.ATTACK: ActionKind.ATTACK, Tab.CAST: ActionKind.SPELL}
    return [tab for tab in TABS if has[tab] and character.is_able(kinds.get(tab, ActionKind.MENTAL))]
