import textwrap

import pytest

from gst.rules import load_rules


@pytest.fixture
def write_rules(tmp_path, monkeypatch):
    """Saves a rule file in the working folder, and gives its name."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="my.yaml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return name

    return write


@pytest.fixture
def load_text(write_rules):
    return lambda text: load_rules(write_rules(text))
