"""Events as text. This is the one place that decides what may be said of an NPC."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.core.money import written
from bot.model import events as ev
from bot.model.character import Effect
from bot.model.health import CheckKind, Condition, Ladder, Rest
from bot.rules.injury import systems
from bot.rules.injury.healing import FIRST_AID_DC
from bot.views import job_lines, status
from bot.views.dice import check_sum, rolled
from bot.views.text import GAP, bold, plain, plural

_RESTS = {Rest.MINUTES: "rests a few minutes", Rest.NIGHT: "rests for the night", Rest.DAY: "spends a day in bed"}
_PUBLIC_OPTIONS = ("name", "away", "owner")


class Story:
    def __init__(self, *, hide_npcs: bool, brief: bool = False) -> None:
        """A brief story, for the log, leaves out advice and long runs of craft checks."""
        self._hide_npcs = hide_npcs
        self._brief = brief

    def hides(self, who: ev.Who) -> bool:
        return self._hide_npcs and who.npc

    def lines(self, events: Sequence[ev.Event]) -> list[str]:
        lines: list[str] = []
        dice_room = max(40, 400 // max(1, sum(isinstance(event, ev.DiceRolled) for event in events)))
        several = len({event.who.id for event in events if isinstance(event, ev.Personal)}) > 1
        summary = any(isinstance(event, ev.DaysPassed) for event in events)
        subject = None
        events = sorted(events, key=lambda event: isinstance(event, ev.Warned))
        for saver, run in groupby(events, lambda event: event.who if isinstance(event, ev.Saved) else None):
            if saver:
                lines += [GAP] * (not several) + [f"{bold(saver.name)}:"] * (several and saver != subject)
                saves = [event for event in run if isinstance(event, ev.Saved)]
                lines += self._trauma_heading(saves, events) + self._saves(saves)
                subject = saver
                continue
            for event in run:
                if isinstance(event, ev.DiceRolled):
                    lines.append(rolled(event.expression.replace("`", ""), event.pools, event.total, dice_room))
                elif isinstance(event, ev.Personal):
                    lines += self._personal(event, terse=self._brief or summary, several=several)
                    subject = event.who
                else:
                    lines += self._general(event)
        return self._spaced(lines)

    def cause_of_death(self, death: ev.Died) -> list[str]:
        if death.by_fiat:
            return ["By the GM's word."]
        source = f" from {plain(death.source)}" if death.source else ""
        cause = [f"Felled by {death.damage} damage{source}."] if death.damage else []
        return [*cause, f"Last roll: {self._save(death.save, with_result=False)}"] if death.save else cause

    def effect(self, who: ev.Who, effect: Effect, rounds: int | None) -> str:
        details = [f"Fort {effect.fort:+}"] * bool(effect.fort and not self.hides(who))
        details += [plural(rounds, "round")] if rounds else []
        return plain(effect.name) + (f" ({', '.join(details)})" if details else "")

    def _spaced(self, lines: list[str]) -> list[str]:
        """A gap stands only between two lines, and the log has no room for any."""
        paragraphs = [list(run) for is_gap, run in groupby(lines, lambda line: line == GAP) if not is_gap]
        return [line for index, run in enumerate(paragraphs) for line in [GAP] * (index > 0 and not self._brief) + run]

    def _general(self, event: ev.Event) -> Iterator[str]:
        match event:
            case ev.Postponed():
                yield "⚠️ **Not done yet.** Owed checks come first: answer them, then repeat the command."
            case ev.SettingsChanged():
                yield "⚙️ " + ", ".join(f"{plain(name)} is now {bold(value)}" for name, value in event.changes)
            case ev.Warned() if not self._brief:
                yield from (GAP, f"⚠️ {systems.SYSTEMS[event.system].caution}")
            case ev.Illegible():
                yield "❓ This entry is damaged and cannot be read."
            case ev.FightStarted():
                yield "⚔️ A fight begins."
            case ev.FightEnded():
                yield f"🏁 The fight ends after {plural(event.rounds, 'round')}."
            case ev.DaysPassed():
                yield f"📅 After {plural(event.days, 'day')}, it is day {event.day}."
            case ev.Restored():
                yield f"📦 The table is restored from a file, with {plural(event.characters, 'character')}."
                if event.unowned and not self._brief:
                    yield f"{event.unowned} without a player: hand them out with /character edit and its owner option."

    def _personal(self, event: ev.Personal, *, terse: bool, several: bool) -> Iterator[str]:
        name, hidden = bold(event.who.name), self.hides(event.who)
        yield from self._injury(event, name, hidden=hidden, terse=terse, several=several)
        yield from self._fight(event, name, hidden=hidden)
        yield from self._roster(event, name, hidden=hidden)
        match event:
            case ev.JobStarted() | ev.JobChanged() | ev.Worked():
                yield from job_lines.told(event, hidden=hidden, terse=terse)
            case ev.TimeLeft():
                left = [f"{plural(event.unused_days, 'day')} not needed"] * bool(event.unused_days)
                left += [f"{plural(event.saved_days, 'day')} saved for /craft work"] * bool(event.saved_days)
                left += [f"{written(event.gold)} in the purse"] if event.gold is not None and not hidden else []
                yield from [f"{name}: {', '.join(left)}."] * bool(left)

    def _injury(self, event: ev.Personal, name: str, *, hidden: bool, terse: bool, several: bool) -> Iterator[str]:
        match event:
            case ev.Struck():
                yield f"💥 {name} takes {_blow(event, hidden=hidden)}"
            case ev.HitsUnused():
                hits = plain("; ".join(event.amounts))
                yield f"✋ {plural(len(event.amounts), 'hit')} unused: {hits}. The attacker may choose another target."
            case ev.PassedOver():
                yield f"{name} is dead." if event.reason == "dead" else f"{name} ignores nonlethal damage."
            case ev.Standing():
                yield from [GAP] * (not several)
                yield status.glance(event.who.name, event.status, hidden=hidden)
                if isinstance(event.status.gauge, Ladder) and not (terse or several):
                    yield status.ladder(event.status)
                pressing = event.status.due or event.status.owed or event.status.dying_save
                if not terse and (pressing or not several):
                    yield from status.ahead(event.status, hidden=hidden)
                yield GAP
            case ev.Died() if self._brief:
                yield f"💀 {name} {'is destroyed' if event.destroyed else 'dies'}."
            case ev.Healed() if event.temporary:
                kept = " (they do not stack: the higher stays)" if event.healed < event.offered and not hidden else ""
                yield f"🛡️ {name} is given **{event.offered}** temporary hp{kept}"
            case ev.Healed():
                needed = f" ({event.healed} needed)" if event.healed < event.offered and not hidden else ""
                yield f"💚 {name} is healed for **{event.offered}**{needed}"
            case ev.StaminaRegained() if not hidden:
                yield f"💪 {name} has their Stamina back."
            case ev.FirstAid():
                healer = f" from {bold(event.healer.name)}" if event.healer else ""
                roll = "" if event.healer and self.hides(event.healer) else f"{check_sum(event.die)}, "
                yield f"🩹 First aid for {name}{healer}, Heal **DC {FIRST_AID_DC}**"
                yield roll + ("succeeds" if event.success else "fails")
            case ev.Strained():
                yield f"😖 {name} strains, and loses **1** hp."
            case ev.Rested():
                heals = f" and heals **{event.healed}**" if event.healed and not hidden else ""
                yield f"🛏️ {name} {_RESTS[event.length]}{heals}."
            case ev.Overridden():
                yield f"✨ The GM revives {name}." if event.revived else f"🪄 The GM sets how {name} stands."

    def _fight(self, event: ev.Personal, name: str, *, hidden: bool) -> Iterator[str]:
        match event:
            case ev.Joined() if event.die and not hidden:
                yield f"{name} initiative: {check_sum(event.die)}"
            case ev.Joined():
                yield f"{name} {'moves to initiative' if event.moved else 'initiative:'} **{event.count}**"
            case ev.Left():
                yield f"{name} leaves the fight."
            case ev.TurnBegan():
                yield from (GAP, f"▶️ Round {event.round}: {name} is up.")
            case ev.Fought():
                took = f" · took {event.damage_taken}" if event.damage_taken else ""
                heading, _, gauge = status.glance(event.who.name, event.status, hidden=hidden).partition("\n")
                yield f"{heading}{took}\n{gauge}".strip()
            case ev.EffectAdded():
                yield f"✨ {name} gains {self.effect(event.who, event.effect, event.effect.rounds)}."
            case ev.EffectEnded():
                yield f"⌛ {plain(event.name)} ends on {name}."

    def _roster(self, event: ev.Personal, name: str, *, hidden: bool) -> Iterator[str]:
        match event:
            case ev.Created():
                yield f"{name} comes to the table."
            case ev.Edited():
                shown = [f"{plain(k)}: {bold(v)}" for k, v in event.changes if not hidden or k in _PUBLIC_OPTIONS]
                yield f"✏️ {name} is edited. {', '.join(shown)}".strip()
            case ev.Chosen():
                yield f"{name} is now their player's active character."
            case ev.Deleted():
                yield f"🗑️ {name} leaves the table."

    def _trauma_heading(self, saves: list[ev.Saved], events: Sequence[ev.Event]) -> list[str]:
        """Trauma checks take a line each, so what they are is said once, with why no Stamina was offered."""
        first = saves[0]
        if first.check.kind is not CheckKind.TRAUMA:
            return []
        gauges = (e.status.gauge for e in events if isinstance(e, ev.Standing) and e.who == first.who)
        barred = first.check.flat_footed and any(isinstance(gauge, Ladder) and gauge.stamina for gauge in gauges)
        note = " (flat-footed, so no Stamina)" * (barred and not self.hides(first.who))
        return [f"{plural(len(saves), 'Trauma check')}{note}"]

    def _saves(self, saves: list[ev.Saved]) -> list[str]:
        """A long run keeps every failure, and as many of the others as make ten."""
        failures = [index for index, save in enumerate(saves) if save.margin < 0]
        held = [index for index, save in enumerate(saves) if save.margin >= 0]
        shown = sorted((failures + held)[: status.CHECKS_SHOWN])
        rest = [f"…and {plural(len(saves) - len(shown), 'more check')} held"] * (len(shown) < len(saves))
        return [self._save(saves[index]) for index in shown] + rest

    def _save(self, save: ev.Saved, *, with_result: bool = True) -> str:
        hidden, kind, die = self.hides(save.who), save.check.kind, save.die
        verdict = "succeeds" if save.margin >= 0 else "fails"
        if hidden:
            roll = verdict
        elif die is None:
            roll = "💪 Stamina spent"
        elif kind is CheckKind.BLEEDING:
            roll = f"🎲 {die.face}, {verdict if save.margin >= 0 else 'loses 1 hp'}"
        elif die.face in (1, 20) and save.margin != die.total - save.check.dc:
            roll = f"{check_sum(die)}, {verdict} on a natural {die.face}"
        else:
            by = f" by {abs(save.margin)}" if save.margin and kind is not CheckKind.TRAUMA else ""
            roll = f"{check_sum(die)}, {verdict}{by}"
        check = status.named_check(save.check, hidden=hidden)
        if not with_result:
            return f"{check}\n{roll}"
        if kind is CheckKind.TRAUMA:
            check = check.replace("Trauma check ", "")
            return (
                f"✅ {check} · {roll.removesuffix(', succeeds')}"
                if save.margin >= 0
                else (f"❌ {check} · {roll} → **{save.condition}**")
            )
        was_dying = kind is not CheckKind.DEATH or save.margin >= 0
        still = "still " if was_dying and save.condition is Condition.DYING else ""
        return f"{check}\n{roll} → **{still}{save.condition}**"


def _blow(hit: ev.Struck, *, hidden: bool) -> str:
    amount = f"**{hit.dealt}**{' nonlethal' if hit.nonlethal else ''} damage" if hit.dealt else "**no** damage"
    notes = ["halved"] * hit.halved + ["same incident"] * hit.joined
    if not hidden:
        notes += [f"{hit.dealt + hit.reduced} − {hit.reduced} DR"] * bool(hit.reduced)
        notes += [f"{hit.absorbed} off temporary hp"] * bool(hit.absorbed)
    return amount + (f" from {plain(hit.source)}" if hit.source else "") + (f" ({', '.join(notes)})" if notes else "")
