"""The GM's private card for monsters, fights, rest, XP and downtime. Every `scene` here is the GM's."""

from collections import Counter

import discord

from bot.core import limits, names
from bot.core.numbers import plural
from bot.model.character import Character
from bot.rules.combat import encounters
from bot.views.character.builder_ids import OpenBuilder
from bot.views.combat.fight import round_name
from bot.views.components import MOST_OPTIONS, Box, Button, Form, Menu, Option, fingerprint
from bot.views.injury import status
from bot.views.reply import Reply, notice
from bot.views.table.desk_ids import AskAtDesk, AtDesk, DeskPage, OpenDesk, ShowTurn, Task
from bot.views.table.settings_panel import OpenSettings
from bot.views.text import fitted, plain
from bot.views.treasure.hoard import RollTreasure
from bot.views.visibility import Scene, Seen

_ROOM = 700
_SPANS = (1, 3, 7, 14, 30)
_BACK = Button("Back", OpenDesk(here=True))
_BLURPLE = discord.ButtonStyle.primary


def shown(scene: Scene, page: DeskPage = DeskPage.FIGHT, note: str = "") -> Reply:
    reply = {DeskPage.FIGHT: _fight, DeskPage.XP: _experience, DeskPage.DOWNTIME: _downtime}[page](scene)
    if note:
        reply.embeds[0].description = f"{reply.embeds[0].description}\n\n{note}"
    return reply


def page_of(task: Task) -> DeskPage:
    return {Task.GIVE: DeskPage.XP, Task.PASS_DAYS: DeskPage.DOWNTIME}.get(task, DeskPage.FIGHT)


def task_id(scene: Scene, task: Task) -> AtDesk:
    state: object
    match task:
        case Task.END:
            state = scene.turn
        case Task.REST | Task.PASS_DAYS:
            state = scene.day
        case Task.GIVE:
            state = [(each.id, each.xp) for each in _party(scene)]
        case _:
            state = scene.turn is None, [(each.id, each.is_down) for each in _monsters(scene)]
    return AtDesk(task, fingerprint(state))


def form(asked: AskAtDesk) -> Form:
    if asked.task is Task.ADD:
        boxes = [
            Box("monster", "Which monster", hint="Any in the SRD, like Ogre or Adult Red Dragon"),
            Box("number", "How many", default="1"),
        ]
        return Form("Add a monster", AtDesk(asked.task, asked.seen), boxes)
    title, label = ("Give XP", "How much each gets") if asked.task is Task.GIVE else ("Downtime", "How many days")
    return Form(title, AtDesk(asked.task, asked.seen), [Box("number", label)])


def _fight(scene: Scene) -> Reply:
    party, monsters, order = _party(scene), _monsters(scene), scene.order
    standing = [each for each in monsters if not each.is_down]
    fallen, level = len(monsters) - len(standing), encounters.level_of(party)
    kinds = Counter(plain(names.stem(each.name)) + " (hidden)" * each.hidden for each in standing)
    foes = [*(f"{kind} ×{n}" if n > 1 else kind for kind, n in kinds.items()), *[f"{fallen} fallen"] * bool(fallen)]
    who = f"{names.listed((plain(each.name) for each in party), most=6)} · level {level}" if party else ""
    lines = [
        f"**Party**: {who or 'nobody yet. Each player builds a character from `/help`.'}",
        f"**Monsters**: {names.listed(foes, most=8) if foes else 'none yet. Choose some below.'}",
    ]
    reply = notice(f"🎩 {round_name(order.round) if order else f'Day {scene.day}'}", "\n".join(lines), private=True)
    offered = [
        Option(f"{each.monster} ×{each.number}", f"{each.number} {each.monster}", f"CR {each.rating}")
        for each in encounters.suited_to(party)
    ]
    reply.menus = [Menu("Add monsters: each choice is a fair fight", task_id(scene, Task.ADD), offered)]
    if leaving := [Option(each.name, str(each.id), status.condition(each.status)) for each in standing[:MOST_OPTIONS]]:
        reply.menus.append(Menu("Remove monsters", task_id(scene, Task.REMOVE), leaving, len(leaving)))
    if order:
        reply.buttons = [
            Button("Show the turn", ShowTurn(), _BLURPLE),
            Button("End the fight", task_id(scene, Task.END)),
        ]
    elif not party:
        reply.buttons = [Button("Build a character", OpenBuilder())]
    elif standing:
        reply.buttons = [Button("Start the fight", task_id(scene, Task.START), _BLURPLE)]
    reply.buttons.append(_asking("Another monster", scene, Task.ADD))
    reply.buttons += [Button("Clear the fallen", task_id(scene, Task.CLEAR))] * bool(fallen)
    if party and not order:
        reply.buttons += [
            Button("Rest for the night", task_id(scene, Task.REST)),
            Button("Give XP", OpenDesk(DeskPage.XP, here=True)),
            Button("Treasure", RollTreasure(min(level, limits.TREASURE_LEVEL))),
            Button("Downtime", OpenDesk(DeskPage.DOWNTIME, here=True)),
        ]
    reply.buttons.append(Button("Settings", OpenSettings()))
    return reply


def _experience(scene: Scene) -> Reply:
    party = _party(scene)
    lines = [
        f"**{plain(each.name)}** · level {each.levels.level} · " + ("no XP yet" if each.xp is None else f"{each.xp:,}")
        for each in party
    ]
    reply = notice("⭐ Give XP", fitted(lines or ["Nobody living is in the party."], _ROOM), private=True)
    if party:
        awards = encounters.awards(party).items()
        options = [Option(f"{reason} · {amount:,} each", f"{amount} {reason}") for reason, amount in awards]
        reply.menus = [Menu("What they earned", task_id(scene, Task.GIVE), options)]
        reply.buttons = [_asking("Another amount", scene, Task.GIVE)]
    reply.buttons.append(_BACK)
    return reply


def _downtime(scene: Scene) -> Reply:
    busy = [each for each in _party(scene) if each.jobs]
    lines = ["Everyone works at their jobs, and heals each night."]
    lines += [
        f"⚒️ **{plain(each.name)}**: {names.listed((plain(j.plan.label) for j in each.jobs), most=3)}" for each in busy
    ]
    reply = notice(f"🗓️ Downtime, from day {scene.day}", fitted(lines, _ROOM), private=True)
    options = [Option(plural(days, "day"), str(days)) for days in _SPANS]
    reply.menus = [Menu("How long", task_id(scene, Task.PASS_DAYS), options)]
    reply.buttons = [_asking("Another length", scene, Task.PASS_DAYS), _BACK]
    return reply


def _asking(label: str, scene: Scene, task: Task) -> Button:
    return Button(label, AskAtDesk(task, task_id(scene, task).seen))


def _party(scene: Scene) -> list[Character]:
    sheets = (each.sheet for each in scene.characters if not (each.npc or each.away or each.dead))
    return [each for each in sheets if each and not each.summoned]


def _monsters(scene: Scene) -> list[Seen]:
    return [each for each in scene.characters if not (each.with_the_party or each.away)]
