"""A line of plain text on its own: its margin, marker, speaker and kind."""

import re
from typing import NamedTuple

from gst.documents.protected import DASHED_NAME, SPEAKER, TIME_STAMP
from gst.documents.text.shapes import Kind, ends_as_sentence, judge
from gst.sentence.invisible import Visible

_MARGIN = re.compile(r"\s*(?:>(?!>> )\s*)*")
_MARKER = re.compile(
    rf"""(?:
        (?: [-*+•◦▪▫■●○‣⁃·►▶→–—―☐☑☒✓✔✗✘✅❌]\ufe0f? | \#{{2,6}} | \[[ xX✓]?\] | {TIME_STAMP}
          | \(?\d{{1,3}}(?:\.\d{{1,3}})*(?:\)|\.\)?) | \d{{1,2}}(?:\.\d{{1,2}}){{2,}}
          | \[\d{{1,3}}\] | \(?(?:[A-Za-z]|[ivx]{{2,5}}|[IVX]{{2,5}})\)
          | (?:[a-hA-DQ]|[ivx]{{1,5}}|[IVX]{{2,5}})\.(?![ ]\w\.)
        )\s+
      | [-–—―•](?=[A-Z"“¿¡])
    ){{1,3}}""",
    re.VERBOSE,
)
_LABEL = re.compile(
    rf"""(?: {SPEAKER} | \*\*{SPEAKER}\*\* | @?[a-z][\w.-]{{0,24}}: | \w[\w -]{{0,30}}::
           | [a-z-]{{2,20}}[ ][a-z-]{{2,20}}(?<!said)(?<!says)(?<!asked):(?=[ ][A-Z])
           | \[[A-ZÀ-Þ][\w.'’-]{{0,24}}(?:[ ]\w{{1,20}})?\]:? | >> | [A-Z][a-z]{{1,24}}>
           | (?<=:\d\d[ ])<[@+]?[\w-]{{1,24}}> | (?<=:\d\d\][ ])<[@+]?[\w-]{{1,24}}>
           | <[@+]?[\w-]{{1,24}}>(?=[ ](?:i|we|you|he|she|it|they|the|this|that|my)\b(?!.*</))
        )\s+(?=\S)""",
    re.VERBOSE,
)
DASHED_LABEL = re.compile(rf"{DASHED_NAME}\s+(?=\S)")
_LOG_ENTRY = re.compile(r"\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d")
_LOG_LEVEL = re.compile(
    r"[\w\[/. -]{0,16}\d:\d\d:\d\d\S*(?: +\S*[^\s:]){0,2} +"
    r"(?:\[?(?:DEBUG|INFO|WARN|ERROR|FATAL)|\[(?:\w+:)?(?:debug|info|notice|warn|error)\])"
)
_HINT = re.compile(r"\([a-z][^()]*\)")  # of a program, or a stage direction
_AGENCY = re.compile(r"\((?:AP|AFP|UPI|PTI|ANI|IANS|CNN|Reuters|Xinhua|[\w ]*(?i:wire|news))\):")
FENCE = re.compile(r"(`{3,}|~{3,})[ \w+#.-]*$")
_LONGEST_HEADING = 12  # words


class Line(NamedTuple):
    """The offsets index ``source``, which ends with the line end."""

    source: str
    margin: int  # where the indentation and any ">" end
    marker: int  # where the list marker, checkbox, time stamp or dialogue dash ends
    label: int  # where the speaker's name ends
    end: int  # where the trailing white space starts
    kind: Kind
    text: str  # what shows between ``margin`` and ``end``
    width: int  # how many characters show before ``end``

    @property
    def is_prose(self) -> bool:
        return self.kind is Kind.PROSE

    @property
    def is_blank(self) -> bool:
        return not self.text

    @property
    def is_heading(self) -> bool:
        """Of a line that stands alone: it has "#" before it, or is short and has no final stop."""
        if re.match(r"#{1,6} [^a-z]", self.text):
            return self.kind is not Kind.CODE
        numbered = self.label == self.marker and self.text[:1].isdigit()
        bare = self.is_prose and (self.label == self.margin or numbered)
        open_ended = not ends_as_sentence(self.text) and not self.text.endswith((*",;:",))
        return bare and open_ended and len(self.text.split()) <= _LONGEST_HEADING


def read_line(source: str, *, dashed_names: bool = False) -> Line:
    """A line on its own. With ``dashed_names``, "JOHN - " is never taken for a dateline."""
    shown = Visible(source)
    text = shown.text.replace("\xa0", " ").rstrip()
    margin = _end_of(_MARGIN, text, 0)
    marker = _end_of(_MARKER, text, margin)
    label = _end_of(_LABEL, text, marker)
    if dashed_names and label == marker:
        label = _end_of(DASHED_LABEL, text, marker)
    if _AGENCY.search(text, marker, label):
        label = marker  # the rules decide what becomes of a dateline
    kind = Kind.OTHER if FENCE.match(text, margin) else judge(text[marker:], label - marker)
    if _LOG_ENTRY.match(text, margin) and (label == marker or judge(text[margin:]) is Kind.CODE):
        kind = Kind.CODE  # in a chat, a name follows the date
    elif _LOG_LEVEL.match(text, margin):
        kind = Kind.CODE
    elif kind is Kind.PROSE and margin and _HINT.fullmatch(text, margin):
        kind = Kind.DOUBTFUL
    margin_end, marker_end, label_end, end = map(shown.offset, (margin, marker, label, len(text)))
    return Line(source, margin_end, marker_end, label_end, end, kind, text[margin:], len(text))


def _end_of(pattern: re.Pattern[str], source: str, start: int) -> int:
    found = pattern.match(source, start)
    return found.end() if found else start
