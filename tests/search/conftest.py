import importlib

import pytest


@pytest.fixture(scope="session")
def cython_core():
    return pytest.importorskip("gst.search.cython_core", reason="installed without a C compiler")


@pytest.fixture(params=["python_core", "cython_core"])
def core(request):
    if request.param == "cython_core":
        return request.getfixturevalue("cython_core")
    return importlib.import_module("gst.search.python_core")
