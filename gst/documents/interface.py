"""What a document format is.

A format's reader cuts the input into units, lazily and in order. Units are pickled and worked on
apart, perhaps on other machines: ``passages`` finds a unit's prose, the engine compresses it, and
``render`` gives the unit's output. The outputs, joined, are the new document.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gst.budget import Budget
from gst.documents.excerpt import Excerpt
from gst.prose import Compression, Edit, Prose
from gst.sentence import Span

Scope = Literal["sentence", "paragraph", "document"]


@dataclass(frozen=True)
class ReadOptions:
    name: str = "text"  # of the input, for error messages
    scope: Scope = "sentence"
    budget: Budget = field(default_factory=Budget)
    lines: bool = False
    field: str | None = None  # tables
    max_cps: float | None = None  # subtitles


@dataclass(frozen=True)
class Passage:
    """A paragraph of prose, and its place in a unit's ``source``. It need not be picklable.

    The user's phrases and title are added to ``prose`` later, and so are ``excerpt.atoms``.
    """

    prose: Prose  # its text is ``excerpt.text``
    excerpt: Excerpt
    line: int  # in the input, for messages
    # In place of the user's budget and scope. Such a passage takes no part in a document's budget.
    budget: Budget | None = None
    scope: Scope | None = None
    # Text beside the prose that stays and yet counts against its budget, such as a speaker's name.
    label: str = ""
    # What to delete if a document's budget leaves nothing of the prose: its marker and line ends.
    extent: Span | None = None


@dataclass(frozen=True)
class Notice:
    """Something that the user should know about a line of the input."""

    line: int
    message: str
    over_budget: bool = False  # counted on stderr, and fatal with ``--overflow fail``


@dataclass(frozen=True)
class Unit:
    """A part of a document. This class has no prose, and so comes back as it is."""

    source: str  # the text that the passages' excerpts index, with its line ends
    line: int = 1  # where it starts in the input

    def passages(self) -> Sequence[Passage]:
        """The prose in ``source``, in order."""
        return ()

    def render(self, passages: Sequence[Passage], compressions: Sequence[Compression]) -> str:
        """The unit's part of the output document."""
        return rewrite(self.source, passages, compressions).compression

    def records(
        self, passages: Sequence[Passage], compressions: Sequence[Compression]
    ) -> Sequence[Compression]:
        """The unit's records for ``--format jsonl``."""
        return compressions

    def notices(
        self, passages: Sequence[Passage], compressions: Sequence[Compression]
    ) -> Iterator[Notice]:
        """Warnings, and the places where the budget was not met."""
        for passage, compression in zip(passages, compressions, strict=True):
            yield from (Notice(passage.line, warning) for warning in compression.warnings)
            if not compression.within_budget:
                yield Notice(passage.line, "", over_budget=True)


# Takes the input's lines, each with its line end as it was saved, and no byte-order mark.
Reader = Callable[[Iterable[str], ReadOptions], Iterator[Unit]]


def rewrite(
    source: str, passages: Sequence[Passage], compressions: Sequence[Compression]
) -> Compression:
    """The compression of a whole source, from those of its passages.

    Its nth alternative takes each passage's nth, or the passage's last if it has fewer.
    """
    depth = max((len(compression.alternatives) for compression in compressions), default=0)
    lists = [(compression, *compression.alternatives) for compression in compressions]
    best, *others = [
        [ranked[min(rank, len(ranked) - 1)] for ranked in lists] for rank in range(depth + 1)
    ]
    return _joined(source, passages, best, [_joined(source, passages, other) for other in others])


def _joined(
    source: str,
    passages: Sequence[Passage],
    compressions: Sequence[Compression],
    alternatives: Sequence[Compression] = (),
) -> Compression:
    edits: list[Edit] = []
    for passage, compression in zip(passages, compressions, strict=True):
        if passage.extent and not compression.compression.strip():
            edits.append(Edit(*passage.extent))
        else:
            edits += passage.excerpt.source_edits(compression.edits)
    return Compression.from_edits(
        source,
        edits,
        within_budget=all(compression.within_budget for compression in compressions),
        score=sum((compression.score for compression in compressions), 0.0),
        alternatives=alternatives,
        warnings=dict.fromkeys(warning for each in compressions for warning in each.warnings),
    )
