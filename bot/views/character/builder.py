"""The guided builder's card and forms, and the way to read a card back."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import discord

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.stats import SAVES
from bot.model.weapon_text import weapon_written
from bot.rules.character import saved_weapons
from bot.rules.character.builder.draft import HIGHEST_LEVEL, Draft, Part
from bot.rules.character.builder.proposing import Proposal
from bot.rules.injury import hit_points
from bot.rules.magic import casters
from bot.rules.stats import totals
from bot.srd import proposals
from bot.views.character import builder_ids as ids
from bot.views.components import Box, Button, Form, Menu, Option
from bot.views.refusal import refused
from bot.views.reply import Reply, card
from bot.views.text import GAP, bold, clipped, dotted, fitted, length, plain, whole

_TITLE, _UNTITLED = "Building ", "A new character"
_YOURS, _REJECTED = " ✏️", ", as you typed it"
_FIELD, _MESSAGE = 1_024, 5_800
_PARTS_ROOM, _NOTES_ROOM = 3_600, 700  # They leave room for a rejected change.
_DETAILS = (Part.NAME, Part.ALIGNMENT, Part.HIT_POINTS)
_HINTS = {
    Part.NAME: "Up to 50 characters, with no commas",
    Part.SCORES: "All six as they stand, with race and levels. 10 is average, and higher is better",
    Part.SKILLS: "Each with its ranks, like Hide 4, Spot 2. The most is your level plus 3",
    Part.FEATS: "Special talents, like Iron Will, Weapon Focus (longsword)",
    Part.GEAR: "Free, and put on, like chain shirt, +1 rapier. The first weapon is in hand",
    Part.SPELLS: "By name, like magic missile, sleep",
    Part.ALIGNMENT: "Like lawful good, neutral or chaotic evil",
    Part.HIT_POINTS: "How much harm they can take, before any item adds to it",
}
_OPTIONS = {
    "cleric": ("Domains", "Two, like Healing, Sun, War, Luck, Fire, Strength, Protection, Travel, Trickery or Magic"),
    "ranger": ("Foes and style", "Favored enemies, like undead, orcs. From level 2 add archery or two-weapon"),
    "rogue": ("Special ability", "Only improved evasion changes a figure"),
    "wizard": ("School", "To specialize, give up two other schools: evoker, no illusion, no enchantment"),
}
_STAGES = {1: "A beginner. Choose this unless your GM says otherwise", 2: "Seasoned", 6: "A hero"} | {
    11: "Famous across the land",
    16: "A legend",
}


class Read(NamedTuple):
    """What a card says."""

    shown: dict[Part, str]
    own: dict[Part, str]
    rejected: dict[Part, str]


def first_form(begin: ids.Control) -> Form:
    box = Box(Part.NAME.name.lower(), "What are they called?", hint="Next you choose a class, a level and a race")
    return Form(_UNTITLED, ids.carried_over(begin, ids.Begin), [box])


def form(asked: ids.AskToChange, read: Read) -> Form:
    """A change that was rejected comes back as it was typed."""
    texts, details = read.shown | read.rejected, asked.part is Part.NAME
    boxes = [
        Box(
            part.name.lower(),
            _heading(part, asked.class_name) + " (empty for my proposal)" * (part is not Part.NAME),
            required=part is Part.NAME,
            long=not details and part not in (Part.SCORES, Part.OPTIONS),
            default=texts.get(part),
            hint=_OPTIONS[asked.class_name][1] if part is Part.OPTIONS else _HINTS[part],
        )
        for part in (_DETAILS if details else (asked.part,))
        if asked.class_name or part is Part.NAME or part in read.own
    ]
    title = "Details" if details else _heading(asked.part, asked.class_name)
    return Form(title, ids.carried_over(asked, ids.Change), boxes)


def shown(control: ids.Control, draft: Draft, proposal: Proposal | None) -> Reply:
    """There is no proposal until a class is chosen. An unchanged one is shown in brief, to keep Make on screen."""
    control = replace(control, class_name=draft.class_name, level=draft.level, race=draft.race)
    name, texts = draft.own.get(Part.NAME), proposal.texts if proposal else draft.own
    about = _summary(proposal.sheet) if proposal else ["Choose a class below, and I propose all the rest."]
    about += [f"For <@{control.owner}>"] * bool(control.owner) + ["An NPC"] * control.npc
    embed = card(_TITLE + plain(name) if name else _UNTITLED, "\n".join(about))
    parts = [each for each in Part if each in texts and each is not Part.NAME]
    brief = bool(proposal) and not (control.in_full or draft.own.keys() - {Part.NAME})
    for part in [each for each in parts if each is Part.SCORES or not brief]:
        heading = _heading(part, draft.class_name) + _YOURS * (part in draft.own)
        embed.add_field(name=heading, value=plain(texts[part]) or "none", inline=part in _DETAILS)
    sizes = [length(each.value or "") for each in embed.fields]
    if sum(sizes) > _PARTS_ROOM or any(each > _FIELD for each in sizes):
        raise Refusal("That is too long for this card. Shorten it, and add the rest once the character is made.")
    if proposal and proposal.notes:
        embed.add_field(name="Notes", value=fitted(list(map(plain, proposal.notes)), _NOTES_ROOM), inline=False)
    yours = f"{_YOURS} marks what you typed, which stays as it is.".strip() if draft.own.keys() - {Part.NAME} else ""
    others = "Show all has the rest of my proposal, to change." if brief else "The other buttons change a part."
    embed.set_footer(text=f"Nothing is saved until you press Make. {others} {yours}".strip())
    control = replace(control, in_full=bool(proposal) and not brief)
    return Reply([embed], _buttons(control, name, None if brief else parts), private=True, menus=_menus(control))


def with_rejection(reply: Reply, refusal: Refusal, typed: Mapping[Part, str], class_name: str) -> Reply:
    """The card as it was. The reason and what was typed go below it, where a phone shows them with the buttons."""
    [reason] = refused(clipped(str(refusal), 300)).embeds
    for part, text in typed.items():
        room = min(_FIELD, _MESSAGE - len(reason) - len(reply.embeds[0]))
        if 1 < length(plain(text)) <= room:
            reason.add_field(name=_heading(part, class_name) + _REJECTED, value=plain(text), inline=False)
    if reason.fields:
        reason.set_footer(text="The card is unchanged. Press the same button to correct it.")
    reply.embeds.append(reason)
    return reply


def read(embeds: Sequence[discord.Embed], class_name: str) -> Read:
    title = (embeds[0].title or "") if embeds else ""
    if not title.startswith((_TITLE, _UNTITLED)):
        raise Refusal("That builder is closed. /character build opens a new one.")
    name = {Part.NAME: _as_typed(title.removeprefix(_TITLE))} if title != _UNTITLED else {}

    def texts(among: Sequence[discord.Embed], ending: str) -> dict[Part, str]:
        fields = {each.name: _as_typed(each.value or "") for embed in among for each in embed.fields}
        headings = {part: _heading(part, class_name) + ending for part in Part}
        return {part: fields[heading] for part, heading in headings.items() if heading in fields}

    own = name | texts(embeds[:1], _YOURS)
    return Read(texts(embeds[:1], "") | own, own, texts(embeds[1:], _REJECTED))


def receipt(character: Character) -> discord.Embed:
    return card(
        f"{plain(character.name)} is made",
        "`/play` acts for them. `/character show` has the sheet, and `/character edit` changes it.",
    )


def _as_typed(text: str) -> str:
    """The reverse of `plain`."""
    return re.sub(r"\\(.)", r"\1", text.replace(GAP, ""))


def _heading(part: Part, class_name: str) -> str:
    if part is Part.OPTIONS and class_name in _OPTIONS:
        return _OPTIONS[class_name][0]
    return "Spellbook" if part is Part.SPELLS and class_name == "wizard" else part.value


def _summary(sheet: Character) -> list[str]:
    [(class_name, level)], held = sheet.levels.classes, totals.of(sheet)
    saves = (whole(f"{name} {getattr(held, save):+}") for save, name in SAVES.items())
    lines = [
        bold(f"{sheet.race.capitalize()} {class_name} {level}"),
        dotted([whole(f"{hit_points.maximum(sheet)} hp"), whole(f"AC {held.ac and held.ac.normal}"), *saves]),
        plain(weapon_written(saved_weapons.usual(sheet))),
    ]
    if any(each.name not in casters.SPONTANEOUS for each in casters.of(sheet)):
        whence = "their book, and any cantrip" if class_name == "wizard" else f"the {class_name}'s list"
        lines.append(f"*Casts any spell of {whence}, with no need to prepare.*")
    return lines


def _menus(control: ids.Control) -> list[Menu]:
    listed = proposals.listed()
    classes = [Option(n.capitalize(), n, each.about, n == control.class_name) for n, each in listed.classes.items()]
    races = [Option(n.capitalize(), n, each.about, n == control.race) for n, each in listed.races.items()]
    levels = [
        Option(f"Level {n}", str(n), _STAGES[max(each for each in _STAGES if each <= n)], n == control.level)
        for n in range(1, HIGHEST_LEVEL + 1)
    ]
    return [
        Menu("Choose a class", ids.carried_over(control, ids.PickClass), classes),
        Menu("Choose a level", ids.carried_over(control, ids.PickLevel), levels),
        Menu("Choose a race", ids.carried_over(control, ids.PickRace), races),
    ]


def _buttons(control: ids.Control, name: str | None, parts: Sequence[Part] | None) -> list[Button]:
    ask = ids.carried_over(control, ids.AskToChange)
    if parts is None:
        changes = [Button("Show all", ids.carried_over(control, ids.ShowAll))]
    else:
        changes = [Button(_heading(p, control.class_name), replace(ask, part=p)) for p in parts if p not in _DETAILS]
    if not name:
        return [Button("Name them", ask, discord.ButtonStyle.primary), *changes]
    make = Button(f"Make {clipped(name, 28)}", ids.carried_over(control, ids.Make), discord.ButtonStyle.success)
    return [*[make] * bool(control.class_name), *changes, Button("Details", ask)]
