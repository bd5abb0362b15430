"""What /use and /cast share: carrying out an option, and asking privately for what the command lacks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from discord import app_commands

from bot.app.permissions import Permissions
from bot.core import names
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.use import Situation
from bot.parse.attacks import options
from bot.rules.actions.option import Option
from bot.rules.actions.perform import perform
from bot.rules.lines.choosing import ChoiceWanted
from bot.rules.magic import using
from bot.rules.play import Play
from bot.srd.index import without_hint
from bot.views.magic import asking
from bot.views.magic.asking import GoOn
from cogs.shared import suggest
from cogs.shared.answers import Answered, or_its_answer
from cogs.shared.flow import Interaction, answer, carry_out_on_targets

CHARACTER = "Who does it (default: whoever's turn it is, or your active character)"
OVERRULE = "GM: let them do what a condition forbids"
OWN_DICE = "Your own d20s in the order rolled, like 19, 7"


@dataclass
class Request:
    """One command, with its names settled."""

    actor: Character
    targets: tuple[int, ...]
    faces: tuple[int, ...]
    choice: str | None
    overruled: bool

    def as_id(self, name: str) -> GoOn:
        acted, targets, faces = asking.digest(self.actor.acted), asking.packed(self.targets), asking.packed(self.faces)
        return GoOn(self.actor.id, acted, asking.digest(name), targets, faces, self.overruled, self.choice or "")


def actor_of(asker: Permissions, character: str | None) -> Character:
    return asker.attackers(None)[0] if character is None else asker.own(character)


def typed(
    asker: Permissions, actor: Character, target: str | None, d20: str | None, choice: str | None, *, overrule: bool
) -> Request:
    if overrule:
        asker.require_gm("overrule a condition")
    targets, wanted = () if target is None else asker.targets(target), names.tidy(without_hint(choice or "")[:200])
    return Request(actor, targets, () if d20 is None else options.faces(d20), wanted or None, overrule)


def pressed(asker: Permissions, actor: Character, command: GoOn, picked: list[str]) -> Request:
    if asking.digest(asker.require_control(actor).acted) != command.acted:
        raise Refusal(f"{actor.name} has acted since that was asked, so nothing was spent. Use the command again.")
    targets = tuple(asker.by_id(each).id for each in asking.unpacked(command.targets))
    choice = picked[0] if picked else command.choice or None
    return Request(actor, targets, asking.unpacked(command.faces), choice, command.overruled)


def name_in(command: GoOn, among: Iterable[str]) -> str:
    if name := next((each for each in among if asking.digest(each) == command.name), None):
        return name
    raise Refusal("They no longer have that, so nothing was spent.")


def carry_on(play: Play, asker: Permissions, request: Request, option: Option, command: GoOn) -> None:
    situation = Situation(faces=request.faces, overruled=request.overruled)
    try:
        use = using.use(play, option, request.actor, request.targets, asker.as_user, situation, request.choice)
    except ChoiceWanted as wanted:
        raise Answered(asking.menu(str(wanted), wanted.choices, command)) from None
    perform(play, use)


async def act(interaction: Interaction, action: Callable[[Play, Permissions], None]) -> None:
    await answer(interaction, lambda caller: or_its_answer(carry_out_on_targets(interaction, caller, action)))


def labelled(option: Option) -> tuple[str, str]:
    return " · ".join(filter(None, (option.name, option.detail))), option.name


async def suggest_choices(
    interaction: Interaction, text: str, option_of: Callable[[Permissions, Character], Option]
) -> list[app_commands.Choice[str]]:
    def offers(asker: Permissions, character: str | None, text: str) -> suggest.Offers:
        actor, target = actor_of(asker, character), interaction.namespace.target
        wielder = asker.several(target)[0] if target else actor
        in_sight = wielder if asker.controls(wielder) or not wielder.npc else None
        return suggest.named(text, using.choices(option_of(asker, actor), in_sight))

    return await suggest.suggesting_for_the_character(offers)(interaction, text)
