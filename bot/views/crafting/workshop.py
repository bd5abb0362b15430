"""A first quote by presses."""

from collections.abc import Sequence

from bot.core.numbers import plural
from bot.model.character import Character
from bot.model.settings import Settings
from bot.srd import descriptions
from bot.views.character import sheet
from bot.views.components import Box, Button, Form, Id, Menu, Option
from bot.views.crafting import craft, job_lines
from bot.views.reply import CRAFT, Reply, card
from bot.views.text import plain

_FAMILIAR = (
    "Dagger, Spear, Heavy mace, Longsword, Rapier, Greataxe, Shortbow, Light crossbow, Arrows, Leather armor, "
    "Chain shirt, Breastplate, Full plate, Heavy wooden shield, Acid, Alchemist's fire, Tanglefoot bag, Backpack"
)


class OpenWorkshop(Id, frozen=True, tag="shop"):
    """For the presser's own character, or the one chosen from its menu."""


class Quote(Id, frozen=True, tag="shop!"):
    character: int


class AskForItem(Id, frozen=True, tag="shop?"):
    character: int


class WorkSavedDays(Id, frozen=True, tag="work"):
    character: int
    days: int


def shown(settings: Settings, crafter: Character, theirs: Sequence[Character]) -> Reply:
    lines = ["Choose an item to see its cost, its days and your odds. Nothing is spent until you start it."]
    if crafter.jobs:
        job = job_lines.in_hand(crafter.jobs)
        lines.append(f"In hand: **{plain(job.plan.label)}**, {job_lines.days_done(job)}.")
    reply = Reply([card(f"⚒️ {plain(crafter.name)}'s workshop", "\n".join(lines), CRAFT)], private=True)
    designs = filter(None, map(descriptions.design, _FAMILIAR.split(", ")))
    items = [Option(each.name, each.name, craft.hint(settings, each)) for each in designs]
    reply.menus = [
        *sheet.character_menu("Who crafts", OpenWorkshop(), theirs, crafter),
        Menu("What to make", Quote(crafter.id), items),
    ]
    reply.buttons = [Button("Another item", AskForItem(crafter.id))]
    if crafter.jobs and (days := crafter.saved_days):
        reply.buttons.append(Button(f"Work {plural(days, 'saved day')}", WorkSavedDays(crafter.id, days)))
    return reply


def form(asked: AskForItem) -> Form:
    box = Box("item", "Which item", hint="Any in the SRD, like masterwork greatsword or mithral chain shirt")
    return Form("Craft something", Quote(asked.character), [box])
