"""Protected spans: what marks a place in a text, and so stays as it is spelt, in every format.

Some stand in a sentence (``protect``), some before it (``TIME_STAMP``, ``SPEAKER``), and the tags
of plain text stand outside it (``Tags``).
"""

import html
import re
from dataclasses import replace

from gst.documents.interface import Passage
from gst.documents.source_map import SourceMap
from gst.parsing.tokeniser import CLOCK, EMOJI, FACE, MENTION, PLACEHOLDER, TAG
from gst.sentence import Span
from gst.sentence.invisible import Visible

_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?[ T]"
_TIMES = rf"(?:{_DATE})?{CLOCK}(?:[ ]?(?:-+>|[-–])[ ]?{CLOCK})?"
# Without brackets, a time may be the first word of its sentence.
TIME_STAMP = (
    rf"(?:<{CLOCK}>|\[{_TIMES}\]:?|\({_TIMES}\):?|\[\d+\.\d+s?[ ]-+>[ ]\d+\.\d+s?\]"
    rf"|\d\d:\d\d:\d\d(?:[.,]\d+)?(?:[ ]-+>[ ]{CLOCK})?"
    rf"|{_TIMES}(?:[ ][-–|](?=[ ])|(?=\s+(?:[A-Z][a-z']|I\b|[A-Z]+:|<\w))))"
)
_NAME = r"[A-ZÀ-ÞĀ-ŽΑ-ΩЀ-Я\u3040-\ud7af][\w.'’-]{0,24}"
_PARTICLE = r"(?:d[aeiou]s?|del|della|de[nr]|la|le|v[ao]n|bin|ibn|[ae]l|te[nr]|y|&)"
DASHED_NAME = r"(?:(?:[A-Z][A-Za-z.]+[ ]){1,2}[A-Z][A-Za-z'’]+|[A-Z]{2,20})[ ](?:--?|[–—])"
# A dateline has the same shape, but a report says "I" or "you" only in a quotation.
_SPOKEN = r"""(?=[ ][A-Z].?[ a-z])(?=[^"“‘`]{0,200}?(?:[ ](?:I|[Ww]e|[Yy]ou|[Mm]y)\b|\?))"""
# "Dr. Patel:", "Okoro, Ben (Finance):", "Speaker 2 [00:14]:", "JOHN -".
SPEAKER = (
    rf"(?:{_NAME}(?:,[ ]{_NAME})?(?:(?:[ ]{_PARTICLE}){{0,2}}[ ](?:{_NAME}|\#?\d{{1,3}})){{0,3}}"
    r"(?:[ ][(\[][^()\[\]]{1,30}[)\]]){0,2}:"
    rf"|{DASHED_NAME}{_SPOKEN})"
)
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
ENTITY = r"&(?:[A-Za-z]\w{1,30}|\#\d{1,7}|\#[xX][0-9A-Fa-f]{1,6});"
# "(Smith 2004)", "(see Lee et al., 2010a; Fox 2011)", but not "(May 2004)".
_AUTHOR_YEAR = (
    r"\((?:(?:see|e\.g\.|cf\.),?[ ])?"
    r"(?!(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
    r"(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\b)"
    rf"{_NAME}(?:(?:,|,?[ ](?:and|&))[ ]{_NAME}){{0,4}}(?:[ ]et[ ]al\.?)?,?[ ](?:19|20)\d\d[a-z]?"
    r"(?:[,;:][^()]{1,200})?\)"
)
# A higher number, or one that goes on as an amount does, is a price.
_ARGUMENT = r"(?<![\w$])\$[1-3](?![\w/-]|[.,]\d|[ ](?:[mb]|tr)illion|[ ](?:an?|per|each)\b)"

PROTECTED = re.compile(
    rf"""{PLACEHOLDER} | {MENTION} | \[{_TIMES}\] | \({_TIMES}\) | {_AUTHOR_YEAR} | {_ARGUMENT}
      | (?<!\S)(?:\#\d{{2,}}\b | \d\d:\d\d:\d\d\b | {EMOJI}[ ]\d{{4}}-\d\d-\d\d\b)
      | (?<!\S)\^[A-Za-z\d][\w-]*$ | \[\[[^\[\]]{{1,200}}\]\] | \[\w+::[^\[\]]{{1,200}}\]""",
    re.VERBOSE,
)
# An emoji may be all that parts two sentences. "http.Client" may be a name or two sentences, and
# if both its words stay, either reading is safe.
_BORDER = re.compile(
    rf"{FACE}(?<![.!?].)(?<![.!?] .)(?= [A-Z])"
    r"|[a-z]\.(?!(?:The|An?|It|He|She|They|We|This|In)\b)[A-Z](?=[a-z])"
)
# Words that the reader is told to repeat. The quotation may be left open to the paragraph's end.
_SET_WORDING = re.compile(
    r"""\b(?:include|add|insert|use|type|enter|write|copy|paste|say|state|sign|display|print
            |repeat|contains?|carry|bear)[ ]
        (?:the[ ]following|this|these|(?:the[ ])?exact(?:ly)?)\b[^.:"“]{0,80}:\s*["“][^"”]+""",
    re.VERBOSE | re.IGNORECASE,
)
_INNER_SPACE = re.compile(r"""(?<![.?!…"'”’)\]\s])\s""")

_NOT_PLAIN = re.compile(
    r"(?P<gap>[ ]?(?i:<br[ ]?/?>[ ]*)+|(?<=\w[.!?,])(?:(?:\\r)?\\n)+[ ]*)"
    rf"|(?P<tags>(?:{TAG})+)|(?P<entity>{ENTITY})|{COLOUR_CODE.pattern}"
)
_TAG_NAME = re.compile(r"<(/?)([\w:-]+)")
_INLINE = re.compile(r"(?i)a|b|i|u|s|em|strong|span|code|kbd|mark|su[bp]|small|font")


def protect(passage: Passage) -> Passage:
    """Hold the placeholders, mentions, time stamps, ids and set wordings in a passage's text."""
    shown = Visible(passage.text)
    spans = [shown.span(found.span()) for found in PROTECTED.finditer(shown.text)]
    matches = *_BORDER.finditer(shown.text), *_SET_WORDING.finditer(shown.text)
    kept = [shown.span(found.span()) for found in matches]
    if not (spans or kept):
        return passage
    keep, whole = {*passage.keep, *spans, *kept}, {*passage.whole, *spans}
    return replace(passage, keep=tuple(sorted(keep)), whole=tuple(sorted(whole)))


def anchor(text: str, start: int = 0, end: int | None = None) -> Span:
    """A span for ``Passage.keep`` that holds one sentence of a stretch of text, but no word of it.

    That is a space between two words. A stretch without one is held whole.
    """
    end = len(text) if end is None else end
    found = _INNER_SPACE.search(text, start + 1, end)
    return found.span() if found else (start, end)


def reads_as_word(source: str, start: int, end: int) -> bool:
    """Whether a tag or a template is a word of its sentence, as in "Dear <name>, thank you"."""
    before, after = source[max(start - 2, 0) : start], source[end : end + 2]
    if before[-1:].strip("(\"“'‘ \t\r\n"):
        return False
    if re.match(r"""[.,;:!?)"”'’`]| [^A-Z\s]""", after):
        return True
    is_closing = source.startswith("</", start)
    return bool(re.fullmatch(r"[a-z,] ", before)) and not after[:1].strip() and not is_closing


class Tags:
    """Lifts plain text that has tags, entities or colour codes in it. All of these stay."""

    def __init__(self, source_map: SourceMap) -> None:
        self._map = source_map
        self._open: dict[str, int] = {}
        self._elements: list[Span] = []
        self._borders: list[int] = []  # where a tag may part two sentences
        self._hidden: list[tuple[int, int]] = []

    def add_text(self, start: int, end: int, *, is_prose: bool = True) -> None:
        """A line that is not prose is measured as it stands, tags and all."""
        source_map, source = self._map, self._map.source
        for found in _NOT_PLAIN.finditer(source, start, end):
            if found.lastgroup and not is_prose:
                continue
            if found["tags"] and reads_as_word(source, *found.span()):
                continue
            source_map.add_text(start, found.start())
            position, start = source_map.length, found.end()
            if found["entity"]:
                source_map.add_atom(*found.span(), html.unescape(found[0]))
            elif found["gap"]:
                source_map.add_break(*found.span(), fixed=True)
                self._borders.append(source_map.length)
            else:
                source_map.add_markup(*found.span())
            if found.lastgroup:
                # A closing tag belongs to the text before it.
                place = position - (position > 0 and found[0].startswith("</"))
                self._hidden.append((place, len(found[0]) - (source_map.length - position)))
            for closes, name in _TAG_NAME.findall(found["tags"] or ""):
                if not closes:
                    self._open[name] = position
                elif (opened := self._open.pop(name, position)) < position:
                    self._elements.append((opened, position))
                if not _INLINE.fullmatch(name) and (closes or source[found.start() - 1] != " "):
                    self._borders.append(position)
        source_map.add_text(start, end)

    def held(self, passage: Passage) -> Passage:
        """An element of whole sentences keeps one. A smaller one stays as it is."""
        text, keep, whole = passage.text, list(passage.keep), list(passage.whole)
        for start, end in self._elements:
            if end - start == len(text) or text[start:end].rstrip().endswith((*".!?",)):
                keep.append(anchor(text, start, end))
            else:
                keep.append((start, end))
                whole.append((start, end))
        starts = {at for at in self._borders if at and text[at : at + 2].lstrip()[:1].isupper()}
        return replace(
            passage,
            keep=tuple(keep),
            whole=tuple(whole),
            starts=tuple(sorted(starts)),
            hidden=tuple(self._hidden),
        )
