import pytest

from gst.cli.journal import NAME

FERRY = "The old ferry left the island on Monday with a cargo of sheep.\n"
FILES = {"a.txt": FERRY, "deep/b.md": f"# {FERRY}\n{FERRY}", "deep/empty.txt": ""}


@pytest.fixture
def compress(run_gst, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {**FILES, "photo.png": "", ".hidden/c.txt": FERRY}.items():
        path = tmp_path / "in" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return lambda *options: run_gst("compress", "--reranker", "none", "--jobs", 2, *options)


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != NAME)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def test_a_folder_goes_to_a_folder(compress, tmp_path):
    result = compress("in", "-o", "out")
    assert contents(tmp_path / "out") == {name: compress(f"in/{name}").stdout for name in FILES}
    assert "left out 1 file of no known kind" in result.stderr


def test_a_rerun_does_only_what_is_new_changed_or_missing(compress, tmp_path):
    def rerun(*options):
        return compress("in", "-o", "in/out", *options).stderr.splitlines()[-1]

    assert rerun() == "Wrote 3 files to in/out."
    assert rerun("--jobs", 1) == "Wrote 0 files to in/out; 3 finished before."
    (tmp_path / "in/a.txt").write_text("Changed.\n")
    (tmp_path / "in/out/deep/b.md").unlink()
    with (tmp_path / "in/out" / NAME).open("a") as journal:
        journal.write('{"version": 1, "outp')  # as a kill might leave it
    assert rerun() == "Wrote 2 files to in/out; 1 finished before."
    assert rerun() == "Wrote 0 files to in/out; 3 finished before."
    assert (tmp_path / "in/out/a.txt").read_text() == "Changed.\n"
    assert rerun("--rate", 1) == "Wrote 3 files to in/out."
    assert rerun("--rate", 1, "--rules", "en-news") == "Wrote 3 files to in/out."


def test_one_bad_file_does_not_stop_the_others(compress, tmp_path):
    (tmp_path / "in/bad.txt").write_bytes(b"\0\0\0\1")
    result = compress("in", "-o", "out")
    assert result.exit_code == 1
    assert "bad.txt is not a text file" in result.stderr
    assert contents(tmp_path / "out").keys() == FILES.keys()


def test_only_the_files_over_budget_are_withheld(compress, tmp_path):
    (tmp_path / "in/brief.txt").write_text("All well.\n")
    assert compress("in", "-o", "out", "--max-words", 2, "--overflow", "fail").exit_code == 3
    assert contents(tmp_path / "out").keys() == {"brief.txt", "deep/empty.txt"}


def test_named_files_go_into_a_folder_with_the_formats_suffix(compress, tmp_path):
    compress("in/a.txt", "in/deep/b.md", "--format", "jsonl", "-o", "out/")
    assert contents(tmp_path / "out").keys() == {"a.txt.jsonl", "b.md.jsonl"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in", "-o", "in"], "would replace"),
        (["in/a.txt", "-o", "in"], "would replace"),
        (["in", "-o", "in/a.txt"], "needs a folder"),
        (["in/a.txt", "in", "-o", "out"], "would both be"),
    ],
)
def test_no_file_is_lost_to_another(compress, tmp_path, arguments, message):
    result = compress(*arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert (tmp_path / "in/a.txt").read_text() == FERRY
