"""Which outputs in a folder are finished, so that a rerun can skip them."""

import hashlib
import json
from pathlib import Path

from gst.errors import InputError

NAME = ".gst-finished.jsonl"
VERSION = 1


class Journal:
    """A line is added once an output is in place, so at worst a kill has work done twice."""

    def __init__(self, folder: Path, settings: str) -> None:
        self._folder, self._settings = folder, settings
        self._path = folder / NAME
        self._finished: dict[str, str] = {}
        content = self._path.read_bytes() if self._path.exists() else b""
        self._cut_short = bool(content) and not content.endswith(b"\n")
        for line in content.splitlines():
            try:
                entry = json.loads(line)
                if entry["version"] > VERSION:
                    raise InputError(f"{self._path} is from a newer gst; upgrade, or delete it")
                self._finished[entry["output"]] = entry["signature"]
            except (ValueError, KeyError, TypeError):
                continue

    def signature(self, source: Path) -> str:
        """Changes with the input's content and with the settings."""
        try:
            with source.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256")
        except OSError as error:
            raise InputError(f"cannot read {source}: {error.strerror}") from error
        digest.update(self._settings.encode())
        return digest.hexdigest()

    def has(self, output: Path, signature: str) -> bool:
        return self._finished.get(self._key(output)) == signature and output.is_file()

    def withdraw(self, output: Path) -> None:
        """Call this before an output is replaced, lest a kill leave it under its old signature."""
        if self._finished.get(self._key(output)):
            self.add(output, "")

    def add(self, output: Path, signature: str) -> None:
        entry = {"version": VERSION, "output": self._key(output), "signature": signature}
        with self._path.open("a", encoding="utf-8") as stream:
            stream.write("\n" * self._cut_short + json.dumps(entry) + "\n")
        self._cut_short = False

    def _key(self, output: Path) -> str:
        return output.relative_to(self._folder).as_posix()
