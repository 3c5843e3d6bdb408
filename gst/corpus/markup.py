"""From the bytes and HTML of feeds and pages to their prose, without the furniture around it:
prompts, credits and advertisements.
"""

import html
import re
import unicodedata

import ftfy
from lxml import etree

from gst.documents.protected import COLOUR_CODE
from gst.encoding import detect_encoding
from gst.parsing.asides import DATELINE, find_asides

_CLAIM = re.compile(r"""(?:charset|encoding)\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")

_BLOCKS = frozenset(
    """
    address article blockquote br dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li ol p section
    table td th tr ul
    """.split()
)
_NOT_PROSE = frozenset(
    """
    aside figcaption figure head iframe noscript pre script style svg
    """.split()
)
_CAPTION = re.compile(r"\b(?:caption|feedflare)\b")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_CDATA_MARK = re.compile(r"^\s*(?:<|&lt;)!\[CDATA\[|\]\](?:>|&gt;)\s*$")
_CLOSING_TAG = re.compile(r"</[a-z]+>|<br ?/?>")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|[a-zA-Z]{2,8});")
_C1 = re.compile("[\x80-\x9f]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)


_MORE = (
    r"(?:continue|keep) reading|read (?:more|on|the (?:rest|(?:full|whole|entire) \w+)|full \w+)"
    r"|(?:view|see) (?:the )?(?:full|whole) \w+|full (?:story|article)|click here"
)
_PROMPT = re.compile(
    rf"(?:^|(?<=[.!?…\]\"”]) ?| (?=(?-i:[A-Z]))|(?=\[))[\[(]?(?:{_MORE})\b[^\n]{{0,150}}$",
    re.IGNORECASE,
)
_SIGNATURE = re.compile(
    r"\bThe (?:post|article) .{1,300} (?:appeared first|first appeared) on .{1,100}$"
)
_ELLIPSIS = re.compile(r"(?:\.\s?\.\s?\.|…)[\])]?$")
_BOILERPLATE = re.compile(
    r"""^\W*(?:
        (?:sign\ up|subscribe|log\ in|register)\ (?:to|for|now|here|today)
      | (?:follow|contact|email|like)\ (?:us|our|live|the\ latest)
      | listen\ to\ (?:this|the\ latest)
      | share\ (?:this|on) | here(?:['’]s|\ is|\ are)\ (?:what|the\ latest)
      | (?:photo(?:graph)?s?|image|picture|video)(?:\ credit|\ source)?(?::|\ by\b)
      | (?:copyright|©)\W+\d{4} | (?:article|comments)\ url: | submitted\ by | \d*\ ?comments?\W*$
      | this\ (?:article|story|post|content)\ (?:is|was|has\ been|first|originally)\b
    )
    | all\ rights\ reserved | \b(?:we|this\ (?:web)?site)\ uses?\ cookies | \bour\ newsletter
    | (?:enable|turn\ on)\ javascript | javascript\ (?:is|must\ be)\ (?:required|disabled|enabled)
    | \bhttps?://""",
    re.IGNORECASE | re.VERBOSE,
)
_NOTICE = re.compile(
    r"javascript|ad.?blocker|enable cookies|are you a robot|verify(?:ing)? (?:that )?you are"
    r"|access denied|page not found|subscribe to (?:continue|read)|checking your browser",
    re.IGNORECASE,
)
_LABELS = r"Advertisement|ADVERTISEMENT|SKIP ADVERTISEMENT|Supported by|Sponsored by|Credit\.\.\."
_LEADING_LABELS = re.compile(rf"^(?:\S+ ){{0,4}}?(?:(?:{_LABELS}) )+(?=\W?[A-Z\d])")
# Links that lost their spaces: "ByAnn LeeandBo Chan".
_GLUED = re.compile(rf"{_LABELS}|\b[Bb]y[A-Z][a-z]|\b[Rr]eporting from [A-Z]|\bPhotographs? by")
_MAX_NOTICE_WORDS = 80


def decode_markup(data: bytes, content_type: str = "") -> str:
    """Decode by what the bytes are before what they claim: declarations are often wrong."""
    claims = _CLAIM.findall(f"{data[:8192].decode('latin-1')} {content_type}")
    encoding = detect_encoding(data, claims)
    text = data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    return _STRAY_BYTE.sub(_as_western, text).removeprefix("\ufeff")


def without_c1_controls(text: str) -> str:
    """Such a control is Windows-1252's dash or quotation mark, once misread as Latin-1."""
    return _C1.sub(
        lambda found: found[0].encode("latin-1").decode("cp1252", "ignore") or found[0], text
    )


def _as_western(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")


def html_to_text(markup: str) -> str:
    """The prose of an HTML fragment, a paragraph a line, without captions or scripts."""
    markup = _CDATA_MARK.sub("", markup)  # a feed that escapes its text may escape these too
    if not _TAG.search(markup) and "<!--" not in markup:
        markup = _unescape(markup)  # many feeds escape their entities, or their tags, twice
        if not _CLOSING_TAG.search(markup):
            return plain_to_text(_unescape(markup))
    return tidy(_unescape(_prose(markup)))


def plain_to_text(text: str) -> str:
    """Plain text, where an empty line ends a paragraph and one line break is a space."""
    return tidy("\n".join(block.replace("\n", " ") for block in re.split(r"\n[ \t\r]*\n", text)))


def tidy(text: str) -> str:
    """Single spaces, no empty lines, nothing invisible, and UTF-8 that was misread mended."""
    lines = []
    for line in COLOUR_CODE.sub("", text).split("\n"):
        if not line.isascii():
            line = unicodedata.normalize("NFC", ftfy.fix_encoding(line))
        lines.append(" ".join(_INVISIBLE.sub("", line).split()))
    return "\n".join(filter(None, lines))


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _prose(markup: str) -> str:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(b"<body>" + markup.replace("\0", "").encode(errors="replace"), parser)
    pieces = []
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        if element.tag in _BLOCKS:
            pieces.append("\n")
        if event == "end":
            pieces.append(re.sub(r"[\r\n]", " ", element.tail or ""))
        elif element.tag in _NOT_PROSE or _CAPTION.search(element.get("class", "")):
            walker.skip_subtree()
        else:
            pieces.append(re.sub(r"[\r\n]", " ", element.text or ""))
    return "".join(pieces)


def without_prompts(text: str) -> tuple[str, bool]:
    """The text without "Read more" and the like, and whether it had one: then there is more."""
    lines = _SIGNATURE.sub("", text).strip().split("\n")
    for index in range(max(0, len(lines) - 3), len(lines)):
        if prompt := _PROMPT.search(lines[index], max(0, len(lines[index]) - 200)):
            return "\n".join([*lines[:index], lines[index][: prompt.start()]]).strip(), True
    return "\n".join(lines), False


def trails_off(text: str) -> bool:
    return bool(_ELLIPSIS.search(text[-10:].rstrip()))


def is_boilerplate(sentence: str) -> bool:
    return bool(_BOILERPLATE.search(sentence))


def is_notice(page_text: str) -> bool:
    """A page's "please enable JavaScript", in the place of its article."""
    return len(page_text.split()) < _MAX_NOTICE_WORDS and bool(_NOTICE.search(page_text))


def without_labels(sentence: str) -> str:
    """Start "Advertisement Supported by The mayor said" at "The"."""
    return _LEADING_LABELS.sub("", sentence)


def without_dateline(sentence: str) -> str:
    ends = (end for (_, end), kind in find_asides(sentence) if kind == DATELINE)
    return sentence[next(ends, 0) :]


def is_prose(sentence: str) -> bool:
    """Is this a whole sentence of the article itself?"""
    return not (has_furniture(sentence) or is_boilerplate(sentence) or trails_off(sentence))


def has_furniture(sentence: str) -> bool:
    """A byline or a credit has run into the sentence, and where it ends is not known."""
    return bool(_GLUED.search(sentence))
