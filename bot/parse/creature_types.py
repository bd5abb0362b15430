"""The defences that come with a type or subtype, and defences from several sources as one."""

from collections.abc import Iterable

from bot.core import limits
from bot.core.value import replace
from bot.model.defenses import Defenses, Immunity, Trait, combined

IMMUNE_TO = "immune to "
_NO_ANATOMY = (Immunity.CRITICAL_HITS, Immunity.SNEAK_ATTACK)
_NO_NERVES = (Immunity.SLEEP, Immunity.PARALYSIS, Immunity.STUNNING)
_UNLIVING = (
    *(Immunity.POISON, Immunity.NONLETHAL, *_NO_ANATOMY, Immunity.ABILITY_DRAIN, Immunity.ENERGY_DRAIN),
    *(*_NO_NERVES, Immunity.DISEASE, Immunity.DEATH, Immunity.MIND_AFFECTING),
)
_PLANT = (Immunity.POISON, *_NO_ANATOMY, Immunity.MIND_AFFECTING, *_NO_NERVES, Immunity.POLYMORPH)
GRANTS = {
    "undead": Defenses(immune=(*_UNLIVING, Immunity.PHYSICAL_ABILITY_DAMAGE), healed_by=(("negative", 1),)),
    "construct": Defenses(immune=(*_UNLIVING, Immunity.ABILITY_DAMAGE)),
    "dragon": Defenses(immune=(Immunity.SLEEP, Immunity.PARALYSIS)),
    "elemental": Defenses(immune=(Immunity.POISON, *_NO_ANATOMY, *_NO_NERVES)),
    "ooze": Defenses(immune=(*_PLANT, Immunity.BLINDNESS, Immunity.GAZE, Immunity.ILLUSION)),
    "plant": Defenses(immune=_PLANT),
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
    """Combined, and cut to what a sheet holds. Its other lists have too few possible words to pass the limit."""
    found = combined(*sources)
    return replace(
        found,
        reductions=found.reductions[: limits.DEFENSES],
        unapplied=_notes(found.unapplied)[: limits.DEFENSES],
    )


def _notes(notes: tuple[str, ...]) -> tuple[str, ...]:
    """Immunities share a note, which keeps a card short."""
    plain = [note for note in notes if note.startswith(IMMUNE_TO) and "(" not in note]
    lines: list[str] = []
    for word in dict.fromkeys(word for note in plain for word in note.removeprefix(IMMUNE_TO).split(", ")):
        if lines and len(f"{lines[-1]}, {word}") <= limits.LABEL_LENGTH:
            lines[-1] += f", {word}"
        else:
            lines.append(IMMUNE_TO + word)
    return tuple(
        dict.fromkeys(note[: limits.LABEL_LENGTH] for note in [*(note for note in notes if note not in plain), *lines])
    )
