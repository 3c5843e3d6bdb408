"""A real HTTP server on loopback, and feeds to serve or save."""

import json
import os
import threading
import time
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append(
            SimpleNamespace(path=self.path, headers=self.headers, at=time.monotonic())
        )
        route = site.routes.get(self.path, (404, {}, b""))
        if isinstance(route, list):  # replies in turn; the last one stays
            route = route.pop(0) if len(route) > 1 else route[0]
        if callable(route) and (route := route(self)) is None:
            return
        status, headers, body = route if isinstance(route, tuple) else (200, {}, route)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class _Site(ThreadingHTTPServer):
    """``routes`` maps a path to a body, (status, headers, body), a function, or a list of them."""

    def __init__(self, routes, tls):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes, self.requests = routes, []
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)

    @property
    def paths(self):
        return [request.path for request in self.requests if request.path != "/robots.txt"]

    def handle_error(self, *_):
        pass  # a client that hangs up is what several tests are about


@pytest.fixture
def serve(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    sites = []

    def start(routes, tls=None):
        sites.append(site := _Site(routes, tls))
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        return site

    yield start
    for site in sites:
        site.shutdown()
        site.server_close()


@pytest.fixture(scope="session")
def story():
    """``story(7)`` is an item's fields and its page. The summary compresses ``source``."""

    def make(number, **changes):
        summary = f"The council has approved {number} homes."
        source = f"The council has approved {number} homes beside the canal, after a long debate."
        article = f"<p>Rain fell all day in the town.</p><p>{source} Work starts in May.</p>"
        fields = {
            "title": f"Homes, part {number}",
            "description": summary,
            "link": f"{number}.html",
        }
        page = f"<html><body><nav>Home</nav><article>{article}</article></body></html>"
        return SimpleNamespace(
            fields=fields | changes, summary=summary, source=source, article=article, page=page
        )

    return make


@pytest.fixture(scope="session")
def rss():
    """``rss({"title": ...}, ...)`` is the text of a feed with these items."""

    def make(*items, title="Courier"):
        entries = "".join(
            "<item>"
            + "".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in item.items())
            + "</item>"
            for item in items
        )
        return (
            '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>'
            f"<title>{escape(title)}</title><language>en</language>{entries}</channel></rss>"
        )

    return make


@pytest.fixture
def build(run_gst, tmp_path, monkeypatch):
    """Run ``gst build-corpus --rss ...`` in an empty folder, and read what it wrote."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GST_CACHE_DIR", str(tmp_path / ".cache"))

    def run(*arguments):
        result = run_gst("build-corpus", "--delay", 0, "--retries", 0, "--rss", *arguments)
        corpus = tmp_path / "corpus.jsonl"
        if result.exit_code == 0:
            lines = corpus.read_text("utf-8").splitlines() if corpus.exists() else []
            result.records = [json.loads(line) for line in lines]
            rows = result.stdout.partition("\nOutcome")[2].partition("\ntotal")[0].splitlines()
            counts = (row.rsplit(maxsplit=1) for row in rows[1:])
            result.outcomes = {name: int(count) for name, count in counts if count != "0"}
        return result

    return run


@pytest.fixture
def save_feed(tmp_path, story, rss):
    """``save_feed(1, 2)`` writes feeds/feed.rss with these stories, and their pages."""

    def save(*numbers, name="feed.rss"):
        (folder := tmp_path / "feeds").mkdir(exist_ok=True)
        for number in numbers:
            (folder / f"{number}.html").write_text(story(number).page)
        (folder / name).write_text(rss(*(story(number).fields for number in numbers)))
        return folder

    return save
