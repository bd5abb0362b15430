"""Which format a file is in, which of its characters is wanted, and whether that one is fit to play."""

import re
from collections.abc import Iterable
from functools import partial
from itertools import islice
from operator import attrgetter
from typing import Any

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers import refuse_if_oversized
from bot.importers.sheets import documents, foundry, herolab, mythweavers, pcgen, text
from bot.importers.sheets.cells import cell
from bot.importers.sheets.checking import checked
from bot.importers.sheets.transcript import Candidate
from bot.importers.statblock.markup import TAGS
from bot.importers.statblock.text import LONGEST
from bot.rules.character.record import Record

_FORMATS = "I read Myth-Weavers JSON, PCGen XML, Hero Lab XML or .por, Foundry actor JSON, and text."
_UNREAD = {
    rb"%pdf": "That is a PDF. Copy its stat block into /character paste.",
    rb"pcgversion": "That is PCGen's own save, which holds choices but no totals. Export the character as XML.",
    rb"<!doctype html|<html": "That is a web page. Copy its stat block into /character paste.",
    rb"\{\\rtf": "That is a word processor's file. Copy its stat block into /character paste.",
    rb"<?https?://\S+\s*$": "I fetch no links. Download the sheet and attach the file to /character import.",
}
_PLACEHOLDER = re.compile(r"(?:character |char |your |no )?name|(?:new|unnamed) (?:actor|character|hero)|unnamed ?\d*")
_GIVE_A_NAME = "Give one with the name option."


def read(content: bytes, name: str | None = None, which: str | None = None) -> Record:
    refuse_if_oversized(len(content))
    everyone = list(islice(_candidates(content), limits.CHARACTERS))
    chosen = _chosen(everyone, which)
    record = chosen.read()
    _refuse_unless_filled_in(record)
    others = [names.quoted(each.name) for each in everyone if each is not chosen]
    also = [f"The file also holds {names.listed(others, most=4)}; the which option picks one."] * (
        bool(others) and not which
    )
    return replace(
        record, name=names.character_name(name) if name else _name(record.name), notes=(*record.notes, *also)
    )


def _candidates(content: bytes) -> Iterable[Candidate]:
    if content.startswith(b"PK\x03\x04"):
        return herolab.in_zip(content)
    if fenced := re.fullmatch(rb"\s*```(?:json|xml)?\s*([{<].*)```\s*", content, re.DOTALL):
        content = fenced[1]
    # A byte-order mark, and UTF-16's zeros, say nothing of the format.
    opening = content[:2_000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    for signature, refusal in _UNREAD.items():
        if re.match(signature, opening):
            raise Refusal(refusal)
    if re.match(rb"\{|\[\s*[\[{]|//[^\n]*\s*\{", opening) and not re.match(rb"\[\[\w|\{[{|]", opening):
        document = documents.json_in(content)
        return map(_in_json, document if isinstance(document, list) else [document])
    if re.match(rf"<(?!(?:{TAGS})[\s/>])".encode(), opening):
        return _in_xml(content)
    return [Candidate("", partial(_in_text, content))]


def _in_json(document: Any) -> Candidate:
    if foundry.is_actor(document):
        return Candidate(cell(document["name"]), lambda: checked(foundry.transcript(document)))
    if boxes := mythweavers.boxes_in(document):
        return Candidate(cell(boxes.get("name")), lambda: checked(mythweavers.transcript(boxes)))
    if documents.at(document, "table") and documents.at(document, "format"):
        raise Refusal("That is a whole table, not a character. A GM brings it back with /gm restore.")
    raise Refusal(f"That JSON is not a character sheet that I know. {_FORMATS}")


def _in_xml(content: bytes) -> Iterable[Candidate]:
    root = documents.xml_in(content)
    if root.tag == "character" and root.find("basics") is not None:
        return [Candidate(documents.text_at(root, "basics/name"), lambda: checked(pcgen.transcript(root)))]
    if root.tag == "document" and root.find("public") is not None:
        return herolab.in_export(root)
    if root.get("signature", "").lower() == "hero lab portfolio":
        return herolab.in_old_portfolio(root)
    raise Refusal(f"That XML is not a character sheet that I know. {_FORMATS}")


def _in_text(content: bytes) -> Record:
    written = content.decode("utf-8-sig", errors="replace")
    if "\0" in written[:LONGEST]:
        raise Refusal(f"That file is not text in UTF-8, nor any other kind that I know. {_FORMATS}")
    record = text.record(written)
    notes = ["Some of its signs are not UTF-8, and were not read. Save it as UTF-8."] * ("\ufffd" in written)
    notes += [f"Only its first {LONGEST:,} characters were read."] * (len(written) > LONGEST)
    return replace(record, notes=(*record.notes, *notes))


def _chosen(everyone: list[Candidate], which: str | None) -> Candidate:
    if not everyone:
        raise Refusal("That file holds no character, or only a blank one.")
    leads = [each for each in everyone if not each.is_companion]
    if (len(everyone) == 1 and not everyone[0].name) or (not which and len(leads) == 1):
        return (leads or everyone)[0]
    held = names.listed(f"{number}. {names.quoted(each.name)}" for number, each in enumerate(everyone, 1))
    if not which:
        raise Refusal(f"That file holds {held}. Pick one with the which option, by name or number.")
    if numbered := [each for number, each in enumerate(everyone, 1) if names.key(which) == str(number)]:
        return numbered[0]
    chosen = names.find(which, everyone, attrgetter("name"), "character in that file", f"It holds {held}.")
    if sum(names.key(each.name) == names.key(chosen.name) for each in everyone) > 1:
        raise Refusal(f"That file holds {held}. Several have that name, so give the number.")
    return chosen


def _refuse_unless_filled_in(record: Record) -> None:
    saves = (record.fort, record.ref, record.will)
    if saves == (None, None, None):
        unclear = "".join(
            f" {each.what}: {each.why}." for each in record.skipped if each.entry in ("fort", "ref", "will")
        )
        raise Refusal(
            f"I find no Fortitude, Reflex or Will save in that, so it is blank, for another game or no sheet.{unclear} "
            f"{_FORMATS} Text needs lines like Fort +6."
        )
    if not record.max_hp and not any(saves) and (record.ac is None or record.ac.normal == 10):
        raise Refusal(
            "That sheet is blank: it has no hit points, and every save is +0. Fill it in and export it again."
        )


def _name(written: str) -> str:
    name = names.tidy(written.replace(",", " "))
    if not names.key(name):
        raise Refusal(f"That sheet has no name. {_GIVE_A_NAME}")
    if _PLACEHOLDER.fullmatch(names.key(name)):
        raise Refusal(f"That sheet's name is still the placeholder {names.quoted(name)}. {_GIVE_A_NAME}")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"That sheet's name has over {limits.NAME_LENGTH} characters. {_GIVE_A_NAME}")
    return names.character_name(name)
