import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def stanza_dir(request, tmp_path_factory):
    """Tiny models for "en" and "de", trained once and kept in pytest's cache."""
    stanza = pytest.importorskip("stanza", reason="the 'stanza' extra is not installed")
    recipe = HERE / "train_tiny_stanza.py"
    key = hashlib.sha256(recipe.read_bytes() + (HERE / "tiny.conllu").read_bytes()).hexdigest()
    cache = getattr(request.config, "cache", None)
    name = f"stanza-{stanza.__version__}-{key[:12]}"
    folder = cache.mkdir(name) if cache else tmp_path_factory.mktemp(name)
    if not (folder / "resources.json").exists():  # the recipe writes it last
        shutil.rmtree(folder)
        training = subprocess.run(
            [sys.executable, recipe, folder],
            env={**os.environ, "OMP_NUM_THREADS": "1"},
            capture_output=True,
            text=True,
        )
        assert training.returncode == 0, training.stderr
    return folder
