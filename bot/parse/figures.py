"""Armor Class, ability scores and a save for half, as people and stat blocks write them."""

import re

from bot.core import kinds, limits, names
from bot.core.refusal import Refusal
from bot.model.stats import ABILITIES, ArmorClass, Scores, Stat
from bot.model.weapon import SaveForHalf

ABILITY_NAMES = {spelling: Stat(short) for short, name in kinds.ABILITY_NAMES.items() for spelling in (name, short)}
_LONGEST = 600
_AC_FORMS = "Write AC like 18, 18/12/16 or 18, touch 12, flat-footed 16."
_AC_LABELS = {"ac": "normal", "normal": "normal", "touch": "touch", "t": "touch", "tch": "touch", "ff": "flat_footed"}
_ABILITY_FORMS = "Write abilities like Str 16, Dex 12, Con —, or give all six scores in order."
_SAVES = {"fortitude": Stat.FORT, "reflex": Stat.REF, "reflexes": Stat.REF, "willpower": Stat.WILL} | {
    stat.value: stat for stat in (Stat.FORT, Stat.REF, Stat.WILL)
}
_SAVE_PADDING = ("dc", "save", "saves", "saving", "throw", "for", "half", "halves", "damage", "vs")


def armor_class(text: str) -> ArmorClass:
    plain = re.sub(r"armou?r class", "ac", _plain(text, _AC_FORMS))
    plain = re.sub(r"(touch|ff) ac", r"\1", re.sub(r"flat(?:[ -]{0,3}foot(?:ed)?)?", "ff", plain))
    figures: dict[str, int | None] = {}
    for label, figure in _ac_pairs(re.findall(r"[a-z]+|-?[0-9]+|[^ ,;:/.=]", plain), text):
        if label not in _AC_LABELS or _AC_LABELS[label] in figures or not re.fullmatch(r"-?[0-9]+|-", figure):
            raise Refusal(f"I cannot read the AC in {names.quoted(text)}. {_AC_FORMS}")
        if figure != "-" and not limits.LOWEST_AC <= int(figure) <= limits.HIGHEST_AC:
            raise Refusal(f"An AC runs from {limits.LOWEST_AC} to {limits.HIGHEST_AC}.")
        figures[_AC_LABELS[label]] = None if figure == "-" else int(figure)
    if (normal := figures.get("normal")) is None:
        raise Refusal(f"That leaves out the ordinary AC. {_AC_FORMS}")
    return ArmorClass(normal, figures.get("touch"), figures.get("flat_footed"))


def _ac_pairs(tokens: list[str], text: str) -> list[tuple[str, str]]:
    tokens = tokens[1:] if tokens[:1] == ["ac"] else tokens
    if not any(token.isalpha() for token in tokens):
        if len(tokens) == 2:
            raise Refusal(f"{names.quoted(text)} does not say whether that is touch or flat-footed AC. {_AC_FORMS}")
        if len(tokens) <= 3:
            return list(zip(("ac", "touch", "ff"), tokens, strict=False))
    if len(tokens) % 2:
        tokens = [tokens[0], "ac", *tokens[1:]] if tokens[-1].isalpha() else ["ac", *tokens]
    return _pairs(tokens)


def abilities(text: str, existing: Scores = ()) -> Scores:
    plain = re.sub(r"\b(?:none|n/a)\b|ø|-+(?![0-9])", " - ", _plain(text, _ABILITY_FORMS))
    tokens = re.findall(r"[a-z]+|[+-]?[0-9]+(?:\.[0-9]+)?|[^ ,;:/.=|]", re.sub(r"\+ ", "+", plain))
    tokens = [token for token in tokens if token not in ("and", "abilities")]
    if unknown := [token for token in tokens if token.isalpha() and token not in ABILITY_NAMES]:
        raise Refusal(f"{names.quoted(unknown[0])} is not an ability. {_ABILITY_FORMS}")
    if len(tokens) == len(ABILITIES) and not any(token.isalpha() for token in tokens):
        pairs = [(ability.value, token) for ability, token in zip(ABILITIES, tokens, strict=True)]
    else:
        pairs = _pairs(tokens) if len(tokens) % 2 == 0 else []
    if not pairs or any(name not in ABILITY_NAMES for name, _ in pairs):
        raise Refusal(f"I cannot tell which score is which in {names.quoted(text)}. {_ABILITY_FORMS}")
    given = {ABILITY_NAMES[name]: _score(name, figure) for name, figure in pairs}
    if len(given) < len(pairs):
        raise Refusal(f"{names.quoted(text)} names an ability twice. {_ABILITY_FORMS}")
    scores = dict(existing) | given
    return tuple((ability, scores[ability]) for ability in ABILITIES if ability in scores)


def _score(name: str, figure: str) -> int | None:
    if figure == "-":
        return None
    if figure[0] in "+-":
        raise Refusal(f"{names.quoted(f'{name.title()} {figure}')} is a modifier, not a score. {_ABILITY_FORMS}")
    if not re.fullmatch(r"[0-9]+", figure) or int(figure) > limits.SCORE:
        raise Refusal(f"{name.title()} needs a whole score from 0 to {limits.SCORE}. {_ABILITY_FORMS}")
    return int(figure)


def save_for_half(text: str) -> SaveForHalf:
    typed = re.findall(r"[a-z]+|[0-9]+|[^ ,;:()=.]", names.key(text[:_LONGEST]))
    words = sorted(word for word in typed if word not in _SAVE_PADDING)
    if len(words) != 2 or not re.fullmatch(r"[0-9]+", words[0]) or words[1] not in _SAVES:
        raise Refusal(
            f"I cannot read {names.quoted(text)} as a save for half. Give a kind and DC, like Reflex 17 or fort DC 15."
        )
    return SaveForHalf(_SAVES[words[1]], checked_dc(int(words[0])))


def checked_dc(dc: int) -> int:
    if not 1 <= dc <= 1_000:
        raise Refusal("A DC runs from 1 to 1,000.")
    return dc


def _plain(text: str, forms: str) -> str:
    """Brackets hold a breakdown or a modifier and are dropped, unless they hold the other two ACs."""
    if len(text) > _LONGEST:
        raise Refusal(f"That is over {_LONGEST} characters. {forms}")
    plain = names.key(text).replace("*", "").replace("[", "(").replace("]", ")")
    plain = re.sub(r"\(((?:[0-9]+ )?(?:touch|flat|ff|t )[^()]*)\)", r" \1 ", plain)
    for _ in range(2):
        plain = re.sub(r"\([^()]*\)", " ", plain)
    return plain


def _pairs(tokens: list[str]) -> list[tuple[str, str]]:
    """Each label with its figure, whichever of the two comes first."""
    pairs = zip(tokens[::2], tokens[1::2], strict=True)
    return [(first, second) if first.isalpha() else (second, first) for first, second in pairs]


def alignment(text: str) -> str:
    """As its letters: LG, N or, where only so much is said, E."""
    words = re.findall(r"[^\W\d]+", names.key(text[:_LONGEST]))
    if words == ["none"]:
        return ""
    spelt = all(word in ("lawful", "chaotic", "good", "evil", "neutral", "true") for word in words)
    letters = "".join(word[0] if spelt else word for word in words).upper()
    letters = "N" if letters in ("TN", "NN") else letters
    if not letters or not re.fullmatch("[LNC]?[GNE]?", letters):
        raise Refusal(f"I cannot read {names.quoted(text)} as an alignment. Write it like lawful good, CN or neutral.")
    return letters
