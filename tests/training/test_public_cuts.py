import csv
from pathlib import Path

import pytest

from gst.corpus.alignment import align
from gst.corpus.pairs import read_pairs
from gst.errors import InputError
from gst.ranking.manifest import fingerprint
from gst.training.public_cuts import public_sentences, restore_pairs

CORPORA = Path(__file__).parents[2] / "corpora"
TEXT = "On Monday, the town's old ferry didn't sail."


@pytest.fixture
def cuts(tmp_path):
    path = tmp_path / "cuts.tsv"
    path.write_text(f"fingerprint\tkept\tsplit\n{fingerprint(TEXT).hex()}\t0011101111\tdev\n")
    return path


def test_a_row_finds_its_sentence_and_keeps_the_marked_words(cuts):
    (pair,) = restore_pairs(cuts, ["Another sentence.", TEXT])
    assert (pair.text, pair.split) == (TEXT, "dev")
    assert pair.references == ("the town's ferry didn't sail",)


@pytest.mark.parametrize("sentence", ["Another sentence.", TEXT.replace("old ferry", "oldferry")])
def test_a_row_without_its_sentence_is_an_error(cuts, sentence):
    with pytest.raises(InputError, match="line 2: its sentence is not in the public data"):
        restore_pairs(cuts, [sentence])


def test_every_bundled_row_is_restored_and_none_trains_on_dev_or_test(shared):
    path = CORPORA / "public-cuts.tsv"
    pairs = restore_pairs(path, public_sentences(shared))
    with path.open(encoding="utf-8") as lines:
        assert len(pairs) == len(list(csv.DictReader(lines, delimiter="\t")))
    held_out = {
        pair.text
        for name in ("dev.jsonl", "test.jsonl")
        for pair in read_pairs(shared / "google" / name)
    }
    assert not held_out & {pair.text for pair in pairs if pair.split == "train"}


def test_the_edited_corpus_only_deletes():
    pairs = list(read_pairs(CORPORA / "edited.tsv"))
    assert {pair.split for pair in pairs} == {"train", "dev"}
    for pair in pairs[::10]:
        assert align(pair.text.split(), pair.references[0].split()).score > 0.7, pair.text
