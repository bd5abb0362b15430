"""Swings at one target, from the attack roll to the saves that they call for."""

from collections.abc import Sequence

from bot.core import dice
from bot.core.dice import Hit
from bot.core.value import replace
from bot.model.blow import Blow
from bot.model.character import Character
from bot.model.events.attack import AcWanted, Result, SwingsLeft, Swung, Targeted, Thrown
from bot.model.events.base import who
from bot.model.events.injury import Saved
from bot.model.health import Check, CheckKind
from bot.model.settings import Settings, System, Timing
from bot.model.volley import Swing, Volley
from bot.model.weapon import Strike
from bot.rules import modifiers
from bot.rules.action import Play, is_flat_footed
from bot.rules.attack import swings
from bot.rules.attack.rolling import Rolls
from bot.rules.attack.swings import Guard
from bot.rules.injury import checks, damage, defenses, landing, poison, saves
from bot.rules.injury.defenses import Dealt
from bot.rules.injury.systems import InjurySystem
from bot.rules.modifiers import Total

_COUP_DE_GRACE_DC = 10


def is_felled(system: InjurySystem, before: Character, after: Character) -> bool:
    """Where a full attack stops."""
    return after.dead or after.health.faces_death or (system.is_conscious(before) and not system.is_conscious(after))


def checks_each_hit(settings: Settings) -> bool:
    return settings.system is System.TRAUMA and settings.timing is Timing.ATTACK


def deliver(
    play: Play, attacker: Character, target: Character, strike: Strike, volley: Volley, hit: Hit | None, *, joins: bool
) -> tuple[Character, Dealt | None]:
    """A hit's damage and then its poison. Damage that waits for a save has dealt nothing yet."""
    dealt = None
    if hit:
        blow = Blow(
            hits=(hit,),
            save=strike.save and replace(strike.save, secret=attacker.npc),
            nonlethal=swings.is_nonlethal(strike, volley),
            flat_footed=volley.flat_footed,
            source=attacker.name,
        )
        stays_lethal = swings.stays_lethal(strike, volley)
        if blow.save or defenses.is_ignored(target, blow, stays_lethal):
            target, dealt = damage.aimed(play, target, blow), None if blow.save else Dealt()
        else:
            target, dealt = landing.land_one(play, target, hit, blow, joins=joins, stays_lethal=stays_lethal)
    if strike.poison and swings.poisons(strike, dealt) and not target.dead:
        target = poison.expose(play, target, replace(strike.poison, secret=attacker.npc))
    return target, dealt


class Assault:
    def __init__(self, play: Play, target: Character, given_ac: int | None = None) -> None:
        self._play, self._target, self._given_ac = play, target, given_ac
        self._stopped = False
        self._last_save: Saved | None = None

    def make(self, attacker: Character, volley: Volley) -> None:
        """The target's AC is as it stands when this attacker begins."""
        play, began = self._play, self._target
        unready = is_flat_footed(play.table, began)
        guards = [swings.guard(play.system, attacker, began, s.strike, volley, unready=unready) for s in volley.swings]
        for save in {swing.strike.save.stat for swing in volley.swings if swing.strike.save}:
            modifiers.require(began, save)
        rolls, left, told = Rolls(play, volley.faces), list(volley.swings), None
        unknown = (guard for swing, guard in zip(left, guards, strict=True) if swing.strike.bonuses and not guard.ac)
        if not (self._stopped or volley.coup_de_grace) and self._given_ac is None and (lacking := next(unknown, None)):
            self._await_ac(attacker, volley, rolls, lacking)
            return
        for guard in guards:
            if self._stopped:
                break
            swing = left.pop(0)
            if (targeted := self._targeted(guard, swing, volley)) != told:
                play.emit(told := targeted)
            self._swing(
                attacker, volley, swing, guard, rolls, left, joins=self._target.health.damage > began.health.damage
            )
            if checks_each_hit(play.settings):
                self._make_saves()
            self._stopped = is_felled(play.system, began, self._target)
        self._make_saves()
        self._stopped = self._stopped or is_felled(play.system, began, self._target)
        kept = replace(volley, swings=tuple(left), faces=tuple(rolls.faces), stamp=play.stamp) if left else None
        play.put(replace(play.get(attacker.id), volley=kept))
        if left:
            play.emit(SwingsLeft(who(attacker), len(left), len(rolls.faces)))

    def end(self) -> None:
        if self._target != self._play.get(self._target.id):
            saves.run(self._play, self._target, last=self._last_save)

    def _make_saves(self) -> None:
        self._target, self._last_save = saves.made_so_far(self._play, self._target, last=self._last_save)

    def _await_ac(self, attacker: Character, volley: Volley, rolls: Rolls, guard: Guard) -> None:
        play, rolled = self._play, []
        play.emit(Targeted(who=who(self._target), touch=guard.touch, denied=guard.denied))
        for swing in volley.swings:
            if swing.strike.bonuses and swing.die is None:
                total = swings.bonus(play.system, attacker, swing.strike, volley)
                die = rolls.die(total)
                swing = Swing(swing.strike, die, rolls.die(total) if swings.threatens(die, swing.strike) else None)
            rolled.append(swing)
            if swing.die:
                told = Swung(who=who(attacker), strike=swing.strike.name, result=Result.UNKNOWN)
                play.emit(replace(told, die=swing.die, confirmation=swing.confirmation))
        waiting = replace(volley, swings=tuple(rolled), faces=(), stamp=play.stamp, awaiting=self._target.id)
        play.put(replace(play.get(attacker.id), volley=waiting))
        play.emit(AcWanted(who(self._target), guard.touch))

    def _targeted(self, guard: Guard, swing: Swing, volley: Volley) -> Targeted:
        target = who(self._target)
        if volley.coup_de_grace or not swing.strike.bonuses:
            return Targeted(who=target)
        if guard.ac is None:
            return Targeted(who=target, touch=guard.touch, denied=guard.denied, given=True)
        lacks_figure = self._target.ac is not None and self._target.ac.flat_footed is None
        return Targeted(
            who=target,
            ac=guard.ac.value,
            shares=guard.ac.shares,
            touch=guard.touch,
            denied=guard.denied,
            normal_stands_in=lacks_figure and guard.denied is not None,
        )

    def _swing(
        self,
        attacker: Character,
        volley: Volley,
        swing: Swing,
        guard: Guard,
        rolls: Rolls,
        later: Sequence[Swing],
        *,
        joins: bool,
    ) -> None:
        play, strike = self._play, swing.strike
        swung = Swung(
            who=who(attacker), strike=strike.name, result=Result.CRITICAL if volley.coup_de_grace else Result.HIT
        )
        if strike.bonuses and not volley.coup_de_grace:
            swung = self._roll(swung, swing, swings.bonus(play.system, attacker, strike, volley), guard, rolls)
            assert swung.die
            if swing.die is None and swung.confirmation is None and swings.threatens(swung.die, strike):
                swung = replace(swung, unneeded_face=rolls.drop_unneeded(later))
        if swung.result in (Result.MISS, Result.CONCEALED):
            play.emit(swung)
            return
        expression, shares, concealed = swings.damage(
            attacker, strike, volley, guard, critical=swung.result is Result.CRITICAL
        )
        hit = None
        if expression:
            roll = dice.roll(expression, play)
            hit = Hit(tuple(roll.parts.items()), rolled=True, qualities=dice.qualities_in(expression))
            swung = replace(swung, damage=Thrown(dice.written(expression), roll.pools, roll.total, shares))
        play.emit(replace(swung, sneak_concealed=concealed, riders=strike.riders))
        self._target, dealt = deliver(play, attacker, self._target, strike, volley, hit, joins=joins)
        if volley.coup_de_grace and dealt and dealt.lethal and not self._target.dead:
            self._target = _with_coup_save(self._target, dealt.lethal, attacker.name)

    def _roll(self, swung: Swung, swing: Swing, total: Total, guard: Guard, rolls: Rolls) -> Swung:
        ac = guard.ac.value if guard.ac else self._given_ac
        assert ac is not None
        die = swing.die or rolls.die(total)
        swung = replace(swung, die=die)
        if not swings.hits(die, ac):
            return replace(swung, result=Result.MISS)
        if guard.miss_chance:
            swung = replace(swung, percentile=self._play.roll(100), miss_chance=guard.miss_chance)
            if swung.percentile <= guard.miss_chance:
                return replace(swung, result=Result.CONCEALED)
        if not swings.threatens(die, swing.strike):
            return swung
        if not guard.takes_criticals:
            return replace(swung, immune_to_criticals=True)
        confirmation = swing.confirmation or rolls.die(total)
        return replace(
            swung, confirmation=confirmation, result=Result.CRITICAL if swings.hits(confirmation, ac) else Result.HIT
        )


def _with_coup_save(target: Character, dealt: int, source: str) -> Character:
    """Where the hit calls for a death save too, the two are one, unrelieved, and any failure kills."""
    dc, due = _COUP_DE_GRACE_DC + dealt, target.health.due
    first = next((index for index, check in enumerate(due) if check.kind is CheckKind.DEATH), None)
    if first is None:
        return checks.queued(target, Check(CheckKind.COUP_DE_GRACE, dc, dealt, against=source))
    merged = replace(due[first], dc=dc, damage=dealt, any_failure_kills=True)
    return target.with_health(due=(*due[:first], merged, *due[first + 1 :]))
