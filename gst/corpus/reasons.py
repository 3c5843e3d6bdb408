"""Why an item gave no pair."""

from enum import Enum


class Reason(Enum):
    """Each has a label, and advice for a run that keeps nothing. They are in the order tested."""

    ALREADY_KEPT = "already in the corpus", "Run again when the feeds have new items."
    NO_SUMMARY = "no summary", "Try --from title, which needs only a headline."
    NO_TITLE = "no title", "Try --from summary."
    OTHER_LANGUAGE = "another language", "Name the feeds' language with --lang."
    BOILERPLATE = "boilerplate", "These summaries say nothing of their articles: try --from title."
    CUT_OFF = "cut-off teaser", "These summaries are the articles' openings: try --from title."
    TOO_SHORT = "too short", "Lower --min-words."
    NO_LINK = "no link or content", "Choose feeds whose items have a link or their full text."
    OUTSIDE_FOLDER = "link leaves the folder", "Save the pages in their feed's folder or below it."
    PAGE_MISSING = "saved page missing", "Save the pages where the feed's relative links point."
    OFFLINE = "not fetched (offline)", "Run once without --offline, to fetch the articles."
    PRIVATE_ADDRESS = "private address", "If you trust these feeds, add --allow-private."
    ROBOTS = "forbidden by robots.txt", "Choose feeds that carry the full text of their articles."
    FETCH_FAILED = "could not fetch", "See the warnings, and run again later: these are retried."
    NO_TEXT = "no article text", "The pages may need JavaScript or a login: try full-text feeds."
    COPY = "copy", "These feeds repeat a sentence of the article whole: try --from title."
    WEAK_MATCH = "weak match", "Try --from title, or lower --min-similarity."
    NOT_SHORTER = "not shorter", "Raise --max-rate, or try --from title."
    REWRITTEN = "rewritten", "Try --from title, or lower --min-alignment."
    ADDS_FACTS = "adds facts", "Try --from title, or raise --max-new-words."
    DUPLICATE = "duplicate", "The corpus has these pairs from other items: add other feeds."

    def __init__(self, label: str, advice: str) -> None:
        self.label = label
        self.advice = advice

    @property
    def is_passing(self) -> bool:
        """The article was out of reach, so the same settings may do better next time."""
        order = list(Reason)
        return self in order[order.index(Reason.OUTSIDE_FOLDER) : order.index(Reason.COPY)]


class Skip(Exception):
    """Ends the work on one item. ``problem`` is worth a warning, if there is one."""

    def __init__(self, reason: Reason, problem: str = "") -> None:
        super().__init__(problem or reason.label)
        self.reason = reason
        self.problem = problem


def furthest(reasons: list[Reason]) -> Reason:
    """Of the reasons for a summary's sentences, that of the one that came closest to a pair."""
    return max(reasons, key=list(Reason).index)
