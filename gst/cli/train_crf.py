"""``gst train crf``: train the CRF reranker."""

import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gst.budget import Budget, count_words
from gst.cli.options import parser_options, rules_option
from gst.cli.terminal import Progress, echo, note, plural, warn
from gst.errors import InputError

if TYPE_CHECKING:
    from gst.corpus.labelling import Example
    from gst.corpus.pairs import Pair
    from gst.engine import Engine
    from gst.parsing.interface import Parser

_USEFUL_PAIRS = 1000
_WEAKEST_ALIGNMENT = 0.2

_path = click.Path(path_type=Path)


@click.command("crf")
@click.argument("corpora", nargs=-1, required=True, type=_path, metavar="CORPUS...")
@click.option("--output", "-o", required=True, type=_path, metavar="DIR", help="The model folder.")
@click.option(
    "--dev",
    type=_path,
    metavar="CORPUS",
    help="Pairs for the closing scores.  [default: the dev split, or a tenth held out]",
)
@click.option(
    "--pretrain",
    multiple=True,
    type=_path,
    metavar="CORPUS",
    help="A large or rough corpus for the cut classifier to start on. May be repeated.",
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, metavar="N", help="For the order of training."
)
@rules_option
@parser_options
def command(
    corpora: tuple[Path, ...],
    output: Path,
    dev: Path | None,
    pretrain: tuple[Path, ...],
    seed: int,
    rules: str | None,
    parser: str,
    lang: str,
    stanza_dir: Path | None,
) -> None:
    """Train the CRF reranker on the train split of each CORPUS, and score it on dev.

    A corpus is JSON Lines with "text" and "references", a two-column TSV or CSV file, or Google's
    original layout, gzipped or not. The rules are used only for the closing scores.

    \b
    Examples:
      gst train crf corpus.jsonl -o my-crf
      gst train crf train.tsv --dev dev.tsv --pretrain large.jsonl.gz -o my-crf
      gst compress --reranker my-crf --rate 0.6 article.txt
    """
    from gst.corpus.splits import read_split, read_training_data, without
    from gst.engine import Engine
    from gst.parsing import load_parser
    from gst.parsing.cache import CachedParser
    from gst.ranking.crf import KIND, WEIGHTS_FILE, Mix, load_crf
    from gst.ranking.crf_features import FEATURE_SET
    from gst.ranking.manifest import prepare_folder, write_model
    from gst.rules import load_rules
    from gst.training.crf import train_crf

    data = read_training_data(corpora, dev)
    rough = without([pair for path in pretrain for pair in read_split(path, "train")], data.dev)
    pairs = [*data.train, *rough]
    rule_set = load_rules(rules or ("en" if lang == "en" else "universal"))
    cached = CachedParser(load_parser(parser, lang, stanza_dir))
    prepare_folder(output)

    origin = " held out of the train split" * data.held_out
    note(f"Training on {plural(len(pairs), 'pair')}, with {len(data.dev):,}{origin} for dev.")
    _warn_of_weak_data(pairs)
    with Progress("Parsing", total=len(pairs)) as progress:
        weights = train_crf(
            _examples(data.train, cached, progress),
            _examples(rough, cached, progress),
            seed=seed,
            report=lambda stage, done: progress.update(done, 1, stage),
        )
    write_model(
        output,
        KIND,
        {WEIGHTS_FILE: weights.to_bytes()},
        settings={"features": FEATURE_SET, **dataclasses.asdict(Mix())},
        training={
            "corpora": [path.name for path in corpora],
            "pretraining": [path.name for path in pretrain],
            "pairs": len(pairs),
            "parser": cached.signature,
            "seed": seed,
        },
        trained_on=(pair.text for pair in pairs),
    )
    note(f"Wrote {output}. Use it with --reranker {output}")
    if data.dev:
        engine = Engine(cached, rule_set, load_crf(output), english=lang == "en")
        _show_scores(str(output), engine, cached, data.dev)
    else:
        warn("there are too few pairs to hold any out, so there are no dev scores")


def _warn_of_weak_data(pairs: Sequence["Pair"]) -> None:
    longer = sum(count_words(pair.references[0]) > count_words(pair.text) for pair in pairs)
    if 2 * longer > len(pairs):
        warn("most references are longer than their sources; are the columns swapped?")
    if len(pairs) < _USEFUL_PAIRS:
        warn(
            f"too few pairs to be useful: with under {_USEFUL_PAIRS:,}, the bundled model will "
            "probably do better. Gather more, or add a public corpus with --pretrain"
        )


def _examples(pairs: Sequence["Pair"], parser: "Parser", progress: Progress) -> Iterator["Example"]:
    from gst.corpus.labelling import label_pair

    too_long = unlike = 0
    for pair in pairs:
        progress.advance()
        try:
            examples = label_pair(pair, parser)
        except InputError:
            too_long += 1
            continue
        aligned = [one for one in examples if one.alignment_score >= _WEAKEST_ALIGNMENT]
        unlike += not aligned
        yield from aligned
    if too_long:
        warn(f"skipped {plural(too_long, 'pair')} too long to parse")
    if unlike:
        warn(f"skipped {plural(unlike, 'pair')} whose reference shares few words with its source")


def _show_scores(name: str, engine: "Engine", parser: "Parser", dev: Sequence["Pair"]) -> None:
    from gst.evaluation.report import format_table
    from gst.evaluation.scoring import Scorer
    from gst.evaluation.systems import System, baselines, compress_pairs

    systems = baselines(dev, Budget())
    with Progress("Scoring", total=(len(systems) + 3) * len(dev)) as progress:
        results = compress_pairs(engine, dev, Budget(), lambda pair: None, progress.advance)
        systems.insert(0, System(name, [result.compression for result in results]))
        everything, *_ = Scorer(dev, parser, progress.advance).score(systems, seed=0)
    echo("Dev scores, at free length and without titles")
    echo("\n".join(format_table([everything])).rstrip())
