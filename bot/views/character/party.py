"""The whole party at a glance."""

from collections.abc import Sequence

from bot.views.actions import pending
from bot.views.combat.effects import in_a_line
from bot.views.components import ROW, Page
from bot.views.crafting import job_lines
from bot.views.injury import status
from bot.views.reply import NEUTRAL, Reply, notice, page_of
from bot.views.text import GAP, bold, length, plain, since
from bot.views.visibility import Scene, Seen

_PAGE_ROOM = 5_400
_ROOM_WITH_EFFECTS = 650  # Condition, hit points, effects and a job.


class PartyPage(Page, frozen=True, tag="party"):
    pass


def party(scene: Scene, page: int = 0) -> Reply:
    ordered = sorted(scene.characters, key=lambda each: (each.npc, each.dead or each.away))
    if not ordered:
        return notice("Nobody is here yet", "`/character create` makes the first character. `/help` shows the way.")
    book = _pages_of(ordered)
    page = max(0, min(page, len(book) - 1))
    lines = [_at_a_glance(character) for character in book[page]]
    if scene.turn is not None and (acting := scene.acting):
        lines.insert(0, f"▶️ {bold(acting.name)}'s turn began {since(scene.turn)}.\n{GAP}")
    reply = page_of(f"The party · day {scene.day}", lines, NEUTRAL, PartyPage(0, page), len(book))
    reply.buttons = status.saves_before(pending.of_everyone(ordered)[:ROW] + reply.buttons, ordered)
    return reply


def _pages_of(characters: Sequence[Seen]) -> list[list[Seen]]:
    """Effects are slow to word, so those who have any are given the most room that they could take."""
    book: list[list[Seen]] = [[]]
    room = _PAGE_ROOM
    for each in characters:
        most = 2 * len(each.name) + _ROOM_WITH_EFFECTS if each.has_effects else length(_at_a_glance(each))
        if most > room:
            book.append([])
            room = _PAGE_ROOM
        book[-1].append(each)
        room -= most
    return book


def _at_a_glance(character: Seen) -> str:
    heading, *gauge = status.glance(character.name, character.status).splitlines()
    lines = [heading + " · NPC" * character.npc + " · away" * character.away, *gauge]
    lines += [f"⏳ Waiting since {since(character.stamp)}"] * character.waiting
    lines += [in_a_line(character.each_effect())] * (character.has_effects and not character.dead)
    if character.jobs and not character.dead:
        job = job_lines.in_hand(character.jobs)
        state = "stalled" if job.stall else job_lines.days_done(job)
        lines.append(f"⚒️ {plain(job.plan.label)}, {state}")
    return "\n".join(lines)
