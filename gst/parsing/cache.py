"""Parses kept on disk, keyed by the text and the parser."""

import hashlib
import json
import os
import sqlite3
import threading
import zlib
from contextlib import suppress
from dataclasses import fields
from operator import attrgetter
from pathlib import Path

from platformdirs import user_cache_path

from gst.parsing.interface import Parser
from gst.sentence import Sentence, Span, Token

_FILE_NAME = "parses-1.sqlite"  # the number is the format's version
_LOCK_WAIT = 30  # seconds
_FIELDS = attrgetter(*(field.name for field in fields(Token)))


def cache_folder() -> Path:
    """``GST_CACHE_DIR``, or the system's usual place."""
    return Path(os.environ.get("GST_CACHE_DIR") or user_cache_path("gst")).expanduser()


class CachedParser:
    """A parser that remembers. Threads and processes may share the cache.

    A cache that is damaged or cannot be written only costs time: the text is parsed again.
    """

    def __init__(self, parser: Parser, folder: Path | None = None) -> None:
        self._parser = parser
        self._path = (folder or cache_folder()) / _FILE_NAME
        self._lock = threading.Lock()
        self._connections: dict[int, sqlite3.Connection] = {}  # none may cross a fork
        self.signature = parser.signature

    def split(self, paragraph: str) -> list[Span]:
        return self._parser.split(paragraph)

    def parse(self, text: str) -> Sentence:
        if (sentence := self.lookup(text)) is None:
            sentence = self._parser.parse(text)
            rows = list(map(_FIELDS, sentence.tokens))
            packed = zlib.compress(json.dumps([sentence.text, rows]).encode(), 1)
            self._execute("INSERT OR REPLACE INTO parses VALUES (?, ?)", self._key(text), packed)
        return sentence

    def lookup(self, text: str) -> Sentence | None:
        """The cached parse, if there is one."""
        for (packed,) in self._execute("SELECT tree FROM parses WHERE key = ?", self._key(text)):
            with suppress(zlib.error, ValueError, TypeError):
                parsed_text, rows = json.loads(zlib.decompress(packed))
                return Sentence(parsed_text, tuple(Token(*row) for row in rows))
        return None

    def _key(self, text: str) -> bytes:
        identity = f"{self.signature}\0{text}".encode(errors="surrogatepass")
        return hashlib.blake2b(identity, digest_size=16).digest()

    def _execute(self, statement: str, *values: bytes) -> list[tuple[bytes]]:
        with self._lock, suppress(OSError, sqlite3.Error):
            if os.getpid() not in self._connections:
                self._connections[os.getpid()] = self._connect()
            return self._connections[os.getpid()].execute(statement, values).fetchall()
        return []

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self._path, timeout=_LOCK_WAIT, isolation_level=None, check_same_thread=False
        )
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, tree BLOB)")
        return connection
