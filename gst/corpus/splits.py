"""Which of the corpora's pairs are for training, which for dev, and which for testing."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gst.corpus.pairs import SPLITS, Pair, read_pairs
from gst.errors import InputError
from gst.ranking.manifest import fingerprint

_HELD_OUT_SHARE = 10  # one in so many
_MAX_HELD_OUT = 1000


class TrainingData(NamedTuple):
    train: list[Pair]
    dev: list[Pair]
    held_out: bool  # the corpora had no dev split, so ``dev`` was taken from their training pairs


def read_split(path: Path, split: str | None) -> list[Pair]:
    """As ``read_pairs``, but finding no pairs is an error that says what the file does have."""
    if pairs := list(read_pairs(path, split)):
        return pairs
    present = {pair.split for pair in read_pairs(path)}
    if not present:
        raise InputError(f"{path} has no pairs")
    names = " and ".join(name for name in SPLITS if name in present)
    raise InputError(f"{path} has no pairs in its {split} split, only in {names}")


def read_training_data(corpora: Sequence[Path], dev_corpus: Path | None) -> TrainingData:
    """The train splits, less any text that is also among the dev pairs."""
    train = [pair for path in corpora for pair in read_split(path, "train")]
    if dev_corpus is not None:
        dev = read_split(dev_corpus, "dev")
    else:
        dev = [pair for path in corpora for pair in read_pairs(path, "dev") if pair.split]
    if held_out := not dev:
        # By the text's hash, so that the choice does not depend on the order of the rows.
        count = min(len(train) // _HELD_OUT_SHARE, _MAX_HELD_OUT)
        dev = sorted(train, key=lambda pair: fingerprint(pair.text))[:count]
    if not (train := without(train, dev)):
        raise InputError("no pairs are left to train on: every one is also a dev pair")
    return TrainingData(train, dev, held_out)


def read_extra(corpora: Sequence[Path], dev: Sequence[Pair]) -> list[Pair]:
    """The train splits of further corpora, less any text that is among the dev pairs."""
    return without([pair for path in corpora for pair in read_split(path, "train")], dev)


def without(pairs: Sequence[Pair], others: Sequence[Pair]) -> list[Pair]:
    excluded = {fingerprint(pair.text) for pair in others}
    return [pair for pair in pairs if fingerprint(pair.text) not in excluded]
