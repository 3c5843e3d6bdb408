"""Where an item's article is: in the item, saved beside the feed, in the cache or on the web."""

import re
import warnings
from pathlib import Path
from urllib.parse import urljoin

from gst.corpus import furniture
from gst.corpus.items import Feed, Item
from gst.corpus.markup import decode_markup, html_to_text, tidy, without_c1_controls
from gst.corpus.matching import words_of
from gst.corpus.reasons import Reason, Skip
from gst.corpus.saved_files import linked_path, read_saved
from gst.corpus.web.addresses import is_web_url
from gst.corpus.web.cache import WebCache
from gst.errors import InputError

_SCHEME = re.compile(r"(?!file:)[a-z][a-z\d+.-]+:", re.IGNORECASE)
_MIN_EXTRA_WORDS = 3  # that the content must add to the summary
_CAPTIONS = ["//figcaption", "//*[contains(@class, 'caption')][string-length() < 500]"]


class NotCached(Exception):
    """The article is on the web, and has yet to be fetched."""

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.url = url


def full_content(content: str, summary: str) -> str:
    """The content that an item carries; "" if it is only a teaser."""
    text, promises_more = furniture.without_prompts(content)
    if promises_more or furniture.trails_off(text):
        return ""
    words, shown = words_of(text[: 2 * len(summary) + 200]), words_of(summary)
    repeats = words[: len(shown)] == shown[: len(words)]
    return "" if repeats and len(words) < len(shown) + _MIN_EXTRA_WORDS else text


def locate_page(item: Item, feed: Feed) -> Path | str:
    """A saved page, or a URL."""
    link = item.link
    if is_web_url(link):
        return link
    if not link or _SCHEME.match(link):
        raise Skip(Reason.NO_LINK)
    path = None if is_web_url(feed.location) else linked_path(link, Path(feed.location).parent)
    if path is not None:
        return path
    if link.startswith("/") and is_web_url(feed.site):
        try:
            return urljoin(feed.site, link)  # a saved copy of a feed whose links start at its site
        except ValueError as error:
            raise Skip(Reason.NO_LINK) from error
    raise Skip(Reason.OUTSIDE_FOLDER, f"{link}: the link leads out of the feed's folder")


def page_text(page: Path | str, cache: WebCache, max_bytes: int) -> str:
    """Raises ``NotCached`` for a URL that must be fetched first."""
    if isinstance(page, Path):
        if not page.is_file():
            raise Skip(Reason.PAGE_MISSING, f"{page}: no such file")
        try:
            data, content_type = read_saved(page, max_bytes), ""
        except InputError as error:
            raise Skip(Reason.NO_TEXT, f"{page}: {error}") from error
    elif resource := cache.get(page):
        data, content_type = resource.body, resource.content_type
    else:
        raise NotCached(page)
    try:
        text = extract_article(decode_markup(data, content_type))
    except Exception as error:  # no page, however strange, may end the run
        raise Skip(Reason.NO_TEXT, f"{page}: {error}") from error
    if not text:
        raise Skip(Reason.NO_TEXT)
    return text


def extract_article(page: str) -> str:
    """A page's own prose, a paragraph a line; "" if it has none."""
    with warnings.catch_warnings(action="ignore"):  # about its downloader, which is not used
        import trafilatura  # slow to load, and full-text feeds do without

    if "\0" in page[:1000] or page.startswith("%PDF"):
        return ""
    if not re.search(r"<(?:html|body|!doctype)\b", page[:100_000], re.IGNORECASE):
        text = html_to_text(page)  # a fragment or plain text, which trafilatura refuses
    else:
        # Its slower fallbacks find no more of the article than favor_recall does.
        found = trafilatura.extract(
            re.sub(r"^\s*<\?xml[^>]*>", "", without_c1_controls(page)),
            fast=True,
            favor_recall=True,
            include_comments=False,
            include_tables=False,
            prune_xpath=_CAPTIONS,
        )
        text = tidy(found or "")
    return "" if furniture.is_notice(text) else text
