"""A parser that is loaded on first use, since input that comes with its trees needs none."""

import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from gst.errors import InputError
from gst.parsing import load_parser
from gst.parsing.interface import MAX_TOKENS, Parser
from gst.sentence import Sentence, Span

_loading = threading.Lock()
_remembered: ContextVar[dict[tuple["LazyParser", str], Sentence]] = ContextVar("parses")


@dataclass(frozen=True)
class LazyParser:
    name: str
    lang: str
    stanza_dir: Path | None

    def load(self) -> Parser:
        with _loading:
            return load_parser(self.name, self.lang, self.stanza_dir)

    @property
    def signature(self) -> str:
        return self.load().signature

    def split(self, paragraph: str) -> list[Span]:
        return self.load().split(paragraph)

    def parse(self, text: str) -> Sentence:
        known = _remembered.get({})
        if (self, text) not in known:
            known[self, text] = self.load().parse(text)
        return known[self, text]

    @contextmanager
    def remembering(self) -> Iterator[None]:
        """Within this block, on this thread, no text is parsed twice."""
        token = _remembered.set({})
        try:
            yield
        finally:
            _remembered.reset(token)

    def parse_ahead(self, paragraphs: Iterable[str], threads: Executor) -> None:
        """While remembering: parse these paragraphs' sentences on several threads."""
        known = _remembered.get()
        texts = dict.fromkeys(text[a:b] for text in paragraphs for a, b in self.split(text))

        def parse(text: str) -> None:
            if text.count(" ") < MAX_TOKENS:
                with suppress(InputError):  # the engine will meet it again, and warn
                    known[self, text] = self.load().parse(text)

        if len(texts) > 1:
            list(threads.map(parse, texts))
