"""The option that someone means by what they typed into /use, or else where to go for it."""

import re
from collections.abc import Sequence

from bot.core import names
from bot.core.armory import shorthand
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.rules.actions.option import Option
from bot.rules.magic import using
from bot.rules.powers.monsters import innate
from bot.rules.treasure import equipping

_FILLERS = frozenset(("a", "an", "the", "my", "of", "use", "drink", "quaff", "read", "throw", "activate"))
_SHORTEST_START = 3
_A_TACTIC = "goes with an attack. Use /attack with the tactic"
_ELSEWHERE = {
    "charge": f"{_A_TACTIC} charge",
    "(?:fight(?:ing)? )?defensive(?:ly)?": f"{_A_TACTIC} defensive",
    "(?:combat )?expertise": f"{_A_TACTIC} expertise 3, or another number",
    "flurry(?: of blows)?": f"{_A_TACTIC} flurry",
    "rapid shot": f"{_A_TACTIC} rapid shot",
    "smite(?: evil| good)?": f"{_A_TACTIC} smite",
    "power attack": "goes with an attack. Use /attack with power",
    "coup de grace": "is an attack. Use /attack with coup_de_grace",
    "sneak attack|(?:great )?cleave": "comes by itself when it is earned. Use /attack",
    "overrun|sunder|bardic knowledge|wild empathy": "is left to the table. /check and /roll make its rolls",
}
# What /use answers for a power that nobody chooses to use, by its `when`.
_COMES = {
    "hit": "comes by itself when {} hits{}. Use /attack",
    "charge": "comes by itself when {} charges. Use /attack with the tactic charge",
    "pounce": "comes by itself when {} charges. Use /attack with the tactic charge",
    "smite": "goes with an attack of {}'s. Use /attack with the tactic smite",
    "volley": "is among the attacks of {}. Use /attack",
    "sneak": "comes by itself when {} hits someone who is flanked or denied Dexterity. Use /attack",
    "hold": "comes by itself when {} wins a grapple check",
    "drain": "comes by itself when an attack of {}'s drains someone. Use /attack",
    "breath": "is among the attacks of {}. Use /attack, or /use Breath",
    "struck": "comes by itself when {} is hit in melee",
    "spell": "comes by itself when a spell is cast at {}",
    "yields": "comes by itself when a spell is cast at {}",
    "split": "comes by itself when {} takes the right kind of damage",
    "death": "comes when {} dies",
    "kills": "comes by itself when {} kills a humanoid",
    "mist": "comes by itself when {} is brought to 0 hp",
    "heads": "changes when {} uses Lose a head",
    "pushes": "lets {} bull rush without provoking an attack. Use /use Bull rush",
    "sees": "is always at work for {}, and ignores invisibility and illusions",
    "single": "is always at work for {}, who cannot make a full attack",
    "always": "is always at work for {}, and is left to the table",
}


def meant(options: Sequence[Option], actor: Character, text: str) -> Option:
    """By its name or the start of that, or else by words of it that no other has: gaze, clw, wand fireball."""
    _refuse_if_automatic(actor, text, options)
    try:
        return using.found(options, actor, text)
    except Refusal:
        for pattern, where in _ELSEWHERE.items():
            if re.fullmatch(pattern, names.key(text)):
                raise Refusal(f"{names.key(text).capitalize()} {where}.") from None
        fitting = list(dict.fromkeys(each.name for each in options if _has_the_words(each.name, text)))
        if len(fitting) == 1:
            return using.found(options, actor, fitting[0])
        if fitting:
            raise Refusal(f"{names.quoted(text)} could be {names.listed(fitting, 'or')}. Say which.") from None
        if item := next((each for each in actor.items if _has_the_words(each.item, text)), None):
            cure = "/item equip puts it on" if equipping.is_for_equipping(item) else "/item remove uses it up"
            raise Refusal(f"{item.item} has no power that I apply, so any is left to the table. {cure}.") from None
        raise


def _refuse_if_automatic(actor: Character, text: str, offered: Sequence[Option]) -> None:
    """A sheet also lists powers that come by themselves, and a GM may well try to /use one."""
    if any(names.key(each.name) == names.key(text) for each in offered):
        return
    for power in (each for each in innate.of(actor, *_COMES) if names.key(each.name) == names.key(text)):
        strikes = f" with its {names.listed(power.words, 'or')}" if power.words else ""
        raise Refusal(f"{power.name} {_COMES[power.when].format(actor.name, strikes)}.")


def _has_the_words(name: str, text: str) -> bool:
    own, typed = _words(name), _words(shorthand.spelt_out(text[:200]))
    if "".join(own) == "".join(typed):
        return True
    begun = (word in own or (len(word) >= _SHORTEST_START and names.begins_a_word(word, own)) for word in typed)
    return bool(typed) and all(begun)


def _words(text: str) -> list[str]:
    return [each for each in re.findall(r"\w+", names.key(text).replace("'", "")) if each not in _FILLERS]
