"""The buttons of an action that has paused: where the rest of it goes, which rolls hit, and whether it is allowed."""

from collections.abc import Collection, Sequence

from discord import ButtonStyle

from bot.model.use import Waits
from bot.rules.actions.resuming import NO_ROLL_HITS
from bot.views.components import MOST_OPTIONS, Button, Id, Menu, Option
from bot.views.text import clipped
from bot.views.visibility import Scene, Seen

_MOST_FOES = 4
_MOST_THRESHOLDS = 8


class Aim(Id, frozen=True, tag="aim"):
    stamp: int
    target: int = 0  # With none, a menu or a form has it.
    holder: int = 0  # With none, every attacker of that command.


class AskForATarget(Id, frozen=True, tag="elsewhere"):
    stamp: int
    holder: int = 0


class GiveAc(Id, frozen=True, tag="call"):
    stamp: int
    ac: int = 0  # A form's box replaces it.


class AskForTheAc(Id, frozen=True, tag="ac"):
    stamp: int


class Allow(Id, frozen=True, tag="allow"):
    stamp: int
    target: int
    allowed: bool = True


def buttons(scene: Scene, subjects: Sequence[Seen], stamp: int) -> list[Button]:
    """The buttons for whatever the command with this stamp left paused."""
    pauses = [(each, pause) for each in subjects for pause in each.pauses if pause.stamp == stamp]
    found = []
    if attackers := [each for each, pause in pauses if pause.waits is Waits.TARGET and pause.is_an_attack]:
        foes = _foes(scene, attackers[0], {each.id for each in subjects})[:_MOST_FOES]
        found += [Button(f"Attack {clipped(foe.name, 30)}", Aim(stamp, foe.id), ButtonStyle.danger) for foe in foes]
        found.append(Button("Choose another target", AskForATarget(stamp)))
    fallen = [each for each, pause in pauses if pause.waits is Waits.TARGET and not pause.is_an_attack]
    for each in fallen:
        name = clipped(each.name, 30)
        land = Button(f"Land unused hits on {name}", Aim(stamp, each.id, each.id), ButtonStyle.danger)
        found += [land] * (not each.dead)
        found.append(Button("Choose another target" + f" ({name})" * (len(fallen) > 1), AskForATarget(stamp, each.id)))
    if awaiting := [pause.totals for _, pause in pauses if pause.waits is Waits.AC]:
        found += _call(sorted(frozenset[int]().union(*awaiting)) if all(awaiting) else [], stamp)
    asked = list(dict.fromkeys(each for each, pause in pauses if pause.waits is Waits.LEAVE))
    for each in asked:
        whose = f": {clipped(each.name, 30)}" * (len(asked) > 1)
        found.append(Button(f"Allow{whose}", Allow(stamp, each.id), ButtonStyle.danger))
        found.append(Button(f"Refuse{whose}", Allow(stamp, each.id, allowed=False)))
    return found


def of_everyone(characters: Sequence[Seen]) -> list[Button]:
    """Buttons for all paused attacks, for /party. Requests for leave get none: only their cards say what is asked."""
    found = {}
    for each in characters:
        name = clipped(each.name, 30)
        for pause in each.pauses:
            if pause.waits is Waits.AC:
                found[pause.stamp, 0] = Button(f"Give the AC for {name}'s attack", AskForTheAc(pause.stamp))
            elif pause.waits is Waits.TARGET:
                label = (
                    f"Aim the rest of {name}'s attack" if pause.is_an_attack else f"Aim the hits left over from {name}"
                )
                found[pause.stamp, each.id] = Button(label, AskForATarget(pause.stamp, each.id))
    return list(found.values())


def more_foes(scene: Scene, subjects: Sequence[Seen], stamp: int) -> list[Menu]:
    """A menu of the foes who did not get a button."""
    for each in subjects:
        if any(pause.stamp == stamp and pause.waits is Waits.TARGET and pause.is_an_attack for pause in each.pauses):
            foes = _foes(scene, each, {one.id for one in subjects})[_MOST_FOES:][:MOST_OPTIONS]
            return [Menu("Attack someone else", Aim(stamp), [Option(f.name, str(f.id)) for f in foes])] * bool(foes)
    return []


def _foes(scene: Scene, attacker: Seen, passed: Collection[int]) -> list[Seen]:
    present = [place.character for place in scene.order.places] if scene.order else scene.characters
    return [
        each
        for each in present
        if each.with_the_party != attacker.with_the_party
        and each.id not in passed
        and not each.away
        and each.status.condition.conscious
    ]


def _call(totals: Sequence[int], stamp: int) -> list[Button]:
    """A higher total hits whenever a lower one does, so the lowest that hits says it all."""
    calls = []
    if 0 < len(totals) <= _MOST_THRESHOLDS:
        calls = [(f"{total} hits" if total == totals[-1] else f"{total} and up hit", total) for total in totals]
        calls.append((f"{totals[-1]} misses", NO_ROLL_HITS))
    found = [Button(label, GiveAc(stamp, ac), ButtonStyle.primary) for label, ac in calls]
    return [*found, Button("Give the AC", AskForTheAc(stamp), ButtonStyle.secondary if calls else ButtonStyle.primary)]
