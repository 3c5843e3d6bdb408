"""What a parser is."""

from typing import Protocol

from gst.sentence import Sentence, Span

MAX_TOKENS = 250  # in one sentence


class Parser(Protocol):
    """Both methods may be called from several threads at once."""

    @property
    def signature(self) -> str:
        """Changes whenever the parses may change."""

    def split(self, paragraph: str) -> list[Span]:
        """Find the sentences, without the white space around them."""

    def parse(self, text: str) -> Sentence:
        """Parse a text as one sentence; raise ``InputError`` beyond ``MAX_TOKENS``."""
