"""The command behind bin/benchmark-corpus."""

import gzip
import json
import random
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from html import escape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import click

from gst.cli.corpus_tables import show_summaries
from gst.corpus.matching import Article
from gst.corpus.pairs import read_pairs
from gst.corpus.summary import summarise

ITEMS_A_FEED = 100
DISTRACTORS = 30
COMPARED = (
    "google/dev.jsonl",
    "clarke-lapata/written-train.jsonl",
    "clarke-lapata/broadcast-test.jsonl",
)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


class Story(NamedTuple):
    summary: str
    page: bytes


@click.group(invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    """Measure gst build-corpus. With no command, its speed on generated pages."""
    if context.invoked_subcommand is None:
        context.invoke(speed)


@main.command()
@click.option("--size", "sizes", type=int, multiple=True, default=(200, 2000), show_default=True)
@click.option("--pages", type=FOLDER, help="Repeat these real pages: DATA/rss/pages.")
def speed(sizes: tuple[int, ...], pages: Path | None) -> None:
    """Time whole runs on saved articles, start-up included."""
    click.echo("| Articles | Pairs | CPU (s) | Wall (s) | Rerun, CPU (s) |\n|---|---|---|---|---|")
    for size in sizes:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            stories = real_stories(pages) * size if pages else generated_stories()
            write_site(folder, islice(stories, size))
            (cpu, wall), (rerun, _) = timed_build(folder), timed_build(folder)
            pairs = len(list(read_pairs(folder / "corpus.jsonl")))
        click.echo(f"| {size:,} | {pairs:,} | {cpu:.1f} | {wall:.1f} | {rerun:.1f} |")


@main.command()
@click.argument("data", type=FOLDER)
@click.option("--sample", type=click.Path(path_type=Path), help="Write 50 random pairs here.")
def quality(data: Path, sample: Path | None) -> None:
    """Measure how often the source is found, and the yield of real summaries."""
    pairs, chance, found = list(read_pairs(data / "google" / "dev.jsonl")), random.Random(0), 0
    for index, pair in enumerate(pairs):
        others = chance.sample(pairs[:index] + pairs[index + 1 :], DISTRACTORS)
        lines = [other.text for other in others]
        lines.insert(chance.randint(0, DISTRACTORS), pair.text)
        found += Article("\n".join(lines)).closest(pair.references[0])[0][0] == pair.text
    click.echo(f"Source found among {DISTRACTORS} others: {found} of {len(pairs)}")

    with gzip.open(data / "rss" / "summaries-and-articles.jsonl.gz") as stream:
        rows = [json.loads(line) for line in stream]
    leads = [Story(row["summary"], html_page(row["article"].split("\n"))) for row in rows]
    for title, stories in ("pages", real_stories(data / "rss" / "pages")), ("summaries", leads):
        with tempfile.TemporaryDirectory() as name, serving(folder := Path(name)) as site:
            urls = [f"{site}/{feed}" for feed in write_site(folder, stories)]
            printed = build(folder, *urls, "--allow-private", "--delay", "0")
            outcomes = printed[printed.index("Outcome") :].partition("\n\n")[0]
            click.echo(f"\n{title}\n{outcomes}\n{printed.splitlines()[-1]}\n")
            pairs = list(read_pairs(folder / "corpus.jsonl"))
    summaries = [summarise(name, read_pairs(data / name)) for name in COMPARED]
    show_summaries([summarise("summaries", pairs), *summaries])
    if sample:
        chosen = chance.sample(pairs, min(50, len(pairs)))
        sample.write_text("".join(pair.to_line() for pair in chosen), "utf-8")


def generated_stories() -> Iterator[Story]:
    """Pages of forty sentences inside menus of 600 links; each summary shortens one sentence."""
    chance = random.Random(0)
    words = ["".join(chance.choices("bdeilmnoprstua", k=chance.randint(3, 9))) for _ in range(9000)]
    frame = "The {} and the {} have {} that {} with {} from the {} {} after {} {} were {} about {}."
    for _ in count():
        sentences = [frame.format(*chance.choices(words, k=11)) for _ in range(40)]
        links = (f'<li class="menu-item"><a href="/{w}">{w}</a></li>' for w in words[:600])
        paragraphs = map(" ".join, zip(sentences[::2], sentences[1::2], strict=True))
        summary = chance.choice(sentences).partition(" after ")[0] + "."
        yield Story(summary, html_page(paragraphs, f"<nav><ul>{''.join(links)}</ul></nav>"))


def real_stories(pages: Path) -> list[Story]:
    rows = map(json.loads, (pages / "index.jsonl").read_text("utf-8").splitlines())
    return [Story(r["summary"], gzip.decompress((pages / r["file"]).read_bytes())) for r in rows]


def html_page(paragraphs: Iterable[str], menu: str = "") -> bytes:
    article = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    return f"<!DOCTYPE html><html><body>{menu}<article>{article}</article></body></html>".encode()


def write_site(folder: Path, stories: Iterable[Story]) -> list[str]:
    """Save the pages and feeds that link to them, and return the feeds' names."""
    items, names = [], []
    for number, story in enumerate(stories):
        (folder / f"{number}.html").write_bytes(story.page)
        summary = escape(escape(story.summary))  # HTML inside XML
        items.append(f"<item><link>{number}.html</link><description>{summary}</description></item>")
    for start in range(0, len(items), ITEMS_A_FEED):
        names.append(f"feed-{start}.rss")
        channel = "<language>en</language>" + "".join(items[start : start + ITEMS_A_FEED])
        feed = f'<rss version="2.0"><channel>{channel}</channel></rss>'
        (folder / names[-1]).write_text(feed, "utf-8")
    return names


def build(folder: Path, *arguments: str) -> str:
    command = [sys.executable, "-m", "gst", "build-corpus", "--cache-dir", ".cache", "--rss"]
    return subprocess.check_output([*command, *arguments], cwd=folder, encoding="utf-8")


def timed_build(folder: Path) -> tuple[float, float]:
    """Seconds of CPU, and on the clock."""
    cpu, wall = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    build(folder, ".", "--offline")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu, time.perf_counter() - wall


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    handler = partial(_QuietHandler, directory=str(folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


if __name__ == "__main__":
    main(prog_name="bin/benchmark-corpus")
