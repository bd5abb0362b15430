"""Making, changing and removing characters."""

import re
from collections.abc import Collection, Mapping, Sequence
from textwrap import shorten
from typing import Any

from bot.core import limits, money, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model import sources
from bot.model.character import Character, Levels, StaminaUse
from bot.model.defenses import Defenses, clauses
from bot.model.events.base import who
from bot.model.events.roster import MOST_ITEMS_NAMED, Chosen, Created, Deleted, Edited, MaximumLowered
from bot.model.events.treasure import MovedBy
from bot.model.stats import ArmorClass, ac_written, scores_written
from bot.rules.character import sheet_options
from bot.rules.combat import turns
from bot.rules.effects import ending
from bot.rules.injury.interface import fatal_loss
from bot.rules.play import Play, refuse_if_waiting
from bot.rules.stats import skills, totals
from bot.rules.stats.totals import Totals
from bot.rules.treasure import purse, stash


def create(play: Play, sheet: Character) -> Character:
    character = admit(play, sheet)
    play.emit(Created(who(character)))
    character = play.put(purse.set_to(play, replace(character, gold=None), sheet.gold, MovedBy.CREATION))
    if character.npc and play.table.fight:
        turns.join(play, character)
    return character


def refuse_if_player_has_enough(play: Play, player: int | None) -> None:
    """For a character that a player makes. A GM may make them more."""
    theirs = sum(each.owner == player and not each.summoned for each in play.table.characters)
    if theirs >= limits.CHARACTERS_A_PLAYER:
        raise Refusal(
            f"You have {theirs} characters at this table, and a player can make at most {limits.CHARACTERS_A_PLAYER}. "
            "Remove one with /character delete, or ask a GM to make this one with you as its owner."
        )


def admit(play: Play, sheet: Character) -> Character:
    """Gives them an id and a place at the table. The caller tells of it."""
    in_view = len(play.table.in_view)
    if sheet.hidden and len(play.table.characters) - min(in_view, limits.CHARACTERS) >= limits.HIDDEN_NPCS:
        raise Refusal(f"A table holds at most {limits.HIDDEN_NPCS} hidden NPCs. Reveal or delete some first.")
    if not sheet.hidden and in_view >= limits.CHARACTERS:
        raise Refusal(f"A table holds at most {limits.CHARACTERS} characters. /npc clear makes room.")
    if option := play.system.missing(sheet):
        raise Refusal(f"This table's injury rule needs {option}. Add it and try again.")
    character = replace(
        sheet,
        id=play.new_id(hidden=sheet.hidden),
        name=free_name(play, sheet),
        active=_would_be_active(play, sheet),
        stamina_use=StaminaUse.WHEN_STAGGERED if sheet.npc else StaminaUse.ASK,
    )
    play.update(characters=(*play.table.characters, character))
    _take_over(play, character)
    return character


def add_npcs(play: Play, sheet: Character, count: int) -> None:
    for name in claim_names(play, sheet, count):
        create(play, replace(sheet, name=name))


def claim_names(play: Play, sheet: Character, count: int) -> list[str]:
    """Names for several of a kind. Those in view pass over the hidden, who are renamed to make room."""
    rivals = play.table.characters if sheet.hidden else play.table.in_view
    claimed = _numbered(names.character_name(sheet.name), count, [each.name for each in rivals])
    _rename_the_hidden(play, claimed)
    return claimed


def _rename_the_hidden(play: Play, claimed: Sequence[str], but: Character | None = None) -> None:
    """A refusal would give them away, so it is the hidden who make room."""
    keys = set(map(names.key, claimed))
    for other in play.table.characters:
        if other.hidden and names.key(other.name) in keys and not (but and other.id == but.id):
            [name] = _numbered(names.stem(other.name), 1, [*claimed, *(each.name for each in play.table.characters)])
            play.put(replace(other, name=name))
            play.emit(Edited(who(other), (("name", name),)))


def _numbered(name: str, count: int, in_use: Sequence[str]) -> list[str]:
    """Several of a kind are numbered, carrying on from the highest number in use."""
    stem = name[: limits.NAME_LENGTH - 5].rstrip()
    taken = [names.key(each) for each in in_use]
    pattern = re.compile(re.escape(names.key(stem)) + r" ([0-9]{1,3})")
    numbers = [int(match[1]) for each in taken if (match := pattern.fullmatch(each))]
    if names.key(name) in taken:
        numbers.append(1)
    first = max(numbers, default=0) + 1
    return [name] if count == 1 and not numbers else [f"{stem} {number}" for number in range(first, first + count)]


def edit(play: Play, character: Character, changes: Mapping[str, Any]) -> None:
    if not changes:
        raise Refusal("Nothing to change. Add an option, such as fort or max_hp.")
    refuse_if_waiting([character])
    after = sheet_options.edited(character, **changes)
    if after.hidden and after.owner:
        raise Refusal(f"{character.name} is hidden. /npc reveal comes before giving them a player.")
    if "name" in changes:
        after = replace(after, name=free_name(play, after, but=character))
    if after.owner != character.owner:
        after = replace(after, active=_would_be_active(play, after))
    if after.away and after.dying and play.table.initiative_of(after):
        raise Refusal(f"{character.name} is dying in a fight. A GM takes them out with /combat leave first.")
    if not after.dead and fatal_loss(after):
        raise Refusal(f"With what {character.name} has lost, that would kill them. /heal their Con or levels first.")
    if not play.system.missing(after):
        after = play.system.conform(character, after)
    after = play.put(after)
    _take_over(play, after)
    for creature in play.table.characters if after.owner != character.owner else ():
        if creature.summoned and creature.acts_with == after.id:
            play.put(replace(creature, owner=after.owner))
    play.emit(Edited(who(character), tuple((option, _shown(play, after, option)) for option in changes)))
    after = play.put(purse.set_to(play, replace(after, gold=character.gold), after.gold, MovedBy.EDIT))
    if after.health.spared > character.health.spared or (
        play.system.maximum_hp(after) < play.system.maximum_hp(character) and "max_hp" in changes
    ):
        play.emit(MaximumLowered(who(after), held_at_one=after.health.spared > character.health.spared))
    if after.away:
        turns.withdraw(play, [after])
    elif after.acts_with != character.acts_with and (entry := play.table.initiative_of(after)):
        if after.acts_with is None:
            turns.join(play, after, entry.count)
        else:
            turns.share(play, play.get(after.acts_with))


def choose(play: Play, character: Character, user: int) -> None:
    if character.summoned:
        raise Refusal(f"{character.name} was summoned, and will not stay. Name them in each command instead.")
    if character.owner != user:
        raise Refusal(f"{character.name} is not yours. A GM can hand them over with /character edit owner.")
    for each in play.table.characters:
        if each.owner == user:
            play.put(replace(each, active=each.id == character.id))
    play.emit(Chosen(who(character)))


def delete(play: Play, characters: Sequence[Character]) -> None:
    for character in characters:
        named = tuple(stack.label for stack in character.items[:MOST_ITEMS_NAMED])
        more = len(character.items) - len(named)
        play.emit(Deleted(who(character), character.gold or 0, named, more, len(character.jobs)))
    turns.withdraw(play, [play.put(each.with_health(owed=())) for each in characters])
    leaving = {character.id for character in characters}
    staying = (each for each in play.table.characters if each.id not in leaving)
    play.update(characters=tuple(_unfollowing(each, leaving) for each in staying))
    for owner in (each.owner for each in characters if each.active and each.owner):
        heirs = [
            each
            for each in play.table.characters
            if each.owner == owner and not (each.npc or each.dead or each.summoned)
        ]
        if heirs:
            choose(play, min(heirs, key=lambda each: each.away), owner)


def clear_npcs(play: Play, *, everyone: bool) -> None:
    npcs = [each for each in play.table.characters if each.npc]
    fallen = [each for each in npcs if not play.system.is_conscious(each)]
    if not (npcs if everyone else fallen):
        raise Refusal("No NPC has fallen. all:True removes the rest." if npcs else "There are no NPCs here.")
    delete(play, npcs if everyone else fallen)


def forget(play: Play, user: int, handed_on: Collection[int] = (), known_as: Collection[str] = ()) -> set[int]:
    """Remove a member, their characters and their graves, bar those since handed on. Returns the ids that are gone."""
    theirs = [each for each in play.table.characters if each.owner == user]
    gone = {each.id for each in theirs}.difference(handed_on)
    for character in theirs:
        play.put(replace(character, owner=None, active=False))
        # Nobody is told of this, so the next turn must not begin and roll someone else's save.
        if character.id in gone and (entry := play.table.initiative_of(character)):
            play.put_initiative(replace(entry, vacated=True))
    play.update(
        characters=tuple(
            _unfollowing(ending.forgetting(c, user), gone) for c in play.table.characters if c.id not in gone
        )
    )

    buried = {grave.death.who.id for grave in play.table.graves if grave.owner == user}
    gone |= {each for each in buried if play.table.character(each) is None}
    graves = (grave for grave in play.table.graves if grave.death.who.id not in gone)
    play.update(graves=tuple(replace(grave, owner=None) if grave.owner == user else grave for grave in graves))
    play.table = sources.without(gone, known_as, play.table)
    if play.table.fight and play.table.fight.gm == user:
        play.update_fight(gm=None)
    turns.end_if_deserted(play)
    return gone


def _unfollowing(character: Character, gone: Collection[int]) -> Character:
    return replace(character, acts_with=None) if character.acts_with in gone else character


def free_name(play: Play, wanting: Character, but: Character | None = None) -> str:
    name = names.character_name(wanting.name)
    # Or what others hand to the stash would go to them.
    if names.key(name) in stash.WORDS and not (but and names.key(but.name) == names.key(name)):
        raise Refusal(f"{names.quoted(name)} means the party's own purse and pack. Choose another name.")
    for other in play.table.characters:
        if (but and other.id == but.id) or names.key(other.name) != names.key(name):
            continue
        if wanting.hidden or not other.hidden:
            cure = f", who is dead. {to_reuse_the_name(other)} Or choose" if other.dead else ". Choose"
            raise Refusal(f"This table already has {other.name}{cure} another name.")
    _rename_the_hidden(play, [name], but)
    return name


def to_reuse_the_name(dead: Character) -> str:
    keeper = "their player or a GM" if dead.owner else "a GM"
    return (
        f"To reuse the name, {keeper} first renames them with /character edit, or removes them with /character delete, "
        "which keeps their grave."
    )


def _take_over(play: Play, character: Character) -> None:
    """A player has one active character, and a new one takes the place of the dead."""
    for other in play.table.characters if character.active else ():
        if other.active and other.owner == character.owner and other.id != character.id:
            play.put(replace(other, active=False))


def _would_be_active(play: Play, character: Character) -> bool:
    if character.npc or character.summoned or character.owner is None:
        return False
    return not any(each.owner == character.owner and each.active and not each.dead for each in play.table.characters)


def _shown(play: Play, character: Character, option: str) -> str:
    if option in ("skills", "feats"):
        of_skills = (f"{each.name} {totals.of_skill(character, each):+}" for each in skills.on_the_sheet(character))
        listed = of_skills if option == "skills" else (each.written for each in character.feats)
        return shorten(", ".join(listed), 100, placeholder="…") or "none"
    value = getattr(totals.of(character) if option in Totals.__struct_fields__ else character, option)
    if option == "owner":
        return "changed"  # User ids stay out of the log, so that they can be erased.
    if option == "acts_with":
        return "nobody" if value is None else play.get(value).name
    if option == "gold":
        return "not tracked" if value is None else money.written(value)
    if isinstance(value, Defenses):
        return shorten("; ".join([*clauses(value), *value.unapplied]), 100, placeholder="…") or "none"
    if isinstance(value, ArmorClass):
        return ac_written(value)
    if option == "abilities":
        return scores_written(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.text if isinstance(value, Levels) else str(value) or "none"
