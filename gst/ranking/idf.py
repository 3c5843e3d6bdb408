"""Inverse document frequency: how much a word tells, judged by how rare it is."""

import json
import math
import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path

from gst.errors import ModelError
from gst.sentence import PUNCTUATION

FORMAT = "gst-idf"
VERSION = 1

_BUNDLED = Path(__file__).parent.parent / "models" / "idf" / "en.json"
_MAX_TABLE_SIZE = 200_000_000  # bytes
# Not \w, which would cut words at the vowel signs of many scripts.
_TERM = re.compile(rf"[^\s{re.escape(PUNCTUATION)}#$%&*+/<=>@\\^_|~]+")


def terms(text: str) -> list[str]:
    """What a table counts. It cuts at all punctuation, so that it suits any parser's tokens."""
    pieces = _TERM.findall(unicodedata.normalize("NFKC", text).casefold())
    return [piece for piece in pieces if piece.isalnum() or any(map(str.isalnum, piece))]


class Idf:
    """Call it on a word. A term that it has not seen counts as being in one document."""

    def __init__(self, documents: int, terms_by_frequency: Mapping[int, list[str]]) -> None:
        self._unseen = math.log(documents)
        self._values: dict[str, float] = {}
        for frequency, group in terms_by_frequency.items():
            self._values.update(dict.fromkeys(group, math.log(documents / frequency)))

    def __call__(self, word: str) -> float:
        """A word of several terms ("e-mail") is as rare as its rarest; punctuation gets 0."""
        if (value := self._values.get(word.casefold())) is not None:
            return value
        return max((self._values.get(term, self._unseen) for term in terms(word)), default=0.0)


def uniform_idf(word: str) -> float:
    """For a language with no table: only depth tells the words apart."""
    return 1.0


def load_idf(path: str | PathLike[str] | None = None) -> Idf:
    """A table that ``gst train idf`` wrote, or the bundled English one."""
    return _bundled_idf() if path is None else _read_idf(Path(path))


def format_idf(documents: int, frequencies: Mapping[str, int]) -> str:
    """A table's file. Terms are grouped by document frequency, so that it is quick to load."""
    groups: dict[int, list[str]] = {}
    for term, frequency in sorted(frequencies.items(), key=lambda item: (-item[1], item[0])):
        groups.setdefault(frequency, []).append(term)
    table = {
        "format": FORMAT,
        "version": VERSION,
        "documents": documents,
        "terms_by_frequency": {frequency: " ".join(group) for frequency, group in groups.items()},
    }
    return json.dumps(table, ensure_ascii=False, indent=1) + "\n"


@cache
def _bundled_idf() -> Idf:
    return _read_idf(_BUNDLED)


def _read_idf(path: Path) -> Idf:
    foreign = f"{path} is not an idf table, or is damaged; make one with 'gst train idf'"
    try:
        with path.open("rb") as stream:
            table = json.loads(stream.read(_MAX_TABLE_SIZE))
    except OSError as error:
        raise ModelError(f"cannot read the idf table {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise ModelError(foreign) from error
    try:
        if table["format"] != FORMAT:
            raise ModelError(foreign)
        if table["version"] > VERSION:
            raise ModelError(
                f"the idf table {path} has format version {table['version']:g}, newer than the "
                f"{VERSION} that this gst reads; upgrade gst"
            )
        documents = int(table["documents"])
        groups = {int(key): group.split() for key, group in table["terms_by_frequency"].items()}
        if not all(1 <= frequency <= documents for frequency in groups):
            raise ModelError(foreign)
        return Idf(documents, groups)
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise ModelError(foreign) from error
