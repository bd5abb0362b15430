"""What /character build and /character level do, the menus of a new level, and /xp."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.core import limits
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.events import of_kind
from bot.model.events.roster import Created, LevelChanged
from bot.model.skills import Skill
from bot.model.stats import ABILITIES
from bot.parse import skills, treasure
from bot.parse.spell_lists import Entry
from bot.rules.character import advancement, building, choices, experience
from bot.rules.magic import spell_lists
from bot.rules.play import Play
from bot.rules.stats import classes, feats, races
from bot.views.character import built, choosing, levelling
from bot.views.character.choosing import Choice
from bot.views.reply import Reply
from bot.views.visibility import Scene
from cogs.character import owners
from cogs.shared import suggest
from cogs.shared.answers import act_with, usual_card
from cogs.shared.components import chosen, filled_in, handles
from cogs.shared.flow import Interaction, act_on_targets, show


class Experience(commands.Cog):
    @app_commands.command(description="GM: give experience points, and see who can advance")
    @app_commands.describe(
        amount="How many each gets; below 0 corrects an award",
        to="Names split by commas (default: the party)",
        reason="What it is for",
    )
    @app_commands.autocomplete(to=suggest.several)
    async def xp(
        self,
        interaction: Interaction,
        amount: app_commands.Range[int, -limits.EXPERIENCE, limits.EXPERIENCE],
        to: str | None = None,
        reason: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            asker.require_gm("give experience")
            earners = [each for each in asker.several(to or "party") if to or not (each.npc or each.summoned)]
            if all(each.dead for each in earners):
                raise Refusal("Nobody living is there to earn it. Name them with to.")
            experience.give(play, earners, amount, treasure.reason(reason))
            return all(map(asker.is_secret, earners))

        await act_on_targets(interaction, action)


async def build(interaction: Interaction, wanted: building.Build, owner: discord.Member | None, *, npc: bool) -> None:
    def action(play: Play, asker: Permissions) -> bool:
        player = owners.with_room_for_one_more(play, asker, owners.id_of(owner), npc=npc)
        return asker.is_secret(building.build(play, wanted, player, npc=npc))

    card = partial(built_card, interaction)
    await act_with(interaction, action, card)


def built_card(interaction: Interaction, play: Play, scene: Scene) -> Reply:
    character = play.get(of_kind(Created, play.events)[0].who.id)
    if character.npc and play.table.fight:  # They join it, which is a story to tell.
        return usual_card(interaction, play, scene)
    return built.card(scene, scene.see(character), play.events)


async def level(interaction: Interaction, class_name: str, character: str | None, face: int | None) -> None:
    await _grow(
        interaction,
        lambda asker: asker.own(character),
        lambda play, who: advancement.advance(play, who, class_name, face),
    )


async def _grow(
    interaction: Interaction,
    whom: Callable[[Permissions], Character],
    change: Callable[[Play, Character], None],
    *,
    in_place: bool = False,
    for_a_book: bool = False,
) -> None:
    """The card offers whatever is still to choose."""
    ids: list[int] = []

    def action(play: Play, asker: Permissions) -> bool:
        character = asker.require_control(whom(asker))
        ids.append(character.id)
        change(play, character)
        return asker.is_secret(character)

    def card(play: Play, scene: Scene) -> Reply:
        reply = usual_card(interaction, play, scene)
        sheet = scene.see(play.get(ids[-1])).sheet
        reply.receipt = levelling.receipt(play.get(ids[-1])) if in_place else None
        if sheet is None:
            return reply
        reply.buttons[:0] = levelling.buttons(sheet)
        a_wizards = bool(of_kind(LevelChanged, play.events)) and sheet.hit_dice[-1].class_name == "wizard"
        return choosing.offer(reply, sheet, for_a_book=for_a_book or a_wizards)

    await act_with(interaction, action, card, in_place=in_place)


def _still_at_that_level(asker: Permissions, pressed: levelling.LevelUp) -> Character:
    character = asker.require_control(asker.by_id(pressed.character))
    if character.levels.level != pressed.level:
        raise Refusal(
            f"{character.name} is level {character.levels.level} now. Their sheet has the next, when it is due."
        )
    return character


@handles(levelling.LevelUp)
async def _which_class(interaction: Interaction, pressed: levelling.LevelUp) -> None:
    await show(interaction, lambda asker: levelling.which_class(_still_at_that_level(asker, pressed)))


@handles(levelling.TakeLevel)
async def _take_level(interaction: Interaction, pressed: levelling.TakeLevel) -> None:
    def change(play: Play, character: Character) -> None:
        held = dict(enumerate(name for name, _ in character.levels.classes))
        advancement.advance(play, character, next(iter(chosen(interaction)), held.get(pressed.place, "")))

    await _grow(interaction, lambda asker: _still_at_that_level(asker, pressed), change, in_place=True)


@handles(choosing.Choose)
async def _choose(interaction: Interaction, menu: choosing.Choose) -> None:
    def change(play: Play, character: Character) -> None:
        values = chosen(interaction)
        if menu.choice is Choice.SKILLS:
            choices.spend_points(play, character, dict.fromkeys(map(skills.skill, values), 1))
        elif menu.choice is Choice.OPTIONS:
            choices.take_options(play, character, values)
        elif menu.choice is Choice.SPELLS:
            wanted = (each.partition("|") for each in values)
            spell_lists.learn(play, character, [Entry(name, words=(class_name,)) for name, _, class_name in wanted])
        elif menu.choice is Choice.SCORE:
            choices.raise_score(play, character, next(each for each in ABILITIES if each in values))
        else:
            choices.take_feat(play, character, feats.read(", ".join(values)), bonus=menu.choice is Choice.BONUS_FEAT)

    book = menu.for_a_book and menu.choice is not Choice.SPELLS
    await _grow(interaction, lambda asker: asker.by_id(menu.character), change, for_a_book=book)


@handles(choosing.AskToType)
async def _ask(interaction: Interaction, asked: choosing.AskToType) -> None:
    await show(interaction, lambda asker: choosing.form(asked, asker.require_control(asker.by_id(asked.character))))


@handles(choosing.Typed)
async def _typed(interaction: Interaction, form: choosing.Typed) -> None:
    def change(play: Play, character: Character) -> None:
        text = filled_in(interaction)["text"]
        if form.choice is Choice.SKILLS:
            choices.spend_points(play, character, _points(text))
        else:
            choices.take_feat(play, character, feats.read(text), bonus=form.choice is Choice.BONUS_FEAT)

    await _grow(interaction, lambda asker: asker.by_id(form.character), change, for_a_book=form.for_a_book)


def _points(text: str) -> dict[Skill, int]:
    halves, signed = skills.entries(text)
    if any(each % 2 for each in halves.values()) or any(each < 0 for each in signed.values()):
        raise Refusal("Give the whole points to spend on each, like Hide 2, Spot 1.")
    return {skill: count // 2 for skill, count in halves.items()} | signed


@suggest.suggesting_for_the_character
def suggest_class(asker: Permissions, character: str | None, typed: str) -> suggest.Offers:
    theirs = classes.held(asker.own(character).levels) if character or asker.active else {}
    return suggest.named(typed, (*theirs, *classes.listed()))


@suggest.suggesting
def suggest_race(_asker: Permissions, typed: str) -> suggest.Offers:
    return suggest.named(typed, races.listed())
