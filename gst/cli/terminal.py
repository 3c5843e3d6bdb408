"""Messages and progress on stderr, and text that is safe to show in a terminal."""

import re
import sys
import threading
import time
from types import TracebackType
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    import rich.progress

# C0 and C1 controls but for tab and newline, bidirectional overrides, and lone surrogates.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SECONDS_BEFORE_BAR = 1.0


def escape(text: str) -> str:
    """Spell out the characters that a terminal would obey, such as ``\\x1b``."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def note(message: str) -> None:
    """Print on stderr, above the progress bar if there is one."""
    print(escape(message), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    note(f"warning: {message}")


def report_error(message: str) -> None:
    note(f"error: {message}")


def echo(text: str = "") -> None:
    """Print a line that may hold a user's text on stdout, as UTF-8."""
    click.echo(escape(text).encode())


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class Progress:
    """A bar on stderr, shown only in a terminal and only once the work has proved to be long.

    with Progress("Parsing", total=len(texts)) as progress:
        for text in texts:
            progress.advance()
    """

    def __init__(self, description: str, total: float | None = None, *, show: bool = True) -> None:
        self._description = description
        self._total = total
        self._completed = 0.0
        self._show = show and sys.stderr.isatty()
        self._started = time.monotonic()
        self._bar: rich.progress.Progress | None = None
        self._lock = threading.Lock()
        # The first step may be the long one.
        self._timer = threading.Timer(_SECONDS_BEFORE_BAR, self._draw)

    def advance(self, amount: float = 1) -> None:
        self.update(self._completed + amount)

    def update(
        self, completed: float, total: float | None = None, description: str | None = None
    ) -> None:
        self._completed = completed
        self._total = self._total if total is None else total
        self._description = description or self._description
        if time.monotonic() - self._started >= _SECONDS_BEFORE_BAR:
            self._draw()

    def _draw(self) -> None:
        with self._lock:
            if self._show:
                self._bar = self._bar or _start_bar()
                self._bar.update(
                    self._bar.task_ids[0],
                    completed=self._completed,
                    total=self._total,
                    description=escape(self._description),
                )

    def __enter__(self) -> "Progress":
        if self._show:
            self._timer.start()
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._timer.cancel()
        with self._lock:
            self._show = False
            if self._bar is not None:
                self._bar.stop()


def _start_bar() -> "rich.progress.Progress":
    from rich import console, progress

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    bar.add_task("", total=None)
    bar.start()
    return bar
