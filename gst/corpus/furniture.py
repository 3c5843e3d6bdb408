"""What English feeds and pages put around their prose: prompts, credits and advertising."""

import re

from gst.parsing.asides import DATELINE, find_asides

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
