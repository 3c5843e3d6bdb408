"""A teacher's trees for raw sentences, saved as they come so that a killed run resumes."""

import json
import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple
from pathlib import Path

from gst.parsing.asides import find_asides
from gst.parsing.pieces import written_forms
from gst.parsing.tokeniser import tokenise
from gst.sentence import Sentence, Token

_LENGTHS = range(4, 71)  # tokens; longer "sentences" are mostly lists or badly split
_SENTENCES_A_FILE = 1000
_SENTENCES_A_BATCH = 24

_log = logging.getLogger(__name__)


def taught_trees(
    texts: Iterable[str], parse: Callable[[Sequence[list[str]]], list[Sentence]], folder: Path
) -> list[Sentence]:
    sentences = [words for words in map(_words, dict.fromkeys(texts)) if len(words) in _LENGTHS]
    folder.mkdir(parents=True, exist_ok=True)
    trees = []
    for first in range(0, len(sentences), _SENTENCES_A_FILE):
        path = folder / f"{first}.json"
        if not path.exists():
            part = sorted(sentences[first : first + _SENTENCES_A_FILE], key=len)
            rows = [
                [tree.text, list(map(astuple, tree.tokens))]
                for start in range(0, len(part), _SENTENCES_A_BATCH)
                for tree in parse(part[start : start + _SENTENCES_A_BATCH])
            ]
            path.with_suffix(".partial").write_text(json.dumps(rows), encoding="utf-8")
            path.with_suffix(".partial").replace(path)
            _log.info("parsed %d of %d sentences", first + len(part), len(sentences))
        for text, tokens in json.loads(path.read_text(encoding="utf-8")):
            trees.append(Sentence(text, tuple(Token(*token) for token in tokens)))
    return trees


def _words(text: str) -> list[str]:
    """What the built-in parser's network would be given, which leaves out datelines."""
    asides = [span for span, _ in find_asides(text)]
    spans = [span for span in tokenise(text) if not any(a <= span[0] < b for a, b in asides)]
    return written_forms(text, spans)
