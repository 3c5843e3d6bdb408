"""Fixtures for every test: hand-written trees, the command line, public data and isolation."""

import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from gst.parsing.conllu import read_conllu

REPOSITORY = Path(__file__).parent.parent
PUBLIC_DATA = Path(os.environ.get("GST_TEST_DATA", REPOSITORY.parent / "shared" / "data")).resolve()

_UPOS_BY_XPOS_PREFIX = {
    "NNP": "PROPN",
    "NN": "NOUN",
    "VB": "VERB",
    "MD": "AUX",
    "JJ": "ADJ",
    "RB": "ADV",
    "WRB": "ADV",
    "DT": "DET",
    "PDT": "DET",
    "PRP": "PRON",
    "EX": "PRON",
    "W": "PRON",
    "IN": "ADP",
    "RP": "ADP",
    "CC": "CCONJ",
    "CD": "NUM",
    "TO": "PART",
    "POS": "PART",
    "UH": "INTJ",
    "$": "SYM",
}


@pytest.fixture(scope="session", autouse=True)
def _isolated_environment(tmp_path_factory):
    """No test sees the user's settings or cache."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("GST_")]:
            patch.delenv(name)
        patch.setenv("GST_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY


@pytest.fixture(scope="session")
def shared():
    """The folder of public data sets (see corpora/README.md); skips the test without it."""
    if not PUBLIC_DATA.is_dir():
        pytest.skip(f"no public data in {PUBLIC_DATA}; GST_TEST_DATA names another folder")
    return PUBLIC_DATA


@pytest.fixture(scope="session")
def run_gst():
    """``run_gst("compress", path, input="...")`` gives ``exit_code``, ``stdout`` and ``stderr``.

    An exception that would reach the user as a traceback fails the test.
    """

    def run(*arguments, input=None, env=None):
        from gst.cli.main import main

        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(
            main, words, input=input, env=env, prog_name="gst", catch_exceptions=False
        )

    return run


@pytest.fixture(scope="session")
def make_sentence():
    """``make_sentence("Dogs/NNS/2/nsubj bark/VBP/0/root +././2/punct")``.

    A word is ``form/XPOS/head/deprel``, then optionally ``/lemma`` and ``/UPOS``. Heads count
    from 1, as in CoNLL-U. A leading ``+`` joins a word to the one before it.
    """

    def make(tree):
        words = tree.split()
        rows = []
        for number, word in enumerate(words, 1):
            form, xpos, head, deprel, lemma, upos = [*word.split("/"), "", ""][:6]
            joined = number < len(words) and words[number].startswith("+")
            columns = [str(number), form.removeprefix("+"), lemma or "_"]
            columns += [upos or _guess_upos(xpos, deprel), xpos, "_", head, deprel, "_"]
            rows.append("\t".join([*columns, "SpaceAfter=No" if joined else "_"]))
        return next(read_conllu(rows))

    return make


def _guess_upos(xpos, deprel):
    if deprel == "punct":
        return "PUNCT"
    if deprel.startswith(("aux", "cop")):
        return "AUX"
    if (xpos, deprel) == ("IN", "mark"):
        return "SCONJ"
    prefixes = _UPOS_BY_XPOS_PREFIX.items()
    return next((upos for prefix, upos in prefixes if xpos.startswith(prefix)), "X")
