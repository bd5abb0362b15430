"""A forum post, a wiki page or a piece of HTML as its text. A table keeps its rows, with bars between the cells."""

import re

TAGS = (
    "a|b|i|u|s|p|br|hr|h[1-6]?|em|strong|big|small|su[bp]|font|size|colou?r|span|div|center|left|right|justify|indent|"
    "align|floatleft|floatright|url|img|code|pre|tt|(?:block)?quote|spoiler|sblock|ooc|hide|details|summary|fieldset|"
    "legend|highlight|list|[uod]l|li|d[td]|table|thead|tbody|caption|t[rdh]|strike|del|ins|noparse|nowiki|section"
)


def _tag(names: str, slash: str = "/?") -> str:
    """BBCode's or HTML's, with any attributes."""
    return rf"(?:\[{slash}(?:{names})(?:(?:=| [\w-]+[=:])[^][\n]{{0,200}})?\]|<{slash}(?:{names})\b[^<>]{{0,500}}>)"


_LISTS = "skills|feats|gear|equipment|inventory|possessions|spells (?:known|prepared)"
_STRUCK = "s|strike|del"
_REWRITES = [
    (re.compile(old, re.IGNORECASE), new)
    for old, new in (
        (r"\r\n?", "\n"),
        (r"(?m)^ *(?:> ?)+|[\u2500-\u257f]+", ""),  # A quotation's marks, and the lines of a drawn box.
        (r"\x1b\[[\d;]{0,20}m", ""),  # The colours of a Discord code block.
        # What is struck out is a figure that no longer holds.
        (rf"{_tag(_STRUCK, '')}.{{0,200}}?{_tag(_STRUCK, '/')}|(?<!~)~~(?![~\s])[^~\n]{{1,200}}~~", ""),
        (r"\[img[^][]{0,200}\][^][]{0,500}\[/img\]|!\[[^][]{0,200}\]\([^()]{0,500}\)|<!--[^<>]{0,500}-->", ""),
        (r"\[\[(?:[^][|]*\|)?([^][]*)]]", r"\1"),
        (rf"(?:{_tag('t[dh]', '/')}\s{{0,40}})?{_tag('tr', '/')}\s{{0,40}}|{_tag('tr', '')}\s{{0,40}}", "\n"),
        (rf"{_tag('t[dh]', '/')}\s{{0,40}}(?:{_tag('t[dh]', '')})?", " | "),
        (rf"(?m)\n\n(?={_tag('t[dh]', '')})", "\n"),
        (rf"\[(?:spoiler|sblock|ooc|fieldset)=\"?({_LISTS})\"?\]\s*", r"\n\1:\n"),
        (r"(?m)^\| ?([a-z][a-z _-]{0,30}?) *= *", r"\1: "),  # A wiki template's field.
        (r"(?m)^([a-z][a-z -]{1,30}?) ?\.{3,} ?(?=[\w+-])", r"\1: "),  # Dots that lead from a label to its figure.
        (_tag("br|hr|p|div|li|d[td]|h[1-6]|table|caption|summary|legend") + r"|\[\*\]", "\n"),
        (_tag(TAGS) + r"|'{2,5}(?=\w)|(?<=[^\d'])'{2,5}|'{3,5}", ""),
        (r"(?m)^(?:\{\||\|\}|\|-|\{\{|\}\}).*\n?|^={1,6} ?(?=\w)| ?={2,6}$|^```\w*$", ""),
        (r"(?m)^!|!!|\|\|", "|"),
    )
]


def unmarked(text: str) -> str:
    for old, new in _REWRITES:
        text = old.sub(new, text)
    return text
