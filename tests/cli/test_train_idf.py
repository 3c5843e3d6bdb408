import json
from math import log

import pytest

from gst.ranking.idf import load_idf

TEXT = "The café opened.\n\nThe café, the café!\nThe shop closed.\nThe shop opened.\n"


@pytest.fixture
def train(run_gst, tmp_path):
    def run(content, name="input.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        result = run_gst("train", "idf", tmp_path / name, "-o", tmp_path / "idf.json")
        assert (result.exit_code, result.stdout) == (0, ""), result.stderr
        return load_idf(tmp_path / "idf.json")

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_each_line_with_a_word_is_a_document(train, encoding):
    idf = train(TEXT.replace("\n", "\r\n").encode(encoding))
    assert [idf("the"), idf("Café"), idf("closed")] == pytest.approx([0, log(2), log(4)])


def test_a_corpus_gives_only_the_sources_of_its_training_split(train):
    rows = [("red fox", "train"), ("red hen", None), ("old cat", "train"), ("old red", "test")]
    records = [{"text": text, "references": ["cat"], "split": split} for text, split in rows]
    idf = train("\n".join(map(json.dumps, records)), "corpus.jsonl")
    assert [idf("red"), idf("old"), idf("cat")] == pytest.approx([log(3 / 2), log(3), log(3)])


def test_masks_neither_count_as_words_nor_make_numbers_look_rare(train):
    idf = train("in 1999\n" * 2 + "in ## <unk>\n" * 4 + "## in short\n" * 6)
    assert [idf("1999"), idf("unk")] == pytest.approx([log(12 / 6), log(12)])


def test_stdin_works_and_so_little_text_gets_a_warning(run_gst, tmp_path):
    result = run_gst("train", "idf", "-", "-o", tmp_path / "idf.json", input=TEXT)
    assert "4 terms from 4 documents" in result.stderr
    assert "warning: with fewer than 1,000 documents" in result.stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot read"),
        (b"\0\1\2\3\0\0\0\0", "not a text file"),
        (b"", "give more text"),
        (b"All of it on one line.", "give more text"),
    ],
)
def test_bad_input_leaves_the_old_table_alone(run_gst, tmp_path, content, message):
    source, table = tmp_path / "input.txt", tmp_path / "idf.json"
    table.write_text("old")
    if content is not None:
        source.write_bytes(content)
    result = run_gst("train", "idf", source, "-o", table)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert message in result.stderr
    assert table.read_text() == "old"


def test_the_table_never_replaces_its_input(run_gst, tmp_path):
    source = tmp_path / "input.txt"
    source.write_text(TEXT, "utf-8")
    assert run_gst("train", "idf", source, "-o", source).exit_code == 2
    assert source.read_text("utf-8") == TEXT
