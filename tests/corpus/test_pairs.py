import csv
import gzip
import io
import json

import pytest

from gst.corpus.pairs import Pair, read_pairs, write_pairs
from gst.errors import InputError

ROWS = [
    ('"We will stay," the café\'s owner said, smiling.', '"We will stay," the owner said.'),
    ("Rain fell all night; the river rose, again.", "The river rose."),
    ("Two old boats sank.", "Two boats sank."),
]
PAIRS = [Pair(text, (reference,)) for text, reference in ROWS]
RECORDS = [{"text": text, "references": [reference]} for text, reference in ROWS]
JSON_LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
GOOGLE = "\n\n".join(
    json.dumps({"graph": {"sentence": text}, "compression": {"text": reference}}, indent=2)
    for text, reference in ROWS
)


def table(rows, delimiter=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    return stream.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content, name="pairs.txt", split=None):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_pairs(path, split))

    return read


LAYOUTS = {
    "json lines": JSON_LINES,
    "blank lines": "\n" + JSON_LINES.replace("\n", "\r\n\r\n"),
    "array": json.dumps(RECORDS, indent=1),
    "google": GOOGLE,
    "plain tsv": "".join(f"{text}\t{reference}\n" for text, reference in ROWS),
    "quoted tsv": table(ROWS, "\t"),
    "csv": table(ROWS),
    "semicolons": table(ROWS, ";"),
    "header": table([("Source", "Compression"), *ROWS]),
    "unknown header": table([("vorher", "nachher"), *ROWS]),
    "reference first": table([(b, a) for a, b in ROWS]),
    "title rows": table([("My pairs", ""), ("", ""), ("text", "reference"), *ROWS, ("", "")], ";"),
    "other order": table([("id", "summary", "sentence"), *((7, b, a) for a, b in ROWS)]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_layout_gives_the_same_pairs(read, layout, encoding):
    content = LAYOUTS[layout].encode(encoding)
    assert read(content) == read(gzip.compress(content)) == PAIRS


def test_a_header_may_name_titles_splits_and_several_references(read):
    rows = [("text", "ref 1", "ref 2", "Headline", "split"), ("a b c", "a", "b", "T", "Test")]
    assert read(table(rows)) == [Pair("a b c", ("a", "b"), "T", "test")]


def test_quotation_marks_in_plain_tsv_do_not_join_rows(read):
    pairs = read('"It rained all day.\tIt rained.\nThen it stopped."\tIt stopped.\n')
    assert [pair.text for pair in pairs] == ['"It rained all day.', 'Then it stopped."']


def test_what_is_written_is_read_back(tmp_path):
    pair = Pair(
        "Two old\u2028boats sank.",
        ("Two boats sank.",),
        title="Boats sink",
        split="dev",
        labels=(True, False, True, True),
        section="News",
        url="https://example.org/boats",
        date="2020-01-02",
        similarity=0.0,
        alignment_score=0.9,
    )
    write_pairs(tmp_path / "corpus.jsonl", [pair, *PAIRS])
    assert list(read_pairs(tmp_path / "corpus.jsonl")) == [pair, *PAIRS]
    assert json.loads(pair.to_line())["version"] == 1


def test_a_split_takes_its_own_pairs_and_those_with_none(read):
    splits = ["train", "validation", "test", None]
    content = "".join(json.dumps({**RECORDS[0], "split": name}) + "\n" for name in splits)
    assert [pair.split for pair in read(content, split="dev")] == ["dev", None]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('{"text": "a b", "references": ["a"]', "not valid JSON"),
        ('{"text": "a b"}', '"references" must be a list'),
        ('{"text": " ", "references": ["a"]}', '"text" is missing or empty'),
        ('{"text": "a b", "references": [3]}', "a reference is empty, or is not text"),
        ('{"text": "a b", "references": ["a"], "split": "tset"}', "train, dev or test"),
        ('{"text": "a b", "references": ["a"], "labels": "10"}', "list of 0 and 1"),
        ('{"text": "a \\ud800", "references": ["a"]}', "surrogate"),
        ('{"version": 2, "source": "a b"}', "version 2 is newer"),
        ('{"graph": {}}', "Google's layout"),
        ("[1]", "expected an object"),
    ],
)
def test_a_bad_record_is_reported_with_its_line(read, row, message):
    with pytest.raises(InputError, match=rf"pairs.txt, line 5: .*{message}"):
        read(f"{JSON_LINES}\n{row}\n{JSON_LINES}")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a b\ta\nc d\tc\nonly one cell\n", "line 3: expected 2 cells.* found 1"),
        ('a b,a\n"c\nd",c\ne,f,g\n', "line 4: expected 2 cells.* found 3"),
        ("text,reference\na b,a\nc, d,c\n", "line 3: 3 cells, but the header has 2"),
        ("reference,split\nIt fell.,test\n", "line 1: the header must name"),
        ("text,reference\na b,\n", "line 2: a reference is empty"),
        ('a b,a\n"c d,c\n', "line 2: badly quoted"),
        ('[\n{"text": "a", "references": "a"},\n{"text": 1}\n]', 'line 3: "text"'),
        (GOOGLE[:-5], "line 19: not valid JSON"),
        (gzip.compress(JSON_LINES.encode())[:-20], "cut short"),
        (b"\x00\x01\x02\x03" * 9, "not a text file"),
    ],
)
def test_other_faults_name_their_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"cannot read .*absent.jsonl"):
        list(read_pairs(tmp_path / "absent.jsonl"))


@pytest.mark.parametrize(
    ("title", "usable"), [("Boats lost", "Boats lost"), ("TWO BOATS SANK", None), (None, None)]
)
def test_a_title_that_is_the_reference_is_not_usable(title, usable):
    assert Pair("Two old boats sank.", ("Two boats sank.",), title).usable_title == usable


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("google/original-layout.json", 1),
        ("google/train.jsonl.gz", 6984),
        ("clarke-lapata/broadcast-test.jsonl", 1370),
    ],
)
def test_reads_the_public_sets(shared, name, count):
    assert len(list(read_pairs(shared / name))) == count
