"""The caster's side of Shield other."""

from bot.model.effect_template import Flag
from bot.model.use import Use
from bot.rules.actions import perform, runner
from bot.rules.actions.run import Run
from bot.rules.effects import removing
from bot.rules.play import Play


def take_what_was_passed_on(play: Play) -> None:
    """It comes last, since the guardian may be in the midst of the very action that dealt it."""
    asked: dict[int, Use] = {}
    while play.passed_on:
        use = play.passed_on.pop(0)
        guardian = play.table.character(use.targets[0])
        if guardian is None or guardian.dead:
            continue
        # Or a warded player could kill their guardian by wounding themselves.
        if perform.needs_leave(play, use, guardian):
            earlier = asked[guardian.id].action.steps if guardian.id in asked else ()
            asked[guardian.id] = use.with_steps(earlier + use.action.steps)
            continue
        run = Run(play, use, guardian)
        for step in use.action.steps:
            runner.run_steps(run, (step,))
        runner.keep(run, reported=True)
    for each, use in asked.items():
        perform.ask_leave(play, [use], play.get(each))


def end_broken_links(play: Play) -> None:
    for character in (each for each in play.table.characters if each.has_flag(Flag.SHARES_WOUNDS)):
        living = {each.id for each in play.table.characters if not each.dead}
        if broken := [e for e in character.effects if Flag.SHARES_WOUNDS in e.flags and e.caster not in living]:
            play.put(removing.without(play, character, broken))
