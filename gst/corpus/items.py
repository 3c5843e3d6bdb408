"""What a feed holds, whichever format it came in."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from gst.corpus.web.addresses import is_web_url, page_identity

_SPLIT_OF_TENTH = ("train",) * 8 + ("dev", "test")


@dataclass(frozen=True)
class Item:
    """One entry of a feed. Its texts are plain, with a line break between paragraphs."""

    title: str = ""
    summary: str = ""
    content: str = ""
    link: str = ""  # a URL, or a path relative to the feed
    guid: str = ""
    date: str = ""  # ISO 8601
    section: str = ""
    language: str = ""  # as declared, which may be wrong

    @property
    def article_id(self) -> str:
        """The same in every feed that links to the article, and wherever the feed is stored."""
        if is_web_url(self.link):
            return digest(page_identity(self.link))
        return digest(self.link or self.guid or self.title or self.summary)

    @property
    def split(self) -> str:
        return _SPLIT_OF_TENTH[int(self.article_id, 16) % 10]


@dataclass(frozen=True)
class Feed:
    location: str  # a URL or an absolute path
    title: str
    items: tuple[Item, ...]
    site: str = ""  # the home page
    warning: str = ""

    @property
    def name(self) -> str:
        """For records and reports, which should not show the user's folders."""
        if self.title:
            return self.title
        if is_web_url(self.location):
            return page_identity(self.location).partition("?")[0]
        return Path(self.location).name.encode(errors="replace").decode()


def digest(*parts: str) -> str:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=8).hexdigest()
