"""What setup.cfg cannot say: the optional compiled core, and rules/ as a part of the package."""

from setuptools import Extension, find_packages, setup

setup(
    packages=[*find_packages(include=["gst", "gst.*"]), "gst.rules.bundled"],
    package_dir={"gst": "gst", "gst.rules.bundled": "rules"},
    # Without a C compiler the install goes on, and gst.search uses its Python core.
    ext_modules=[
        Extension("gst.search.cython_core", ["gst/search/cython_core.pyx"], optional=True)
    ],
)
