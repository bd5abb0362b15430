"""The Check tab."""

from functools import lru_cache

from bot.core.refusal import Refusal
from bot.model.action import Check
from bot.model.character import Character
from bot.model.events import of_kind
from bot.model.events.powers import Checked
from bot.model.settings import Settings
from bot.model.skills import SKILLS
from bot.rules.actions import checks
from bot.rules.injury import systems
from bot.rules.play import Play
from bot.views.components import Option
from bot.views.panel import card
from bot.views.panel.ids import token
from bot.views.text import bold
from cogs.panel.draft import Draft


def fill(draft: Draft) -> None:
    actor, asker, layout = draft.actor, draft.asker, draft.layout
    listed = _listed(asker.table.settings, actor)
    if not listed:
        raise Refusal(f"{actor.name} has no check with a known total that they can make now. /check asks for one.")
    shelves: dict[str, list[Option]] = {"Trained skills": [], "Other skills": [], "Abilities": []}
    for key, each in listed.items():
        shelf = "Trained skills" if each.trained else "Other skills" if each.what.stat in SKILLS else "Abilities"
        shelves[shelf].append(Option(f"{each.name} {each.total:+}", key))
    layout.add_shelves(
        [s for name, options in shelves.items() for s in card.shelved(name, options)], "More", card.MOST_MENUS
    )
    chosen = listed.get(layout.state.what)
    if chosen is None:
        layout.lines.append("Choose a skill or an ability.")
        return

    def change(play: Play) -> bool:
        check = Check(chosen.what.stat, speciality=chosen.what.speciality)
        checks.call_for(play, asker.as_user, [actor], check, checks.Manner(at_once=True))
        return asker.is_secret(actor) and all(each.dc is None for each in of_kind(Checked, play.events))

    layout.lines.append(f"Roll {bold(chosen.name)}: d20 {chosen.total:+}.")
    layout.verb, draft.change = f"Roll {chosen.name}", change


@lru_cache(maxsize=16)
def _listed(settings: Settings, actor: Character) -> dict[str, checks.Listed]:
    """By their tokens, less those that cannot be rolled, such as Knowledge with no field."""
    found = {}
    for each in checks.listed(systems.system_for(settings), actor):
        try:
            checks.for_them(actor, Check(each.what.stat, speciality=each.what.speciality))
        except Refusal:
            continue
        found[token(each.name)] = each
    return found
