"""/check"""

import re
from collections.abc import Callable, Sequence

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Check
from bot.model.character import Character
from bot.model.events import of_kind
from bot.model.events.powers import Checked, Noted
from bot.model.events.table import RolledInSecret
from bot.model.settings import Roller
from bot.model.skills import SKILLS
from bot.model.stats import CHECK_OF
from bot.rules.actions import checks
from bot.rules.actions.checks import Manner
from bot.rules.injury import systems
from bot.rules.play import Play
from bot.rules.stats import figures
from bot.runtime.client import Gravesmith
from bot.store.log import LogReader
from bot.views.actions import checks as cards
from bot.views.actions.checks import GiveTotal, RollCheck, ShowSecret
from bot.views.components import Form
from bot.views.reply import Reply
from bot.views.visibility import Scene
from cogs.shared import suggest
from cogs.shared.components import filled_in, handles, whole_number
from cogs.shared.flow import Interaction, answer, carry_out, show_log
from cogs.shared.options import PHYSICAL_DIE, Face, SmallInt

_Chosen = Callable[[Permissions], tuple[Sequence[Character], Check]]
_SHOWN_TOTAL = re.compile(r" [+-][0-9]+$")


async def _suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """With the totals of whoever would roll, if they are the member's to know."""

    def offers(asker: Permissions, typed: str) -> suggest.Offers:
        try:
            roller = asker.own(interaction.namespace.target or None)
            own = checks.listed(systems.system_for(asker.table.settings), roller)
        except Refusal:
            own = []
        totals = {each.name: f" {each.total:+}" for each in own}
        every = (*totals, *map(checks.name_of, (*SKILLS, *CHECK_OF.values())))
        return ((name + totals.get(name, ""), name) for name, _ in suggest.named(typed, every))

    return await suggest.suggesting(offers)(interaction, typed)


class Checks(commands.Cog):
    @app_commands.command(description="Roll a skill or ability check")
    @app_commands.describe(
        what="A skill or an ability, like Spot, Knowledge (arcana) or Str",
        target="Who rolls (default: your active character); names, a range like Goblin 1-6, or party",
        dc="The DC to meet",
        modifier="Added to this roll only",
        d20=PHYSICAL_DIE,
        take="Take 10 or 20 instead of rolling",
        secret="Show the result only to you and the GMs",
    )
    @app_commands.choices(take=[app_commands.Choice(name=str(each), value=each) for each in (10, 20)])
    @app_commands.autocomplete(what=_suggest, target=suggest.several)
    async def check(
        self,
        interaction: Interaction,
        what: str,
        target: str | None = None,
        dc: app_commands.Range[int, -100, 200] | None = None,
        modifier: SmallInt = 0,
        d20: Face | None = None,
        take: int | None = None,
        secret: bool = False,
    ) -> None:
        def chosen(asker: Permissions) -> tuple[Sequence[Character], Check]:
            rollers = [asker.own(None)] if target is None else asker.own_several(target)
            # Discord sends an offer's label, total and all, when someone edits the option.
            skill = checks.named(_SHOWN_TOTAL.sub("", what) if _is_a_label(asker, target, what) else what, rollers)
            check = checks.with_modifier(Check(skill.stat, dc, speciality=skill.speciality), modifier)
            return rollers, check

        await roll(interaction, chosen, Manner(d20, take, secret))


def _is_a_label(asker: Permissions, target: str | None, what: str) -> bool:
    if not _SHOWN_TOTAL.search(what):
        return False
    own = checks.listed(systems.system_for(asker.table.settings), asker.own(target))
    if all(what != f"{each.name} {each.total:+}" for each in own):
        raise Refusal("Give only the skill as what. Its total is the sheet's, and modifier adds to it.")
    return True


async def roll(interaction: Interaction, chosen: _Chosen, manner: Manner, total: str | None = None) -> None:
    """One character's total that is unknown is asked for by a form, which comes back here with it."""
    tables = interaction.client.tables

    def form(asker: Permissions) -> Form | None:
        (roller, *others), check = chosen(asker)
        check = check if others else checks.for_them(roller, check)
        theirs = roller.owner not in (None, asker.user) and asker.table.settings.who_rolls is Roller.PLAYERS
        if others or total is not None or checks.is_known(roller, check) or (theirs and manner == Manner()):
            return None
        if reason := checks.why_not(systems.system_for(asker.table.settings), roller, check):
            raise Refusal(f"{roller.name} {reason}.")
        if len(check.speciality) > cards.LONGEST_SPECIALITY or ":" in check.speciality:
            figures.require(roller, check.stat, check.speciality)
        said = (sum(each.amount for each in check.extra), manner.face or 0, manner.take or 0, manner.secret)
        wanted = GiveTotal(roller.id, check.stat, check.dc, *said, check.speciality)
        return cards.total_wanted(roller.name, checks.name_of(check.stat, check.speciality), wanted)

    def rolled(play: Play, asker: Permissions) -> list[Character]:
        rollers, check = chosen(asker)
        if total is not None and not checks.is_known(rollers[0], check):
            rollers = [checks.keep_total(play, rollers[0], check, _total(total))]
        checks.call_for(play, asker.as_user, rollers, check, manner)
        return list(rollers)

    async def work(caller: Caller) -> Reply | Form:
        if wanted := await tables.show(caller, form):
            return wanted
        asker = await tables.permissions(caller)
        if manner.secret and asker.is_gm and total is None:
            # It changes nothing and is not logged, so the players never learn that there was a roll.
            play = Play(asker.table, tables.dice, caller.interaction)
            await tables.heavy(caller, lambda: rolled(play, asker))
            return Reply([cards.secret_results(asker.scene_of(play.table, private=True), play.events)], private=True)
        return await carry_out(interaction, caller, action, lambda play, scene: present(asker, play, scene))

    def action(play: Play, asker: Permissions) -> bool:
        rollers = rolled(play, asker)
        if manner.secret:
            results = tuple(_nameless(each) for each in play.events if isinstance(each, Checked | Noted))
            hidden = all(each.hidden for each in rollers)
            play.events = play.events if hidden else [RolledInSecret(results)]
            return asker.is_gm
        return all(map(asker.is_secret, rollers)) and all(each.dc is None for each in of_kind(Checked, play.events))

    def present(asker: Permissions, play: Play, scene: Scene) -> Reply:
        own = asker.scene_of(play.table, private=True)
        for secret in of_kind(RolledInSecret, play.events):
            results = cards.secret_results(own, secret.rolls)
            return (
                Reply([results], private=True)
                if asker.is_gm
                else cards.behind_a_button(results, play.stamp, asker.user)
            )
        return cards.in_the_open(scene, own, play.events, play.stamp, asker.user)

    await answer(interaction, work)


def _nameless(event: Checked | Noted) -> Checked | Noted:
    """/forget-me cannot reach a name inside a secret roll, so none is stored. It is looked up when shown."""
    return replace(event, who=replace(event.who, name="Someone"))


def _total(typed: str) -> int:
    unread = f"I cannot read {names.quoted(typed)} as a total. Give one number, like +4 or -1."
    return whole_number(typed, -limits.BONUS, limits.BONUS, unread)


@handles(GiveTotal)
async def _give_total(interaction: Interaction, given: GiveTotal) -> None:
    check = checks.with_modifier(Check(given.stat, given.dc, speciality=given.speciality), given.modifier)
    manner = Manner(given.face or None, given.take or None, given.secret)
    total = filled_in(interaction).get("total", "")
    await roll(interaction, lambda asker: ([asker.require_control(asker.by_id(given.character))], check), manner, total)


@handles(RollCheck)
async def _roll_check(interaction: Interaction, pressed: RollCheck) -> None:
    def chosen(asker: Permissions) -> tuple[Sequence[Character], Check]:
        roller = asker.require_control(asker.by_id(pressed.character))
        check = checks.waiting(roller, pressed.stamp)
        if check is None:
            raise Refusal(f"That button is stale: {roller.name} has made that check, or been asked for another.")
        return [roller], replace(check, extra=())  # The one that waits brings its own modifier.

    await roll(interaction, chosen, Manner(at_once=True))


@handles(ShowSecret)
async def _show_secret(interaction: Interaction, pressed: ShowSecret) -> None:
    def view(asker: Permissions, reader: LogReader) -> Reply:
        if asker.user != pressed.roller:
            asker.require_gm("see another's secret roll")
        entry = reader.entry(pressed.stamp)
        rolls = [each for secret in of_kind(RolledInSecret, entry.events if entry else ()) for each in secret.rolls]
        if not rolls:
            raise Refusal("That roll is no longer in the log.")
        return Reply([cards.secret_results(asker.scene_of(asker.table, private=True), rolls)], private=True)

    await show_log(interaction, view)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Checks())
