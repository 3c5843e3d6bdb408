"""``gst train``: the group of training commands."""

import click

from gst.cli.main import LazyGroup


@click.group(
    "train",
    cls=LazyGroup,
    modules={
        "crf": ("train_crf", "Train the CRF reranker on pairs of sentences."),
        "hisan": ("train_hisan", "Train or fine-tune the HiSAN reranker."),
        "idf": ("train_idf", "Count an idf table for the model-free ranking."),
    },
)
def command() -> None:
    """Train a reranker or an idf table.

    \b
    Examples:
      gst train crf corpus.jsonl -o my-crf
      gst train hisan corpus.jsonl --from hisan -o my-hisan
    """
