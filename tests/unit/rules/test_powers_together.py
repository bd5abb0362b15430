"""Where spells, powers, leave and secrecy meet."""

import pytest

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, ApplyEffect, Check, Damage, Note, Reach, SavingThrow, Special
from bot.model.effect import Effect
from bot.model.events import of_kind
from bot.model.events.injury import LeaveAsked, Saved
from bot.model.events.powers import Checked, Noted
from bot.model.health import InjuryState
from bot.model.skills import Ranks, Skill
from bot.model.stats import Stat
from bot.model.use import Use, User
from bot.rules import validate
from bot.rules.actions import checks, runner
from bot.rules.actions.perform import perform
from bot.rules.actions.run import Run
from bot.rules.character import roster
from bot.rules.combat import turns
from bot.rules.lines import reading
from bot.rules.lines.context import Context
from bot.srd import monsters
from bot.views import story
from bot.views.visibility import Scene
from tests.support.casting import cast, full_sheet
from tests.support.powers import effects, made, use
from tests.support.tables import A_GM, hero, playing

ANAS_PLAYER = User(7)


def two_players(**sheet):
    return playing(full_sheet(owner=7), full_sheet(2, "Bo", owner=8, **sheet), seed=1)


def told(play):
    return "\n".join(story.lines(Scene(play.table).events(play.events))).replace("\u00a0", " ")


@pytest.mark.parametrize("ending", ["Dispel magic", "Break enchantment"])
@pytest.mark.parametrize(
    ("boon", "choice"), [("Enlarge person", None), ("Iron body", None), ("Polymorph", "Kobold"), ("Tree shape", None)]
)
def test_a_boon_with_a_drawback_is_not_ended_without_leave(boon, choice, ending):
    play = two_players()
    cast(play, boon, 2, by=2, choice=choice, level=1 + 9 * bool(choice), dc=99)
    had = effects(play, 2)
    cast(play, ending, 2, user=ANAS_PLAYER, level=20, choice="Targeted" if ending == "Dispel magic" else None)
    assert effects(play, 2) == had != [] and of_kind(LeaveAsked, play.events)


def test_a_friend_is_freed_without_leave():
    play = two_players()
    cast(play, "Hold person", 2, dc=99)
    assert effects(play, 2) == ["Hold person"]
    cast(play, "Remove paralysis", 2, user=ANAS_PLAYER)
    assert effects(play, 2) == []


def test_what_harms_only_as_it_ends_needs_leave():
    play = two_players()
    gift = reading.action("[+1 AC; when it ends: 5d6 fire] 1 round", Context("Gift"))
    perform(play, Use(gift, (2,), ANAS_PLAYER, 1))
    assert effects(play, 2) == [] and of_kind(LeaveAsked, play.events)


@pytest.mark.parametrize(("held", "asks"), [(limits.EFFECTS - 6, False), (limits.EFFECTS - 5, True)])
def test_the_last_places_for_effects_are_their_players_to_give(held, asks):
    play = two_players(effects=tuple(Effect(name=f"Label {n}") for n in range(held)))
    cast(play, "Mage armor", 2, user=ANAS_PLAYER)
    assert bool(of_kind(LeaveAsked, play.events)) == asks == ("Mage armor" not in effects(play, 2))


def test_a_request_goes_with_whoever_made_it():
    play = two_players()
    cast(play, "Fireball", 2, user=ANAS_PLAYER)
    assert play.get(2).pending
    roster.delete(play, [play.get(1)])
    turns.settle(play)
    assert not play.get(2).pending


def test_an_npcs_tentacles_roll_under_their_own_name_and_keep_their_figures():
    play = playing(full_sheet(npc=True), full_sheet(2, "Bo", owner=8), seed=1)
    cast(play, "Black tentacles", 2, level=63)
    play.events.clear()
    use(play, "Escape", by=2, d20=[13])
    theirs, ours = of_kind(Checked, play.events)
    assert (theirs.by, theirs.die.bonus, ours.by, ours.die.face) == ("Black tentacles", 63 + 8, "", 13)
    assert "**Black tentacles**: Grapple · wins" in told(play) and "71" not in told(play)


@pytest.mark.parametrize(("face", "notes"), [(14, ["is bound"]), (15, [])])
def test_the_dead_make_their_save(face, notes):
    dead = full_sheet(2, "Bo").with_health(condition=InjuryState.DEAD, damage=300)
    play = playing(full_sheet(), dead, faces=[face])
    save = SavingThrow(Stat.WILL, 15, fail=(Note("is bound"),))
    perform(play, Use(Action("Bind", (save,), kind=ActionKind.SPELL, reach=Reach.DEAD), (2,), A_GM, 1))
    assert len(of_kind(Saved, play.events)) == 1 and [each.text for each in of_kind(Noted, play.events)] == notes
    assert "Will" in told(play)


@pytest.mark.parametrize(
    "step", [SavingThrow(Stat.WILL, 15), Check(Stat.STR_CHECK, 15), Check(Stat.GRAPPLE, against=(Stat.GRAPPLE,))]
)
def test_what_comes_later_to_a_sheet_without_the_figure_is_left_to_the_table(step):
    play = playing(hero())
    run = Run(play, Use(Action("Later", (step,)), (1,)), play.get(1))
    runner.run_steps(run, (step,))
    assert not run.target.waiting and "left to the table" in told(play)


def test_the_summoned_are_refused_a_summons_before_any_roll():
    play = playing(full_sheet(), replace(monsters.find("Dretch"), id=2, summoned=True, acts_with=1))
    with pytest.raises(Refusal, match="cannot summon"):
        use(play, "Summon demon", by=2)


def test_an_open_check_does_not_say_which_ranks_an_npc_lacks():
    play = playing(replace(made(), npc=True), made(id=2, name="Bo"))
    checks.call_for(play, A_GM, play.table.characters, Check(Stat.TUMBLE, 10), checks.Manner())
    assert ["no ranks" in line for line in told(play).splitlines()] == [False, True]


def _with_a_trigger(step):
    [lasting] = reading.action("[use Zap: (1d6 fire)] 1 round", Context("Zap")).steps
    assert isinstance(lasting, ApplyEffect)
    return Effect(name="Zap", triggers=(replace(lasting.triggers[0], action=Action("Zap", (step,))),))


@pytest.mark.parametrize(
    "effect",
    [
        Effect(name="Polymorph", shape="No such beast"),
        _with_a_trigger(SavingThrow(Stat.ROLL, 15)),
        _with_a_trigger(Damage(())),
        _with_a_trigger(Special("turn")),
    ],
)
def test_an_edited_effect_that_could_not_work_is_refused(effect):
    validate.verify(playing(hero(effects=(_with_a_trigger(Note("fine")),))).table)
    with pytest.raises(Refusal, match="cannot work"):
        validate.verify(playing(hero(effects=(effect,))).table)


def test_edited_ranks_in_what_is_no_skill_are_refused():
    with pytest.raises(Refusal, match="not a skill"):
        validate.verify(playing(replace(hero(), ranks=(Ranks(Skill(Stat.ROLL), 2),))).table)
