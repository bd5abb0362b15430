"""The menus for what a level leaves to choose."""

import re
from contextlib import suppress
from enum import StrEnum
from functools import partial

from bot.core.names import listed
from bot.core.numbers import plural
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.rules.character import offers, spell_choices
from bot.rules.magic import casters, spell_actions
from bot.rules.stats import totals
from bot.srd import spells
from bot.views.components import LONGEST_OPTION, MOST_OPTIONS, Box, Button, Form, Id, Menu, Option
from bot.views.panel import gist
from bot.views.reply import Reply
from bot.views.text import clipped

_MOST_MENUS = 4
_MOST_CHOICES = 5


class Choice(StrEnum):
    SKILLS = "skills"
    FEAT = "feat"
    BONUS_FEAT = "bonus"
    SCORE = "score"
    OPTIONS = "options"
    SPELLS = "spells"


class Choose(Id, frozen=True, tag="choose"):
    character: int
    choice: Choice
    place: int = 0  # Tells two menus of one card apart.
    for_a_book: bool = False  # A wizard's new spells are on offer too, and the next card offers them again.


class AskToType(Id, frozen=True, tag="type?"):
    character: int
    choice: Choice
    for_a_book: bool = False


class Typed(AskToType, frozen=True, tag="typed"):
    pass


def left_to_choose(character: Character, *, for_a_book: bool = False) -> list[str]:
    count = sum(each.number for each in spell_choices.of(character, for_a_book=for_a_book))
    return offers.left(character) + [plural(count, "spell")] * bool(count)


def offer(reply: Reply, character: Character, *, for_a_book: bool = False) -> Reply:
    """A book has no limit, so its new spells are offered only from a wizard's new level until some are chosen."""
    if not (left := left_to_choose(character, for_a_book=for_a_book)):
        return reply
    reply.embeds[-1].add_field(name="Left to choose", value=listed(left), inline=False)
    rooms = spell_choices.of(character, for_a_book=for_a_book)
    menus, buttons, choose = [], [], partial(Choose, character.id, for_a_book=for_a_book)
    # A score comes first, since a feat may need it.
    if offers.earliest_with(character, "scores_left"):
        scores = [Option(f"{key.capitalize()} {n} → {n + 1}", key.value) for key, n in character.abilities if n]
        menus.append(Menu("Raise a score", choose(Choice.SCORE), scores))
    for choice, field, what in (
        (Choice.FEAT, "feats_left", "feat"),
        (Choice.BONUS_FEAT, "bonus_feats_left", "bonus feat"),
    ):
        if taken := offers.earliest_with(character, field):
            suited = offers.feats_for(character, taken, bonus=choice is Choice.BONUS_FEAT)[:MOST_OPTIONS]
            options = [Option(each.written, each.written, offers.about(each) or None) for each in suited]
            menus.append(Menu(f"Take a {what}", choose(choice), options))
            buttons.append(Button(f"Another {what}", AskToType(character.id, choice, for_a_book)))
    if taken := offers.earliest_with(character, "skill_points"):
        options = [
            Option(each.name, each.name, f"Now {totals.of_skill(character, each):+}. A point buys {buys}")
            for each in offers.skills_for(character, taken)[:MOST_OPTIONS]
            for buys in ["a rank" if offers.halves_a_point(taken, each) == 2 else "half a rank"]
        ]
        prompt = f"Spend {plural(taken.skill_points, 'skill point')}, one on each"
        menus.append(Menu(prompt, choose(Choice.SKILLS), options, min(taken.skill_points, len(options))))
        buttons.append(Button("Type skill points", AskToType(character.id, Choice.SKILLS, for_a_book)))
    for place, each in enumerate(offers.class_options(character)):
        options = [Option(word.capitalize(), word) for word in each.among]
        menus.append(Menu(f"Choose {each.what}", choose(Choice.OPTIONS, place), options, each.wanted))
    for place, room in enumerate(rooms):
        among = room.among[:MOST_OPTIONS]
        options = [Option(name, f"{name}|{room.class_name}", _about(character, room, name, at)) for name, at in among]
        prompt = f"Learn {plural(room.number, 'spell')}" + f" of level {room.level}" * (room.level is not None)
        menus.append(Menu(prompt, choose(Choice.SPELLS, place), options, min(room.number, len(options))))
    reply.menus = [menu for menu in menus if menu.options][:_MOST_MENUS]
    if rooms and not reply.embeds[-1].footer.text:
        reply.embeds[-1].set_footer(text="For a spell that no menu has, use /spell learn.")
    reply.buttons = [*buttons, *reply.buttons][:5]
    return reply


def _about(character: Character, room: spell_choices.Room, name: str, level: int) -> str:
    """What the spell would do in their hands, as far as one line of a menu can say."""
    spell = spells.every()[name]
    caster = next(each for each in casters.of(character) if each.name == room.class_name)
    level_said = f"Level {level} · " * (room.level is None)
    choices = spell_actions.choices(spell, caster.caster_level)
    does = listed(choices, "or") if len(choices) <= _MOST_CHOICES else f"{choices[0]}, or {len(choices) - 1} others"
    if not choices:
        with suppress(Refusal):
            action = spell_actions.action(spell, caster.caster_level, 0, spell_level=level)
            does = gist.in_short(action, LONGEST_OPTION - len(level_said))
    # Where the bot only times a spell, what it does is in the part that is left to the table.
    if spell.left and (spell.mark == "narrative" or not does or re.fullmatch(rf"{re.escape(name)}[\w ]*", does)):
        does = spell.left
    does = does or spell.school
    return clipped(level_said + does[0].upper() + does[1:], LONGEST_OPTION)


def form(asked: AskToType, character: Character) -> Form:
    label = "Points on each, like Hide 2, Spot 1" if asked.choice is Choice.SKILLS else "Like Weapon Focus (longsword)"
    title = "skill points" if asked.choice is Choice.SKILLS else "feat"
    return Form(
        f"{clipped(character.name, 28)}'s {title}",
        Typed(asked.character, asked.choice, asked.for_a_book),
        [Box("text", label)],
    )
