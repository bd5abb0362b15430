"""The defences that come with a type or subtype, and defences from several sources as one."""

from collections.abc import Iterable
from typing import TypeVar

from bot.core import limits
from bot.core.value import replace
from bot.model.defenses import Defenses, Immunity, Trait

_T = TypeVar("_T")

IMMUNE_TO = "immune to "
_NO_ANATOMY = (Immunity.CRITICAL_HITS, Immunity.SNEAK_ATTACK)
_UNLIVING = (Immunity.POISON, Immunity.NONLETHAL, *_NO_ANATOMY, Immunity.ABILITY_DRAIN, Immunity.ENERGY_DRAIN)
_UNLIVING_UNRULED = (IMMUNE_TO + "sleep, paralysis, stunning, disease, death effects",)
_OOZE_OR_PLANT = Defenses(
    immune=(Immunity.POISON, *_NO_ANATOMY, Immunity.MIND_AFFECTING),
    unapplied=(IMMUNE_TO + "sleep, paralysis, stunning, polymorph",),
)
GRANTS = {
    "undead": Defenses(
        immune=(*_UNLIVING, Immunity.PHYSICAL_ABILITY_DAMAGE, Immunity.MIND_AFFECTING),
        healed_by=(("negative", 1),),
        unapplied=_UNLIVING_UNRULED,
    ),
    "construct": Defenses(
        immune=(*_UNLIVING, Immunity.ABILITY_DAMAGE, Immunity.MIND_AFFECTING), unapplied=_UNLIVING_UNRULED
    ),
    "elemental": Defenses(
        immune=(Immunity.POISON, *_NO_ANATOMY), unapplied=(IMMUNE_TO + "sleep, paralysis, stunning",)
    ),
    "ooze": _OOZE_OR_PLANT,
    "plant": _OOZE_OR_PLANT,
    "mindless": Defenses(immune=(Immunity.MIND_AFFECTING,)),
    "fire": Defenses(immune=("fire",), vulnerable=("cold",)),
    "cold": Defenses(immune=("cold",), vulnerable=("fire",)),
    "incorporeal": Defenses(immune=_NO_ANATOMY, traits=(Trait.INCORPOREAL,)),
    "swarm": Defenses(immune=_NO_ANATOMY, vulnerable=("area",), traits=(Trait.SWARM,)),
}
_SWARM_OF_SIZE = {
    "fine": Defenses(immune=(Immunity.WEAPONS,)),
    "diminutive": Defenses(immune=(Immunity.WEAPONS,)),
    "tiny": Defenses(halves=("slashing", "piercing")),
}
_SWARM_OF_NO_SIZE = Defenses(unapplied=("a swarm's defence against weapons, which depends on its members' size",))


def granted(kind: str, subtypes: Iterable[str] = (), size: str = "") -> Defenses:
    """All in lower case. A type or subtype that grants no defence is passed over."""
    words = [kind, *subtypes]
    by_size = [_SWARM_OF_SIZE.get(size, _SWARM_OF_NO_SIZE)] * ("swarm" in words)
    return merged(*(GRANTS[word] for word in words if word in GRANTS), *by_size)


def with_grants(printed: Defenses, kind: str, subtypes: Iterable[str], size: str) -> Defenses:
    """A printed immunity outranks a subtype's weakness: a red dragon's skeleton does not mind the cold."""
    grants = granted(kind, subtypes, size)
    weaknesses = tuple(word for word in grants.vulnerable if word not in printed.immune)
    return merged(printed, replace(grants, vulnerable=weaknesses))


def merged(*sources: Defenses) -> Defenses:
    """Nothing twice, and the better of two figures for one thing."""
    resist: dict[str, int] = {}
    for kind, amount in (pair for each in sources for pair in each.resist):
        resist[kind] = max(amount, resist.get(kind, 0))
    healed_by: dict[str, int] = {}
    for kind, per in (pair for each in sources for pair in each.healed_by):
        healed_by[kind] = min(per, healed_by.get(kind, per))
    regenerations = [each.regeneration for each in sources if each.regeneration]
    return Defenses(
        reductions=_once(reduction for each in sources for reduction in each.reductions),
        immune=_once(str(word) for each in sources for word in each.immune),
        resist=tuple(resist.items()),
        vulnerable=_once(word for each in sources for word in each.vulnerable),
        halves=_once(word for each in sources for word in each.halves),
        healed_by=tuple(healed_by.items()),
        regeneration=max(regenerations, key=lambda each: each.amount, default=None),
        fast_healing=max((each.fast_healing for each in sources), default=0),
        traits=_once(trait for each in sources for trait in each.traits),
        unapplied=_notes([note for each in sources for note in each.unapplied]),
    )


def _once(items: Iterable[_T]) -> tuple[_T, ...]:
    return tuple(dict.fromkeys(items))[: limits.DEFENSES]


def _notes(notes: list[str]) -> tuple[str, ...]:
    """Immunities share a note, which keeps a card short."""
    plain = [note for note in notes if note.startswith(IMMUNE_TO) and "(" not in note]
    lines: list[str] = []
    for word in dict.fromkeys(word for note in plain for word in note.removeprefix(IMMUNE_TO).split(", ")):
        if lines and len(f"{lines[-1]}, {word}") <= limits.LABEL_LENGTH:
            lines[-1] += f", {word}"
        else:
            lines.append(IMMUNE_TO + word)
    return _once(note[: limits.LABEL_LENGTH] for note in [*(note for note in notes if note not in plain), *lines])
