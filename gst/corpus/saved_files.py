"""Feeds and pages on disk, and the fence around a feed's folder."""

import gzip
import re
import zlib
from pathlib import Path
from urllib.parse import unquote

from gst.errors import InputError


def read_saved(path: Path, max_bytes: int, *, whole: bool = True) -> bytes:
    """A file's bytes, or only the first of them, unzipped if need be."""
    try:
        with path.open("rb") as stream:
            zipped = stream.peek(2).startswith(b"\x1f\x8b")
            data = (gzip.open(stream) if zipped else stream).read(max_bytes + 1)  # noqa: SIM115
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError("the gzip file is cut short or damaged") from error
    except OSError as error:
        raise InputError(error.strerror or str(error)) from error
    if whole and len(data) > max_bytes:
        raise InputError(f"larger than {max_bytes / 1e6:g} MB (see --max-size)")
    return data


def linked_path(link: str, folder: Path) -> Path | None:
    """Where a link in a file of ``folder`` leads; None if that is outside it, symlinks followed."""
    link = re.sub(r"^file:/*", "/", link.replace("\\", "/"))
    # Browsers save "a%20b.html#top" as "a b.html"; wget keeps "page?id=3" as it is.
    spellings = (link, unquote(link.partition("#")[0].partition("?")[0]))
    try:
        folder = folder.resolve()
        paths = [(folder / spelling).resolve() for spelling in spellings]
        if not all(path.is_relative_to(folder) for path in paths):
            return None
        return next((path for path in paths if path.exists()), paths[-1])
    except (OSError, ValueError, RuntimeError):  # too long, a NUL, or a loop of symlinks
        return None
