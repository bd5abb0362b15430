"""Putting items on and taking them off, and every figure that follows."""

from collections.abc import Iterator, Sequence

from bot.core import kinds, names
from bot.core.armory import properties, specific, table
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import clauses
from bot.model.effect_template import Flag
from bot.model.events.base import who
from bot.model.events.treasure import GearChanged, Gearing
from bot.model.item import Hands, Item
from bot.model.skills import SKILLS, Skill
from bot.model.stats import ABILITIES, SAVES, Bonus, Stat
from bot.model.weapon_text import weapon_written
from bot.rules.character import changing
from bot.rules.play import Play, refuse_if_waiting
from bot.rules.powers.items import absorbing
from bot.rules.stats import abilities, figures, proficiency, sheet, skills, slots, stacking, totals, weapon_lines, worn
from bot.rules.stats.grants import granted
from bot.srd import prices

_LONGEST = 300
_MOST_CHANGES = 20
_WITHOUT_FIGURES = "A GM or its owner can give it modifiers with /item edit."


class MayBeCounted(Refusal):
    """Nothing changes until someone says whether the typed totals hold the item."""

    def __init__(self, character: Character, item: Item, totals: Sequence[str]) -> None:
        super().__init__(f"Is {item.item} counted already in {character.name}'s {names.listed(totals)}?")
        self.character, self.item = character, item


def is_for_equipping(item: Item) -> bool:
    """Whether a card offers to. Plain ammunition is taken for granted."""
    slot = slots.of(item.item)
    if slot == slots.AMMUNITION:
        return is_special_ammunition(item.item)
    if absorbing.name_of(item) in absorbing.HOW_THEY_WORK:
        return True
    return bool(item.gives or worn.magic_named(item.item) or (slot and (prices.known(item.item) or _is_arms(item))))


def is_special_ammunition(name: str) -> bool:
    return slots.of(name) == slots.AMMUNITION and bool(
        properties.name_qualities(name) or properties.is_masterwork(name)
    )


def equip(play: Play, character: Character, item: Item, hands: Hands | None = None, *, counted: bool | None) -> None:
    """`item` is one of their stacks. With `counted` their totals stay, and without an answer a doubt is raised."""
    refuse_if_waiting([character])
    _refuse_unless_fit(character, item, hands)
    new, is_a_weapon = replace(item, equipped=True, hands=hands), slots.of(item.item) == slots.WEAPON
    displaced = slots.in_the_way(new, [each for each in character.items if each.equipped and each != item])
    items = (new if each == item else _off(each) if each in displaced else each for each in character.items)
    after = replace(character, items=tuple(items))
    if counted is None and not (item.settled or item.equipped) and (typed := _typed_totals(character, item, new)):
        raise MayBeCounted(character, new, typed)
    after = _learnt(character, after) if counted else changing.moved(character, after)
    changes = _changes(play, character, after)
    if is_a_weapon and (line := _line(after, new)):
        changes = [line[1], *(each for each in changes if each != line[1])]
        after = after if hands is Hands.OFF else replace(after, last_weapon=line[0])
    remarks = ["It was counted already, so their typed totals stay."] if counted else []
    remarks += _remarks(after, new)
    how = Gearing.WIELDED if is_a_weapon else Gearing.WORN
    _tell(play, after, item, how, changes, remarks, displaced)
    play.put(changing.conformed(play, character, after))


def unequip(play: Play, character: Character, item: Item) -> None:
    refuse_if_waiting([character])
    if not item.equipped:
        raise Refusal(f"{character.name} does not have {item.item} on. /item equip puts it on.")
    play.put(taken_off(play, character, item, Gearing.TAKEN_OFF))


def taken_off(play: Play, character: Character, item: Item, how: Gearing) -> Character:
    """For the caller to put on the table."""
    after = changing.moved(character, _with(character, item, _off(item)))
    lines = {weapon_written(each) for each in weapon_lines.of(replace(after, effects=())) if each.name == item.item}
    _tell(play, after, item, how, [each for each in _changes(play, character, after) if each not in lines])
    return changing.conformed(play, character, after)


def edit(play: Play, character: Character, item: Item, modifiers: str) -> None:
    """They go with the item, and count while it is equipped."""
    refuse_if_waiting([character])
    text = "; ".join(filter(None, map(names.tidy, modifiers.splitlines())))
    if not text or len(text) > _LONGEST:
        raise Refusal(f"Give modifiers in at most {_LONGEST} characters, like +2 luck saves, or none.")
    granted(text, item.item)
    new = replace(item, gives="" if names.key(text) == "none" else text)
    after = changing.moved(character, _with(character, item, new))
    said = f"While it is equipped: {new.gives}"[:_LONGEST] if new.gives else "It has no modifiers of its own."
    _tell(play, after, item, Gearing.EDITED, _changes(play, character, after), [said])
    play.put(changing.conformed(play, character, after))


def _refuse_unless_fit(character: Character, item: Item, hands: Hands | None) -> None:
    arm, row = table.arm_named(item.item), worn.magic_row(item.item)
    if character.has_flag(Flag.MELDED):
        raise Refusal(f"{character.name}'s gear is part of their new shape. End that first.")
    if item.equipped and item.hands is hands:
        raise Refusal(f"{character.name} has {item.item} equipped already.")
    if hands and (slots.of(item.item) != slots.WEAPON or arm.two_handed or arm.projectile):
        raise Refusal(f"{item.item} is held in only one way. Leave out the hands.")
    if row and not worn.magic_named(item.item) and not item.gives:
        example = worn.weakest(row)
        raise Refusal(f"Its name does not say how strong it is. Add it anew, like {example}, or use /item edit.")


def _is_arms(item: Item) -> bool:
    return bool(worn.armor_named(item.item)) or slots.of(item.item) == slots.WEAPON


def _off(item: Item) -> Item:
    return replace(item, equipped=False, hands=None, settled=True)


def _with(character: Character, old: Item, new: Item) -> Character:
    return replace(character, items=tuple(new if each == old else each for each in character.items))


def _typed_totals(character: Character, item: Item, new: Item) -> list[str]:
    """Those that it would move, and that have room for it."""
    bare = replace(character, items=tuple(replace(each, equipped=False) for each in character.items))
    with_it = _with(bare, replace(item, equipped=False), new)
    typed = {each.stat for each in character.remainders if each.amount or not character.built}
    was, now = (totals.of(each) for each in (bare, with_it))
    called = {Stat.AC: "AC", **SAVES, Stat.INIT: "initiative", Stat.GRAPPLE: "grapple"}
    found = [name for key, name in called.items() if key in typed and getattr(was, key) != getattr(now, key)]
    found += (s.name for s in skills.typed(character) if totals.of_skill(bare, s) != totals.of_skill(with_it, s))
    if not character.built:
        found += (a.capitalize() for a in ABILITIES if abilities.own_score(bare, a) != abilities.own_score(with_it, a))
        if character.max_hp and abilities.item_shift(with_it, Stat.CON):
            found.append("hit points")
    if weapon_lines.moved(bare, with_it).weapons != character.weapons:
        found.append("attack lines")
    return found


def _learnt(before: Character, after: Character) -> Character:
    """With its parts taken out of the totals that held them, which stay as they were."""
    scores = []
    for ability, score in before.abilities:
        more = (abilities.own_score(after, ability) or 0) - (abilities.own_score(before, ability) or 0)
        scores.append((ability, score if score is None or more <= 0 else max(1, score - more)))
    had = worn.outfit(before).gives
    given = [bonus for each in worn.outfit(after).gives if each not in had for bonus in each.modifiers]
    kept = (each for each in before.printed if not any(_is_the_same_part(each, bonus) for bonus in given))
    armor = before.armor if worn.outfit(after).armor == worn.outfit(before).armor else 0
    after = totals.edited(before, items=after.items, abilities=tuple(scores), printed=tuple(kept), armor=armor)
    return changing.with_more_hit_points(after, abilities.from_worn_con(before) - abilities.from_worn_con(after))


def _is_the_same_part(printed: Bonus, given: Bonus) -> bool:
    reached = given.stat in stacking.REACHED_BY.get(printed.stat, (printed.stat,))
    return reached and bool(given.type) and printed.type is given.type


def _line(character: Character, item: Item) -> tuple[str, str] | None:
    """The name and the words of its attack line."""
    own = replace(character, effects=())
    fresh = weapon_lines.worked_out(own, item.item, item.hands)
    wanted = names.key(fresh.name if fresh else item.item)
    line = next((each for each in weapon_lines.of(own) if names.key(each.name) == wanted), None)
    return (line.name, weapon_written(line)[:_LONGEST]) if line else None


def _changes(play: Play, before: Character, after: Character) -> list[str]:
    was, now = (_figures(play, each.unaffected()) for each in (before, after))
    found = changing.arrows(was, now)
    found += (each for each in changing.differences(before, after) if not each.startswith("Hit points"))
    old, new = (clauses(sheet.defenses(each)) for each in (before, after))
    found += (f"Gains {each}" for each in new if each not in old)
    return found + [f"Loses {each}" for each in old if each not in new] + _skills(before, after)


def _figures(play: Play, plain: Character) -> dict[str, str]:
    outfit = worn.outfit(plain)
    found = {a.capitalize(): str(score) for a in ABILITIES if (score := abilities.own_score(plain, a)) is not None}
    if not play.system.missing(plain):
        found["Hit points"] = str(play.system.maximum_hp(plain))
    failure = worn.spell_failure(plain) if "arcane" in worn.wearer(plain).words else 0
    return found | {
        "Armor check penalty": str(outfit.check_penalty),
        "Arcane spell failure": f"{failure}%",
        "Miss chance": f"{figures.stat(plain, Stat.MISS_CHANCE).value}%",
        "Caster level": f"{figures.stat(plain, Stat.CASTER_LEVEL).value:+}",
        "Negative levels": str(outfit.negative_levels),
    }


def _skills(before: Character, after: Character) -> list[str]:
    """Those that an item names."""
    gives = set(worn.outfit(before).gives) ^ set(worn.outfit(after).gives)
    named = sorted({Skill(b.stat, b.only) for each in gives for b in each.modifiers if b.stat in SKILLS})
    pairs = ((each, totals.of_skill(before, each), totals.of_skill(after, each)) for each in named)
    return [
        f"{skill.name} {was:+} → {now:+}" if skills.is_known(after, skill) else f"{skill.name} changes by {now - was:+}"
        for skill, was, now in pairs
        if was != now
    ]


def _remarks(character: Character, item: Item) -> Iterator[str]:
    name, by, row = item.item, worn.wearer(character), worn.magic_row(item.item)
    if slots.of(name) == slots.WEAPON:
        if not _line(character, item):
            needed = names.listed(weapon_lines.lacking(character, name))
            yield f"Its attack line needs their {needed}. Set them with /character edit, or use /weapon add."
        elif not proficiency.with_weapon(character, table.arm_named(name), two_handed=True):
            yield "They are not proficient with it."
    elif is_special_ammunition(name):
        yield "Each shot uses one up, until they run out or it is unequipped."
    elif worn.armor_named(name):
        if any(each.name == name for each in proficiency.unfamiliar_armor(character)):
            yield "They are not proficient with it."
    elif how := absorbing.HOW_THEY_WORK.get(absorbing.name_of(item)):
        yield how
    elif "spell storing" in name.lower():
        yield "A caster fills it with /use Store a spell."
    elif not (row or worn.given_by(item, by)):
        what = "I change no figure for it." if prices.known(name) else "It is only a name."
        yield f"{what} {_WITHOUT_FIGURES}"
    if row and not by.fits(row["for"]):
        yield "Some of its powers are not for them."
    elif row and row["gives"] and not specific.named(name):
        yield f"It gives {row['gives'].format(n=properties.enhancement(name))}."
    if item.gives:
        yield f"Its own modifiers: {item.gives}"[:_LONGEST]
    if not character.alignment and worn.negative_levels(name, worn.Wearer(frozenset(("aligned", *kinds.ALIGNMENTS)))):
        yield "Their sheet has no alignment, so it is taken to suit them."


def _tell(
    play: Play,
    character: Character,
    item: Item,
    how: Gearing,
    changes: Sequence[str],
    remarks: Sequence[str] = (),
    displaced: Sequence[Item] = (),
) -> None:
    told = GearChanged(who(character), item=item.item, how=how, displaced=tuple(each.item for each in displaced)[:8])
    play.emit(replace(told, changes=tuple(each[:_LONGEST] for each in changes[:_MOST_CHANGES]), remarks=tuple(remarks)))
