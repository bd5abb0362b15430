"""A shipped list whose names are found in any word order, spacing or spelling of quotes."""

import csv
import re

from bot.core import data_files, names
from bot.core.refusal import Refusal

Row = dict[str, str]

_AMERICAN = {"armour": "armor", "defence": "defense", "lysed": "lyzed"} | {
    f"{stem}our": f"{stem}or" for stem in ("fav", "splend", "col")
}


def csv_rows(file_name: str) -> list[Row]:
    return list(csv.DictReader(data_files.lines(file_name)))


def barred_rows(*path: str) -> list[Row]:
    """A table with | between its columns, so that their text can hold commas and quotes."""
    return list(csv.DictReader(data_files.lines(*path), delimiter="|", quoting=csv.QUOTE_NONE))


def spelling(text: str) -> str:
    """What the ways to write a spell's or a condition's name have in common."""
    text = re.sub(r"""[\s'"(),:/_-]""", "", names.key(text[:200]))
    for british, american in _AMERICAN.items():
        text = text.replace(british, american)
    return text


def without_hint(text: str) -> str:
    """Discord sends a suggestion's whole label once its option has been edited."""
    return text.partition(" · ")[0]


class Index:
    def __init__(
        self, source: str | list[Row], optional_words: frozenset[str] | None = None, *, brackets_matter: bool = False
    ) -> None:
        """With `optional_words`, only those may be left off a name's end: a vampire is not a vampire spawn."""
        self.rows = csv_rows(source) if isinstance(source, str) else source
        self._optional_words = optional_words
        # With a space before each word, "some word begins with this" is one substring test.
        self._words = [" " + " ".join(_words(f"{row['name']} {row['srd_name']}")) for row in self.rows]
        self._exact: dict[str, Row] = {}
        # Whole names go in first, so that a shortened one never hides another row's.
        for shorten in (str,) if brackets_matter else (str, _without_measure):
            for row in self.rows:
                for name in filter(None, (row["name"], row["srd_name"])):
                    for spelling in _spellings(shorten(name)):
                        self._exact.setdefault(spelling, row)

    def exact(self, text: str) -> Row | None:
        return next((self._exact[each] for each in _spellings(text) if each in self._exact), None)

    def search(self, text: str) -> list[Row]:
        """Rows in which every typed word begins a word, the exact one first and then the shortest."""
        typed, exact = _words(text), self.exact(text)
        found = list(zip(self.rows, self._words, strict=True))
        for beginning in (f" {word}" for word in typed):
            found = [(row, words) for row, words in found if beginning in words]
        rows = [row for row, _ in found if row is not exact]
        if typed:
            rows.sort(key=lambda row: (not names.key(row["name"]).startswith(typed[0]), len(row["name"])))
        return [exact, *rows] if exact else rows

    def find(self, text: str, what: str, cure: str) -> Row:
        if row := self.exact(text):
            return row
        typed = _words(text)
        rows = self.search(text) if typed else []
        # Only a name's own first words are enough: "potion" must not become an ink or potion vial.
        if len(rows) == 1 and self._is_short_for(typed, _words(rows[0]["name"])):
            return rows[0]
        if len(rows) == 1 and self._optional_words is not None:
            raise Refusal(f"No listed {what} is called {names.quoted(text)}. Did you mean {rows[0]['name']}? {cure}")
        if rows:
            choices = names.listed((row["name"] for row in rows), "or", most=6)
            raise Refusal(f"{names.quoted(text)} could be {choices}. Type more of the name. {cure}")
        suggestion = names.did_you_mean(text, [row["name"] for row in self.rows])
        raise Refusal(f"No listed {what} is called {names.quoted(text)}.{suggestion} {cure}")

    def _is_short_for(self, typed: list[str], name: list[str]) -> bool:
        left_off = name[len(typed) :]
        return name[: len(typed)] == typed and (self._optional_words is None or self._optional_words >= set(left_off))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", names.srd_key(text[:200]).replace("'", ""))


def _spellings(name: str) -> tuple[str, str]:
    words = [word.removesuffix("s") for word in _words(name) if word != "armor"]
    return "".join(words), " ".join(sorted(words))


def _without_measure(name: str) -> str:
    """Rope is found without its length, but a werewolf needs its form and a shield is not its bash."""
    return re.sub(r" \((?![^()]*Form|bash)[^()]*\)$", "", name)
