"""Whatever an action changes, an event tells, and that event has something to say on the card and in the log."""

from typing import get_args

from bot.model.character import Character
from bot.model.events import attack, combat, injury, powers, roster, table, treasure
from bot.model.events.crafting import CraftingEvent
from bot.views import story

_SETTINGS = (table.SettingsChanged,)
_SHEET = (roster.Edited, roster.LevelChanged, treasure.GearChanged)
# For each stored field, the events about that character, or about the table, that can account for a change in it.
OF_A_CHARACTER = {
    "health": (
        injury.Standing,
        combat.Fought,
        injury.Mended,
        injury.Strengthened,
        injury.Weakened,
        roster.Edited,
        combat.TurnBegan,
        combat.EffectEnded,
        roster.LevelChanged,
        treasure.GearChanged,
        *_SETTINGS,
    ),
    "effects": (
        combat.EffectAdded,
        combat.EffectEnded,
        injury.Poisoned,
        injury.Saved,
        injury.Standing,
        powers.Awaited,
        powers.Recurred,
        powers.Used,
        powers.Spent,
        powers.Raised,
        attack.Declared,
    ),
    "gold": (treasure.GoldMoved, treasure.ItemBought, *get_args(CraftingEvent)),
    **dict.fromkeys(("jobs", "made", "craft_bonuses", "saved_days"), get_args(CraftingEvent)),
    "items": (*get_args(CraftingEvent), *get_args(treasure.TreasureEvent), powers.Spent),
    "acts_with": (roster.Edited, roster.Deleted),
    "weapons": (attack.Armed, attack.Disarmed, *_SHEET),
    "magic": (powers.Spent, powers.ListChanged, injury.Rested, *_SHEET),
    "xp": (roster.ExperienceGiven, powers.Spent, *_SHEET),
    "hidden": (combat.Revealed,),
    "active": (roster.Chosen, roster.Created, roster.Edited),
    "abilities": (powers.Noted, *_SHEET),
    "max_hp": (powers.Noted, *_SHEET),
}
BOOKKEEPING = {
    "stamp",
    "last_hit",
    "cause",
    "pending",
    "last_weapon",
    "acted",
    "power_attack",
    "dodging",
    "last_attack",
}
OF_THE_TABLE = {
    "settings": _SETTINGS,
    "day": (table.DaysPassed,),
    "graves": (injury.Died, injury.Overridden, powers.Raised, combat.Revealed),
}


def audit(before, after, events):
    def is_told(kinds, whom=None):
        fitting = [
            e for e in events if isinstance(e, kinds) and (whom is None or getattr(e, "who", whom).id == whom.id)
        ]
        return any(story.lines([event], brief=True) for event in fitting)

    for field, kinds in OF_THE_TABLE.items():
        assert getattr(before, field) == getattr(after, field) or is_told(kinds), field
    if (before.fight is None) != (after.fight is None):
        assert is_told((table.FightStarted, table.FightEnded))
    for character in before.characters:
        assert after.character(character.id) or is_told((roster.Deleted, combat.Vanished), character)
    for now in after.characters:
        was = before.character(now.id)
        if was is None:
            halves = (each for each in events if isinstance(each, powers.Noted) and each.text.endswith(now.name))
            assert is_told((roster.Created, combat.Summoned), now) or any(halves)
            continue
        for field in set(Character.__struct_fields__) - BOOKKEEPING:
            if _as_it_matters(was, field) != _as_it_matters(now, field):
                whom = None if field in ("acts_with", "active") else now
                assert is_told(OF_A_CHARACTER.get(field, _SHEET), whom), (
                    field,
                    [type(each).__name__ for each in events],
                )
        if (before.initiative_of(was) is None) != (after.initiative_of(now) is None):
            assert is_told((combat.Joined, combat.Left, combat.Fought, combat.Revealed), now)


def _as_it_matters(character, field):
    """Rounds running down are told by the clock itself, and what was still to come for the dead lapses untold."""
    value = getattr(character, field)
    if field != "effects":
        return value
    return [(each.name, each.modifiers) for each in value if not (each.pending and character.dead)]
