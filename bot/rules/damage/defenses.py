"""From a hit to the damage that it deals, a step at a time and rounding down. Play and the odds both ask here."""

import dataclasses
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache

from bot.core import dice, kinds
from bot.core.dice import Hit
from bot.core.value import replace
from bot.model.action import Damage
from bot.model.action import Step as ActionStep
from bot.model.character import Character
from bot.model.defenses import Bypass, Defenses, Immunity, Trait
from bot.model.effect import Effect
from bot.model.effect_template import RANGED_WEAPONS, WEAPONS, Flag
from bot.model.events.injury import Assumed, Step, Why
from bot.model.settings import Settings, System
from bot.model.stats import Stat
from bot.rules.damage import protections
from bot.rules.injury import hit_points
from bot.rules.stats import worn

SHARED = "shared"  # The quality of a guardian's half, which is not split again.
_TOUCHES_GHOSTS = ("force", "positive", "negative")


@dataclass(frozen=True)
class DamageTaken:
    lethal: int = 0
    nonlethal: int = 0
    healed: int = 0
    losses: tuple[tuple[str, int], ...] = ()
    worn: tuple[tuple[Effect, int], ...] = field(default=(), compare=False, kw_only=True)  # Off wards.
    shared: tuple[int, int] = field(default=(0, 0), compare=False, kw_only=True)  # Lethal and not, for a guardian.
    steps: tuple[Step, ...] = field(default=(), compare=False)
    untouched: tuple[tuple[str, int], ...] = field(default=(), compare=False)
    assumed: Assumed | None = field(default=None, compare=False)

    @property
    def damage(self) -> int:
        return self.lethal + self.nonlethal


def armor_reduction(settings: Settings, character: Character) -> int:
    return worn.armor_bonus(character) // 2 if settings.armor_dr else 0


def best_reduction(settings: Settings, character: Character) -> int:
    own = max((each.amount for each in protections.of(character).reductions), default=0)
    return own + armor_reduction(settings, character)


def may_pass_through(target: Character, hit: Hit) -> bool:
    """Whether the hit has a part that the incorporeal ignore half the time."""
    if not protections.has(target, Trait.INCORPOREAL) or "ghost touch" in hit.qualities:
        return False
    return any(_is_magic(kind, hit) and kind not in (*_TOUCHES_GHOSTS, *kinds.LOSSES) for kind, _ in hit.parts)


def is_ignored(target: Character, step: ActionStep) -> bool:
    """Whether it is damage that is all nonlethal, and the target immune to that."""
    pulled = isinstance(step, Damage) and step.nonlethal and not step.stays_lethal
    return pulled and protections.is_immune(target, Immunity.NONLETHAL)


def is_mended_by(target: Character, step: ActionStep) -> bool:
    """Whether it is the energy that heals a golem, against which it gets no save."""
    held = protections.of(target)
    if not (isinstance(step, Damage) and held.healed_by and Immunity.MAGIC in held.immune):
        return False
    said = dict(step.amount.parts) if isinstance(step.amount, Hit) else dice.lowest(step.amount)
    return said.keys() <= dict(held.healed_by).keys()


def dealt(
    settings: Settings,
    target: Character,
    hit: Hit,
    step: Damage,
    *,
    helpless: bool = False,
    passes_through: bool = False,
) -> DamageTaken:
    """`step` gives the circumstances. `passes_through` is how the coin fell, where `may_pass_through`."""
    held = protections.of(target)
    if _changes_no_plain_damage(held) and not (target.effects or settings.armor_dr) and _is_plain(hit, step):
        return DamageTaken(hit.parts[0][1])
    work = _Working(_apportioned(hit, step), held)
    if step.half_as and is_mended_by(target, step):
        work.set_aside([step.half_as])  # It passed their immunity to magic only as the energy that mends them.
    pulled = [kind for kind in work.parts if kind not in step.stays_lethal] if step.nonlethal else []
    shielded = {kind for each in target.effects if Flag.EVADES in each.flags for kind in each.defenses.halves}
    work.save(step, shielded, evades=not helpless)
    if Trait.INCORPOREAL in held.traits and "ghost touch" not in hit.qualities:
        work.incorporeal(passes_through=passes_through)
    if pulled and Immunity.NONLETHAL in held.immune:
        work.ignore_nonlethal(pulled)
    work.immunity(protections.healing_energy(target))
    if target.effects:
        if target.has_flag(Flag.BLINKING):
            work.blink()
        work.soak(target)
    work.resistance()
    if not (step.ignore_dr or "spell" in hit.qualities):
        wards = protections.wards(target, WEAPONS) + protections.wards(target, RANGED_WEAPONS) * step.ranged
        work.reduction(armor_reduction(settings, target), wards)
    if step.leaves_one and target.max_hp is not None and settings.system is not System.TRAUMA:
        work.spare(hit_points.hp(target) + target.health.temporary - 1)
    total, untouched = sum(work.parts.values()), work.untouched()
    nonlethal = work.set_aside(pulled) + work.regenerated()
    assumed = _assumed(held, hit, step)
    steps, worn = tuple(work.steps), tuple(work.worn)
    taken = DamageTaken(total - nonlethal, nonlethal, work.healed, work.losses, steps, untouched, assumed, worn=worn)
    return _split(taken) if total and SHARED not in hit.qualities and target.has_flag(Flag.SHARES_WOUNDS) else taken


def _is_plain(hit: Hit, step: Damage) -> bool:
    """One amount of ordinary damage, which only a defence could change."""
    if len(hit.parts) != 1 or step.save or step.halved or step.nonlethal or step.half_as or step.leaves_one:
        return False
    kind, amount = hit.parts[0]
    return amount > 0 and step.divided_by == 1 and kind not in kinds.LOSSES and kind not in kinds.LIFE_ENERGY


@lru_cache(maxsize=128)
def _changes_no_plain_damage(held: Defenses) -> bool:
    return Trait.INCORPOREAL not in held.traits and replace(held, traits=()) == Defenses()


def _split(whole: DamageTaken) -> DamageTaken:
    lethal, nonlethal = whole.lethal // 2, whole.nonlethal // 2
    steps = (*whole.steps, Step(Why.SHARED, whole.damage, lethal + nonlethal))
    shared = whole.lethal - lethal, whole.nonlethal - nonlethal
    return dataclasses.replace(whole, lethal=lethal, nonlethal=nonlethal, shared=shared, steps=steps, untouched=())


def _apportioned(hit: Hit, step: Damage) -> Hit:
    if step.divided_by > 1:
        hit = replace(hit, parts=tuple((kind, amount // step.divided_by) for kind, amount in hit.parts))
    if step.half_as:
        other = sum(amount // 2 for _, amount in hit.parts)
        hit = replace(hit, parts=(*((kind, amount - amount // 2) for kind, amount in hit.parts), (step.half_as, other)))
    return hit


class _Working:
    """What is left of one hit, by kind."""

    def __init__(self, hit: Hit, held: Defenses) -> None:
        self._hit, self._held = hit, held
        self.parts = _without_negatives(hit)
        self._touched: set[str] = set()
        self.losses = tuple((kind, max(amount, int(hit.rolled))) for kind, amount in hit.parts if kind in kinds.LOSSES)
        self.steps: list[Step] = []
        self.healed = 0
        self.worn: list[tuple[Effect, int]] = []
        self._forms = frozenset().union(*map(kinds.forms_of, self.parts))
        self._qualities = {*hit.qualities, *(["magic"] if "epic" in hit.qualities else [])}

    def save(self, step: Damage, shielded: Set[str], *, evades: bool) -> None:
        """A fire shield gives evasion against the energy in `shielded`."""
        reflex = step.save is not None and step.save.stat is Stat.REF
        traits = self._held.traits if evades and reflex else ()
        if reflex and shielded and shielded >= self.parts.keys():
            traits = (*traits, Trait.EVASION)
        before = sum(self.parts.values())
        if step.halved and (Trait.EVASION in traits or Trait.IMPROVED_EVASION in traits):
            self.parts, self.losses = {}, ()
            self.steps.append(Step(Why.EVASION, before, 0))
        elif step.halved or Trait.IMPROVED_EVASION in traits:
            self.parts = _at_least_one(_halved(self.parts), lands=before > 0)
            self.losses = tuple((kind, max(amount // 2, min(amount, 1))) for kind, amount in self.losses)
            self.steps.append(Step(Why.SAVED if step.halved else Why.EVASION, before, sum(self.parts.values())))

    def incorporeal(self, *, passes_through: bool) -> None:
        untouched = self.parts and not any(kind in _TOUCHES_GHOSTS for kind in self.parts)
        for kind in self._kinds():
            if not _is_magic(kind, self._hit):
                self._change(kind, Why.INCORPOREAL, 0)
            elif passes_through and kind not in _TOUCHES_GHOSTS:
                self._change(kind, Why.PASSED_THROUGH, 0)
        if untouched and not any(self.parts.values()):
            self.losses = ()

    def ignore_nonlethal(self, nonlethal_kinds: list[str]) -> None:
        if ignored := self.set_aside(nonlethal_kinds):
            self.steps.append(Step(Why.IMMUNE, ignored, 0, Immunity.NONLETHAL.value))

    def immunity(self, healing_energy: str | None) -> None:
        immune, healed_by = {*self._held.immune}, dict(self._held.healed_by)
        if healing_energy is None:
            immune.update(kinds.LIFE_ENERGY)
        elif healing_energy not in immune:
            healed_by.setdefault(healing_energy, 1)
        for kind in self._kinds():
            # A weapon of several forms strikes with whichever does best.
            forms = (kinds.forms_of(kind) or self._forms) if kinds.is_weapon(kind) else frozenset()
            names = forms or {kind}
            if kind in healed_by:
                healed = self.parts[kind] // healed_by[kind]
                self.steps.append(Step(Why.HEALS, self.parts[kind], healed, kind))
                self.healed, self.parts[kind] = self.healed + healed, 0
            elif names <= immune or immune & _immunities_to(kind, self._qualities):
                self._change(kind, Why.IMMUNE, 0)
            elif names <= immune.union(self._held.halves) or (
                kinds.is_weapon(kind) and Immunity.WEAPONS in self._held.halves
            ):
                self._change(kind, Why.HALVES, self.parts[kind] // 2)

    def blink(self) -> None:
        """Half from falls and areas, unless it is force, which reaches the ethereal too."""
        for kind in self._kinds():
            if kind != "force" and (kind == "falling" or "area" in self._qualities):
                self._change(kind, Why.HALVES, self.parts[kind] // 2)

    def soak(self, target: Character) -> None:
        for kind in self._kinds():
            for effect in protections.wards(target, kind)[:1]:
                assert effect.ward
                self.worn.append((effect, soaked := min(self.parts[kind], effect.ward.points)))
                self._change(kind, Why.SOAKED, self.parts[kind] - soaked)

    def spare(self, most: int) -> None:
        before = sum(self.parts.values())
        if before > max(0, most):
            self.steps.append(Step(Why.SPARED, before, max(0, most)))
            _take(self.parts, list(self.parts), before - max(0, most))

    def resistance(self) -> None:
        resist, vulnerable = dict(self._held.resist), self._held.vulnerable
        for kind in self._kinds():
            if resist.get(kind):
                self._change(kind, Why.RESISTS, max(0, self.parts[kind] - resist[kind]))
            # Two halves as much again make double, as multipliers add.
            halves = bool({kind, *kinds.forms_of(kind)}.intersection(vulnerable))
            extra = self.parts[kind] * (halves + ("area" in vulnerable and "area" in self._qualities)) // 2
            if extra:
                self._change(kind, Why.VULNERABLE, self.parts[kind] + extra)

    def reduction(self, from_armor: int, wards: Sequence[Effect]) -> None:
        weapon = [kind for kind in self._kinds() if kinds.is_weapon(kind)]
        reductions, words = self._held.reductions, self._qualities | self._forms
        standing = max((each.amount for each in reductions if not _meets(each.bypass, words)), default=0)
        if weapon and standing < max((each.amount for each in reductions), default=0):
            self.steps.append(Step(Why.BYPASSED))
        before = sum(self.parts[kind] for kind in weapon)
        for effect in wards:
            assert effect.ward and effect.ward.reduction
            stopped = min(before, effect.ward.reduction.amount, effect.ward.points)
            if stopped > standing and not _meets(effect.ward.reduction.bypass, words):
                self.worn.append((effect, standing := stopped))
        if reduced := min(before, standing + from_armor):
            self.steps.append(Step(Why.REDUCED, before, before - reduced))
            _take(self.parts, weapon, reduced)
            self._touched.update(weapon)

    def regenerated(self) -> int:
        """The damage that regeneration makes nonlethal. What cannot take nonlethal damage gets no such mercy."""
        regeneration = self._held.regeneration
        if regeneration is None or Immunity.NONLETHAL in self._held.immune:
            return 0
        nonlethal = sum(
            amount
            for kind, amount in self.parts.items()
            if not _meets(regeneration.lethal, self._qualities | (self._forms if kinds.is_weapon(kind) else {kind}))
        )
        if nonlethal:
            self.steps.append(Step(Why.REGENERATES, nonlethal, nonlethal))
        return nonlethal

    def untouched(self) -> tuple[tuple[str, int], ...]:
        """The parts that no defence changed, beside some that one did: without them a card's sum would not add up."""
        return tuple((kind, self.parts[kind]) for kind in self._kinds() if self._touched and kind not in self._touched)

    def set_aside(self, of_kinds: list[str]) -> int:
        return sum(self.parts.pop(kind, 0) for kind in of_kinds)

    def _kinds(self) -> list[str]:
        return [kind for kind, amount in self.parts.items() if amount]

    def _change(self, kind: str, why: Why, after: int) -> None:
        self.steps.append(Step(why, self.parts[kind], after, kind))
        self.parts[kind] = after
        self._touched.add(kind)


def _halved(parts: dict[str, int]) -> dict[str, int]:
    """The whole is halved, so of two odd parts the second keeps its odd point."""
    odd = [kind for kind, amount in parts.items() if amount % 2]
    return {kind: amount // 2 + (kind in odd[1::2]) for kind, amount in parts.items()}


def _without_negatives(hit: Hit) -> dict[str, int]:
    """A penalty that its own part cannot bear comes off the others, the weapon's first."""
    signed = dict(sorted((p for p in hit.parts if p[0] not in kinds.LOSSES), key=lambda p: not kinds.is_weapon(p[0])))
    parts = {kind: max(0, amount) for kind, amount in signed.items()}
    _take(parts, list(parts), sum(parts.values()) - sum(signed.values()))
    return _at_least_one(parts, lands=hit.rolled)


def _at_least_one(parts: dict[str, int], *, lands: bool) -> dict[str, int]:
    return parts | {next(iter(parts)): 1} if lands and parts and not any(parts.values()) else parts


def _take(parts: dict[str, int], from_kinds: list[str], amount: int) -> None:
    for kind in from_kinds:
        taken = min(amount, parts[kind])
        parts[kind], amount = parts[kind] - taken, amount - taken


def _meets(bypass: Bypass, words: Set[str]) -> bool:
    return any(all(word in words for word in needed) for needed in bypass)


def _is_magic(kind: str, hit: Hit) -> bool:
    if kinds.is_weapon(kind):
        return not {"magic", "epic", "spell"}.isdisjoint(hit.qualities)
    return kind != "falling"


def _immunities_to(kind: str, qualities: Set[str]) -> set[str]:
    anatomy: set[str] = {Immunity.SNEAK_ATTACK, Immunity.CRITICAL_HITS} if kind == kinds.SNEAK else set()
    if "spell" in qualities:
        return {Immunity.MAGIC, *anatomy}
    return {Immunity.WEAPONS, *anatomy} if kinds.is_weapon(kind) else set()


def words_that_matter(held: Defenses) -> set[str]:
    """The kinds and qualities that some defence names."""
    bypasses = [each.bypass for each in held.reductions] + ([held.regeneration.lethal] if held.regeneration else [])
    named = {word for bypass in bypasses for words in bypass for word in words}
    return named.union(held.immune, held.vulnerable, held.halves, dict(held.resist), dict(held.healed_by))


def _assumed(held: Defenses, hit: Hit, step: Damage) -> Assumed | None:
    matter, said = words_that_matter(held), {kind for kind, _ in hit.parts}.difference(kinds.LOSSES)
    if said == {""} and not hit.qualities:
        labels = (*kinds.FORMS, *kinds.ENERGY, *kinds.OTHER, *kinds.QUALITIES, Immunity.WEAPONS)
        reduces = bool(held.reductions) and not step.ignore_dr
        if reduces or Trait.INCORPOREAL in held.traits or words_that_matter(replace(held, reductions=())) & {*labels}:
            return Assumed.ORDINARY_WEAPON
    elif "" in said and not any(map(kinds.forms_of, said)) and matter.intersection(kinds.FORMS):
        return Assumed.NO_FORM
    elif "area" in held.vulnerable and "area" not in hit.qualities and not all(map(kinds.is_weapon, said)):
        return Assumed.NOT_AN_AREA
    elif Immunity.MAGIC in held.immune and "spell" not in hit.qualities and said & {*kinds.ENERGY, "force"} - matter:
        return Assumed.NOT_A_SPELL
    return None
