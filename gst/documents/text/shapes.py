"""Whether a line's text is prose: made of words, with none of the shapes that programs write."""

import re
from enum import Enum, auto

from gst.documents.protected import COLOUR_CODE, ENTITY, PROTECTED


class Kind(Enum):
    PROSE = auto()
    DOUBTFUL = auto()  # too few words to start a sentence, though one may run through it
    CODE = auto()  # or data, or a program's output: it casts doubt on the lines below it
    OTHER = auto()  # blank, a rule, numbers, markup


# What prose may hold besides words, and what says nothing either way.
_NEUTRAL = re.compile(
    rf"""`[^`]{{1,200}}` | !?\[[^\[\]]{{0,200}}\]\([^\s()]{{1,500}}\) | (?:https?://|www\.)\S+
      | <?(?<![\w.+-])[\w.+-]{{1,64}}@[\w-]+\.[\w.]+>? | \$[^\s$][^$]{{0,80}}(?<!\s)\$(?!\d)
      | {ENTITY} | {COLOUR_CODE.pattern} | {PROTECTED.pattern}""",
    re.VERBOSE,
)
# A chunk between spaces that is no word: an operator, an identifier, a path, an option, a hash.
_MACHINE = re.compile(
    r"""[=|\\{}] | [^\W_]_+[^\W_]{2} | [a-z]\((?!e?s\)) | \w\[[a-z"']{1,20}\] | :: | -> | &&
      | ^--?[a-z][\w-]*$ | ^[.~]*/\w+[/.] | [a-z]/[\w-]+\.\w | [a-z]{2}\.[a-z]{1,4}\b
      | \w,[^\s,]*[a-z][^\s,]*, | ^[a-z]{2,}[A-Z][a-z] | ^(?=[a-f]*\d+[a-f])[\da-f]{7,}$""",
    re.VERBOSE,
)
_LETTER = re.compile(r"[^\W\d_]")
_LAST_NUMBER = re.compile(r"\W{0,8}\d[\d,:-]{0,12}%?[.?!]\W*$")  # the wrapped end of a sentence
_ENDS_AS_SENTENCE = re.compile(r"""[.!?…]["'”’)\]*_]*$""")

MAIL_HEADER = re.compile(
    r"""(?:From|To|C[Cc]|B(?:cc|CC)|Date|Sent|Subject|Reply-To|Received|Return-Path|In-Reply-To
        |Message-I[Dd]|M(?:IME|ime)-Version|(?:Content|X|List)-[\w-]+|[A-Z][\w-]+-by):[ \t]
        (?![a-z]+[ ]|.{200})
      | HTTP/\d[\d.]*[ ]\d{3}\b | [A-Z]{3,7}[ ]/\S*[ ]HTTP/\d""",
    re.VERBOSE,
)
DIFF_HEADER = re.compile(
    r"diff[ ]-|@@+[ ]-\d|(?:---|\+\+\+)[ ]\S*[/.]\w\S*(?:\s+\d.*)?$|\d+(?:,\d+)?[acd]\d+(?:,\d+)?$"
    r"|\*{3}[ ]\d+(?:,\d+)?[ ]\*{4}$|---[ ]\d+(?:,\d+)?[ ]----$"
)
COMMIT = re.compile(r"commit[ ][\da-f]{7}")
KEY = re.compile(r"[a-z][\w.-]{0,40}:(?:\s|$)")
_PROGRAM = r"""
        \#!/ | \#(?:include|define)\b | // | \{?/\* | \\(?:begin|end|usepackage|documentclass)\b
      | \(\*[ ].*\*\)$ | ::[ ] | @?rem[ ] | @?REM[ ][A-Z][a-z] | (?i:@echo[ ]o(?:n|ff)$)
      | \S+[ ]?[=(].*[ ](?:\#|//)[ ][A-Za-z] | \.\.[ ]\S+::
      | (?:async[ ])?(?:def|class|function|func|fn)[ ]\w+[ ]?[(:{<]
      | import[ ][\w.]+(?:[ ]as[ ]\w+|(?:,[ ][\w.]+)*);?$ | from[ ][\w.]+[ ]import[ ]
      | import[ ].*[ ]from[ ]["'] | export[ ](?:const|default|function|let|async)[ ]
      | (?:return[ ]|await[ ]|raise[ ])?[\w.]+\(.*[(),][;:]?$
      | (?:if|elif|while|for|with|except)[ ](?=.*(?:[=<>_\[]|\w[(.]\w)).*:$
      | for[ ]\w+(?:,[ ]\w+)*[ ]in[ ]\S+:$ | (?:try|else|finally):$
      | (?:SELECT[ ].*[ ]FROM|INSERT[ ]INTO|DELETE[ ]FROM|UPDATE[ ]\w+[ ]SET|CREATE[ ]TABLE)[ ]
      | .*(?:[ )]\{|\w\(.*\);)$ | \} | [\[{]$"""
_COMMAND = r"""
        \$[ ][a-z./] | >>>[ ] | [\w.-]+@[\w.-]+[: ]\S*[ ]?[$#%][ ] | (?:PS[ ])?[A-Z]:\\\S*>
      | (?:sudo|git|pip3?|npm|npx|docker|kubectl|curl|wget|apt-get|ssh|chmod|mkdir|grep|gst)[ ]
            (?!is[ ]|has[ ]|can[ ]|will[ ])(?!.*[a-z][.?!]$)
      | [a-z][\w./-]*(?:[ ]\S+){0,2}[ ](?:--[a-z]|-[a-z]{1,2}\b)(?!.*[a-z][.?!]$)
      | [Uu]sage:[ ]\S+[ ][\[<-] | --?[A-Za-z][\w-]*(?:,[ ]-|[ ]\S+[ ][ ]|[ ][ ]|=)
      | (?:echo|printf?|puts|msgid|msgstr|return|raise|throw)[ ]["']
      | (?:RUN|CMD|COPY|ENTRYPOINT|WORKDIR)[ ][a-z./\[] | (?:[\d*/,-]+[ ]){2,4}\*[ ]"""
_DATA = r"""
        (?:[a-z]+[ ]){0,2}[a-z_][\w.\[\]"']*(?:,[ ]\w+)*[ ][-+*/|:]?=[ ](?!.*[a-z]\.$)
      | (?:export[ ]|set[ ]|ENV[ ])?[A-Za-z_][\w.-]*= | [A-Za-z]\w*[._][\w.]+[ ]*=
      | \w+[ ]*=[ ]*["'\[] | [{\[]\s*["{\[].*[}\]],?$ | "[^"]{1,60}":[ ]?["\d\[{tfn] | ".*",$
      | [a-z][a-z\d]*[_.A-Z][\w.-]*:\s
      | [a-z][\w-]*:\s+(?:"[^"]*",?|'[^']*',?|\[.*\]|\{.*\}|[|>][-+]?|true|false|null|\S*[\d/_]\S*)$
      | [A-Za-z][\w-]+(?:[ ][A-Z]\w+){0,2}[ ]=[ ][A-Za-z] | [A-Z]+[ ][A-Z_]+=
      | Format:[ ]\w+(?:,[ ]?\w+){4,}$ | \[[a-z]{2,6}:[^:\]][^\]]*\]$
      | \|.*\|$ | (?:\w+:[ ])?(?=\S*[A-Za-z]{2})[^\s,;]+([,;])[^\s,;]*\1\S"""
_OUTPUT = r"""
        [-dlbcps](?:[-r][-w][-xsStT]){3} | (?=[a-f]*\d+[a-f])[\da-f]{7,40}[ ] | [├└│]
      | [A-Za-z][\w-]*:\d+:\D | (?:error|fatal|warning|panic)(?:\[\w+\])?:[ ]
      | Exception[ ]in[ ]thread[ ] | Caused[ ]by:[ ]\w+\.\w | (?:FAILED|PASSED|ERROR)[ ]\S+::
      | (?=\S*[a-z])[\w./\\~-]*[./][\w-]+(?::\d+[:(]|:\S) | \S+\.[a-z]+-\d+- | \d+:[A-Za-z]
      | \S+(?:[ ]+\d[\d.:]*){4}[ ] | \d+[ ]+(?:pts/\d+|tty\w+|\?\??)[ ] | npm[ ](?:WARN|ERR)
      | On[ ]branch[ ]\S+$ | Your[ ]branch[ ].*'\S+/\S+' | .*\(use[ ]"git[ ]
      | (?:Changes[ ](?:not[ ]staged|to[ ]be)[ ].*|Untracked[ ]files):$ | nothing[ ]to[ ]commit,
      | (?:not[ ])?ok[ ]\d+[ ][-\#][ ]
      | File[ ]".*",[ ]line[ ]\d | Traceback[ ]\( | [\w.]*[a-z](?:Error|Exception|Warning):[ ]"""
_LOG = r"""
        \[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d
            (?:.{0,40}(?:DEBUG|INFO|WARN|ERROR) | :\d\d\S*\]?[ ][a-z\[])
      | [A-Z][a-z]{2}[ ]+\d\d?[ ]\d\d:\d\d:\d\d[ ] | \[[ ]*\d+\.\d{3,}\] | \d+(?:\.\d+){3}[ ]\W
      | \[(?:DEBUG|INFO|WARN|ERROR|TRACE)[ ]*\] | (?:DEBUG|INFO|TRACE)[ ][a-z]
      | [IWEF]\d{4}[ ]\d\d:\d\d:\d\d | [a-z][\w.-]*[-_]\d+[ ]+\|[ ]
      | (?:DEBUG|INFO|WARN|WARNING|ERROR|TRACE)(?::\S|[ ][ \[])"""
_CODE = re.compile("|".join((_PROGRAM, _COMMAND, _DATA, _OUTPUT, _LOG, COMMIT.pattern)), re.VERBOSE)
_LONGEST_CODE = 400  # characters; also what keeps the pattern above quick
# A comment, a directive, tags with no sentence between them, a chapter's page, or a reply's lead.
_MARKUP = re.compile(
    r"""\#[ ]|;;?[ ]|%+[ ]|\.\.[ ](?!code|sourcecode|math)\S+::"""
    r"""|(?!.*\w[.!?]["”]?</)</?[A-Za-z!?][^<>]*>(?:.*>)?$"""
    r"|(?:Chapter|Part|Section|Appendix)[ ]\w{1,4}[.:]?[ ]+[A-Z][^.]*[ ]\d{1,3}$"
    r"|\#\+\w+:|:(?:param|type|raises|returns?|rtype)\b[^:]*:|On[ ].*\d:\d\d.*[ ]wrote:$"
    r"|:[A-Z]\w+:[ ]|.{1,40}[ ]—[ ](?:Today|Yesterday)[ ]at[ ]\d\d?:\d\d(?:[ ][AP]M)?$"
)
# An entry in a list of references: authors with initials and a year, or a quoted title after them.
_REFERENCE = re.compile(
    r"""(?:[A-Z][\w'’ -]{1,30},[ ](?:[A-Z]\.[ -]?){1,3},?[ ]?(?:&[ ]|and[ ])?){1,12}
            (?:et[ ]al\.[ ])?\(?(?:1[6-9]|20)\d\d[a-z]?[.,)]
      | (?:\[\d+\][ ])?(?:(?:[A-Z]\.[ -]?){0,3}[A-Z][\w'’-]{1,30},?[ ](?:and[ ])?){0,12}
            (?:[A-Z]\.[ -]?){1,3}[A-Z][\w'’-]{1,30},[ ]
            ["“][^"“”]+,["”][ ].*\b(?:1[6-9]|20)\d\d\b""",
    re.VERBOSE,
)
COLUMN_GAP = re.compile(r"[^\s.!?:](?:\t| {3})")
# A line of a table of contents, or of an index.
_PAGE_NUMBER = re.compile(
    r"(?:(?:[.·…_-] ?){4}|……|[^\s.!?]\s\s|\t)\s*(?:p\. ?)?(?:\d{1,4}|[ivxl]{1,6})$"
    r"|[a-z]\.{2,3}\d{1,4}$"
)


def judge(text: str, wording: int = 0) -> Kind:
    """The kind of a line without its margin and marker. A speaker's name ends at ``wording``."""
    if len(text) > _LONGEST_CODE:
        if text[0] in "{[<" and text[-1] in "}]>" and text[1] in '"{[!?':
            return Kind.CODE
    elif _MARKUP.match(text) or _PAGE_NUMBER.search(text[-40:]):
        return Kind.OTHER
    elif _is_code(COLOUR_CODE.sub("", text)):
        return Kind.CODE
    plain = _NEUTRAL.sub(" ", text[wording : wording + 2 * _LONGEST_CODE]).strip()
    chunks = plain.split()
    machine = [chunk for chunk in chunks if len(chunk) > 80 or _MACHINE.search(chunk)]
    words = sum(map(bool, map(_LETTER.search, chunks))) - sum(
        map(bool, map(_LETTER.search, machine))
    )
    if not _LETTER.search(plain):
        if _LAST_NUMBER.match(plain):
            return Kind.PROSE
        # A link or a placeholder may have been wrapped on to a line of its own.
        return Kind.DOUBTFUL if _LETTER.search(text) and text[0] != "{" else Kind.OTHER
    if not plain.isascii() and not words and not _MACHINE.search(plain[:_LONGEST_CODE]):
        return Kind.PROSE  # of a language that has no spaces
    if re.match(r"\+[A-Za-z]", text) or (text.startswith("-- ") and not ends_as_sentence(text)):
        return Kind.DOUBTFUL  # an added line, a comment or a signature
    # A capital or a final stop is evidence too.
    signs = text[wording : wording + 1].isupper() + ends_as_sentence(text)
    return Kind.PROSE if words >= (4, 2, 1)[signs] * len(machine) else Kind.DOUBTFUL


def _is_code(text: str) -> bool:
    shapes = _CODE, MAIL_HEADER, DIFF_HEADER, _REFERENCE
    return any(shape.match(text) for shape in shapes) or _is_row(text)


def _is_row(text: str) -> bool:
    """Of a table or a listing. Some typists leave two spaces, but not after most words."""
    return len(COLUMN_GAP.findall(text)) > 1 or len(text.split("  ")) >= len(text.split()) > 3


def ends_as_sentence(text: str) -> bool:
    return bool(_ENDS_AS_SENTENCE.search(text[-12:]))
