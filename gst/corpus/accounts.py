"""What became of each item of a run."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from gst.corpus.pairs import Pair
from gst.corpus.reasons import Reason
from gst.corpus.summary import NO_SECTION, Table

_MAX_ADVICE = 3


class Outcome(NamedTuple):
    feed: str
    section: str
    pairs: int
    reason: Reason | None  # None if it gave pairs


@dataclass
class Run:
    feeds: list[str] = field(default_factory=list)  # their names
    problems: list[str] = field(default_factory=list)  # with whole feeds
    outcomes: list[Outcome] = field(default_factory=list)  # one an item
    retried: int = 0  # of the items, those that have left their feeds
    corpus: list[Pair] = field(default_factory=list)  # earlier runs' pairs too

    @property
    def added(self) -> int:
        return sum(outcome.pairs for outcome in self.outcomes)

    def feed_table(self) -> Table:
        names = [outcome.feed for outcome in self.outcomes]
        return self._table("Feed", names, (pair.feed for pair in self.corpus), self.feeds)

    def section_table(self) -> Table:
        names = [outcome.section or NO_SECTION for outcome in self.outcomes]
        held = (pair.section or NO_SECTION for pair in self.corpus)
        return self._table("Section", names, held, [])

    def reason_table(self) -> Table:
        counts = Counter(outcome.reason for outcome in self.outcomes)
        rows: list[tuple[str, ...]] = [("kept", f"{counts[None]:,}")]
        rows += [(reason.label, f"{counts[reason]:,}") for reason in Reason if counts[reason]]
        return Table(("Outcome", "Items"), [*rows, ("total", f"{len(self.outcomes):,}")])

    def advice(self) -> list[str]:
        """Why the run added nothing, and what to try; empty if it did add something."""
        if self.added:
            return []
        counts = Counter(outcome.reason for outcome in self.outcomes if outcome.reason)
        if not counts:
            return ["The feeds have no items. Check that they are the right ones."]
        if counts[Reason.ALREADY_KEPT]:
            return [Reason.ALREADY_KEPT.advice]
        return [
            f"{reason.label} ({count:,}): {reason.advice}"
            for reason, count in counts.most_common(_MAX_ADVICE)
        ]

    def _table(
        self, heading: str, names: list[str], held: Iterable[str | None], empty: list[str]
    ) -> Table:
        items, total, added = Counter(names), Counter(filter(None, held)), Counter[str]()
        for name, outcome in zip(names, self.outcomes, strict=True):
            added[name] += outcome.pairs
        order = sorted({*items, *total, *empty}, key=lambda n: (-total[n], -items[n], n))
        return Table(
            (heading, "Items", "New pairs", "All pairs"),
            [(name, f"{items[name]:,}", f"{added[name]:,}", f"{total[name]:,}") for name in order],
        )
