"""The benchmark still runs. Its figures depend on the machine, so no test judges them."""

import re
import subprocess
import sys


def test_each_section_that_drives_the_pipeline_prints_its_figures(repository):
    sections = ["speed", "memory", "stages", "scale"]
    options = ["--sentences", "4", "--reranker", "none", "--no-bert", "--scale-size", "3"]
    command = [sys.executable, "-m", "benchmarks", *sections, *options]
    printed = subprocess.check_output(command, cwd=repository, encoding="utf-8")
    figures = dict(re.findall(r"^\| ([^|]+) \| ([\d.]+) \|", printed, re.MULTILINE))
    for row in ("bare parser", "none", "parser", "total", "3"):
        assert float(figures[row]) > 0, printed
