"""Casting a spell with no slots around it."""

from bot.model.stats import ABILITIES, ArmorClass
from bot.model.use import Situation, Use
from bot.parse.levels import levels
from bot.rules.actions.perform import perform
from bot.rules.magic import metamagic, spell_actions
from bot.srd import spells
from tests.support.tables import A_GM, hero


def full_sheet(id=1, name="Ana", level=10, **sheet):
    """Every figure that a spell may ask for: scores of 10, saves of +0, AC 10 and 200 hp."""
    usual = {"fort": 0, "ref": 0, "will": 0, "max_hp": 200, "ac": ArmorClass(10, 10, 10), "alignment": "N"}
    usual |= {"levels": levels(f"cleric {level}"), "abilities": tuple((each, 10) for each in ABILITIES)}
    return hero(id, name, **usual | sheet)


def cast(play, name, *targets, level=10, dc=15, by=1, user=A_GM, choice=None, feats=(), **situation):
    """Returns the first target as the spell leaves them, or else the caster."""
    action = metamagic.applied(spell_actions.action(spells.exact(name), level, dc, choice=choice), feats)
    perform(play, Use(action, targets, user, by, Situation(**situation), secret=play.get(by).npc))
    return play.table.character(targets[0] if targets else by)
