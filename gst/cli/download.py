"""``gst download``: fetch a parser's models."""

import shlex
from pathlib import Path

import click

from gst.cli.options import stanza_dir_option
from gst.cli.terminal import note


@click.command("download")
@click.argument("source", type=click.Choice(["stanza"]))
@click.option(
    "--lang", default="en", show_default=True, metavar="CODE", help="The models' language."
)
@stanza_dir_option
def command(source: str, lang: str, stanza_dir: Path | None) -> None:
    """Fetch Stanza's models for a language.

    They go to Stanza's own folder, unless you name another. Files that are there and intact are
    skipped, so a second run resumes the first. The built-in English parser needs no download.

    \b
    Examples:
      gst download stanza
      gst download stanza --lang de
      gst download stanza --lang fr --stanza-dir models/stanza
    """
    from gst.parsing.stanza_models import StanzaModels

    models = StanzaModels(lang, stanza_dir)
    note(f"Fetching Stanza's models for {lang!r} into {models.folder}; this may take minutes.")
    models.download()
    models.load()
    options = ["--parser", source, "--lang", lang]
    if stanza_dir:
        options += ["--stanza-dir", str(stanza_dir)]
    note(f"Done. Use them with: gst compress {shlex.join(options)} FILE")
