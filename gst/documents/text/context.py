"""The stretches of plain text that are not prose, which only a line's neighbours can show."""

import re
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import islice, takewhile, tee

from gst.documents.text.lines import DASHED_LABEL, FENCE, Line, read_line
from gst.documents.text.shapes import (
    COLUMN_GAP,
    COMMIT,
    DIFF_HEADER,
    KEY,
    MAIL_HEADER,
    Kind,
    ends_as_sentence,
)

# Prose may start like this too, so it takes code beside it to make a comment.
_COMMENT = re.compile(r"(?:--|REM|') ")
_SIGN_OFF = re.compile(
    r"(?i)--$|(?:\w+ ){0,2}(?:regards|wishes|sincerely|faithfully|truly|thanks|thank you|cheers"
    r"|best|yours),$"
)
_HEADER = re.compile(r"[A-Z][\w-]*:\s")
_SCENARIO = re.compile(r"(?:Scenario(?: Outline)?|Background|Example):")  # of Gherkin
_STEP = re.compile(r"(?:Given|When) .*[^.?!]$")
_CONTENTS = re.compile(r"(?i)(?:#+ )?(?:table of )?contents:?$")
_PAGE = re.compile(r"\s(?:\d{1,4}|[ivxl]{1,6})$")
_CELLS = re.compile(r"[^\s,;]+[,;][^\s\d]")
# Nobody in a chat has such a name.
_USUAL_KEY = re.compile(
    r"(?:name|title|description|summary|author|message|label|type|version|id|subject|default):"
)
# What is neither prose nor code of a known shape, from an opening mark to its closing one.
_ENCLOSED = {
    "/*": "*/", "{/*": "*/", "<!--": "-->", "%%": "%%", "{{<": "}}", "{{%": "}}", "{%": "%}",
    "<script": "</script>", "<style": "</style>", "<pre>": "</pre>", "-----BEGIN": "-----END",
    "(*": "*)", "<#": "#>", "BEGIN:V": "END:V",
}  # fmt: skip
_LONG_QUOTE = '"""'
_LONGEST_ENCLOSED = 200  # lines
_DIFF_MARKS = "+-!\\@<> \t\r\n"
_KEYS_AHEAD = 8
_LONGEST_SIGNATURE = 10  # lines


def read_lines(sources: Iterable[str], *, fences: bool = True) -> Iterator[Line]:
    """Lines in their context: in a diff or a program, even a sentence is not prose."""
    [lines] = tee(_read_each(sources), 1)  # a copy of this looks ahead, and takes nothing
    belongs: Callable[[Line], bool] | None = None  # to the code that came last
    above: Line | None = None
    for line in lines:
        inside = bool(belongs and belongs(line))
        enclosed = _enclosed(line, copy(lines)) or _signature(line, copy(lines))
        is_code = inside or enclosed or _is_more_code(line, above) or _opens_code(line, copy(lines))
        above = line._replace(kind=Kind.CODE) if is_code and line.text else line
        yield above
        if not inside and _CONTENTS.match(line.text):
            belongs = _is_entry
        elif not inside:
            belongs = _block_under(above) if above.kind is Kind.CODE else None
        fence = FENCE.match(line.text) if fences and not inside else None
        for each in lines if fence else islice(lines, enclosed):
            yield each._replace(kind=Kind.CODE)
            if fence and each.text.startswith(fence[1]):
                break


def mark_diffs(sources: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each line, and whether it is inside a diff. No line waits for the next."""
    in_diff = False
    for source in sources:
        in_diff = (in_diff and source[:1] in _DIFF_MARKS) or bool(DIFF_HEADER.match(source.strip()))
        yield source, in_diff


def _read_each(sources: Iterable[str]) -> Iterator[Line]:
    """Once a dash has followed a speaker's name, the text is a transcript in that style."""
    dashed_names = False
    for source in sources:
        line = read_line(source, dashed_names=dashed_names)
        dashed_names |= bool(DASHED_LABEL.match(source, line.marker, line.label + 1))
        yield line


def _block_under(code: Line) -> Callable[[Line], bool] | None:
    """The test for the lines that belong to this one, if it opens a block."""
    if DIFF_HEADER.match(code.text):
        column = code.margin
        return lambda line: line.is_blank or line.source[column : column + 1] in _DIFF_MARKS
    if COMMIT.match(code.text):
        return lambda line: bool(
            line.is_blank or line.margin > code.margin or _HEADER.match(line.text)
        )
    if MAIL_HEADER.match(code.text):
        return lambda line: bool(
            line.text and (line.margin > code.margin or _HEADER.match(line.text))
        )
    has_opener = code.text.endswith((*":{([|>\\", "|-", ">-", " then", " do"))
    if has_opener or code.text[:3] == ".. " or _SCENARIO.match(code.text):
        return lambda line: line.is_blank or line.margin > code.margin
    return None


def _is_entry(line: Line) -> bool:
    """Of a table of contents."""
    return line.is_blank or bool(_PAGE.search(line.text[-8:]))


def _is_more_code(line: Line, above: Line | None) -> bool:
    """Straight after code, it takes a list marker or the shape of a sentence to be prose."""
    if not above or above.kind is not Kind.CODE or line.is_blank or FENCE.match(line.text):
        return False
    if KEY.match(line.source, line.marker) or line.kind is not Kind.PROSE:
        return line.kind is not Kind.OTHER or line.text.startswith("#")
    if line.label > line.margin:
        return False
    if _COMMENT.match(line.text) or _CELLS.match(line.text) or COLUMN_GAP.search(line.text):
        return True
    long = len(line.text.split()) > 7 and line.margin <= above.margin
    shouted = line.text[:2].isupper()  # a keyword, as in SQL
    return line.text[0].islower() or not (ends_as_sentence(line.text) or (long and not shouted))


def _opens_code(line: Line, ahead: Iterator[Line]) -> bool:
    """Whether the lines below show that this one is a comment, a test, a change or a setting.

    A line such as "bob: some words" is from a chat, unless its key or those below are plainly data.
    """
    if mark := _COMMENT.match(line.text):
        opening = mark[0].rstrip()
        below = (each for each in islice(ahead, _KEYS_AHEAD) if not each.text.startswith(opening))
        return any(each.kind is Kind.CODE for each in islice(below, 1))
    if _SCENARIO.match(line.text):
        return any(_STEP.match(each.text) for each in islice(ahead, 1))
    if re.match(r"-[A-Za-z]", line.text):  # the old line of a diff, or a speaker's dash
        return any(re.match(r"\+[A-Za-z]", each.text) for each in islice(ahead, 1))
    is_usual = bool(_USUAL_KEY.match(line.source, line.marker))
    if not KEY.match(line.source, line.marker) or (ends_as_sentence(line.text) and not is_usual):
        return False
    keys = takewhile(lambda each: KEY.match(each.source, each.marker), islice(ahead, _KEYS_AHEAD))
    return any(
        is_usual
        or _USUAL_KEY.match(each.source, each.marker)
        or each.kind is Kind.CODE
        or each.margin > line.margin
        for each in keys
    )


def _signature(line: Line, ahead: Iterator[Line]) -> int:
    """How many lines of names, titles and addresses follow, if this one signs a letter off."""
    if not _SIGN_OFF.match(line.text):
        return 0
    length = 0
    for number, each in enumerate(islice(ahead, _LONGEST_SIGNATURE), 1):
        words = each.text.split()
        if 2 * sum(word.isalpha() and word.islower() for word in words) > len(words):
            break
        if words:
            length = number
        elif length:
            break
    return length


def _enclosed(line: Line, ahead: Iterator[Line]) -> int:
    """How many more lines a comment or a long string has, if one opens here."""
    opening = next(filter(line.text.startswith, _ENCLOSED), None)
    if opening and _ENCLOSED[opening] not in line.text[len(opening) :]:
        closing = _ENCLOSED[opening]
    elif "=" in line.text and line.text.count(_LONG_QUOTE) == 1:
        closing = _LONG_QUOTE
    else:
        return 0
    lines = enumerate(islice(ahead, _LONGEST_ENCLOSED), 1)
    return next((count for count, each in lines if closing in each.text), 0)
