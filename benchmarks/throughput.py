"""Worker: FILE JOBS CONTENDER... -> each contender's sentences a second, once it is loaded.

The contenders take turns on each part of the text, so a slow spell of the machine hits them all.
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from benchmarks import BARE_PARSER, BERT_BATCH_SIZES, RATE
from gst import Compressor
from gst.parsing import load_parser

BERT = "google-bert/bert-base-multilingual-cased"
BERT_STRIDE = 3  # it is slow, so it gets every third sentence
ROUNDS = 4

Contender = Callable[[list[str]], int]  # returns the number of sentences that it did


def bare_parser(jobs: int) -> Contender:
    parser, pool = load_parser(), ThreadPoolExecutor(jobs)
    return lambda sentences: sum(1 for _ in pool.map(parser.parse, sentences))


def pipeline(reranker: str, jobs: int) -> Contender:
    compressor = Compressor(rate=RATE, reranker=reranker, device="cpu", jobs=jobs)
    return lambda sentences: sum(1 for _ in compressor.compress_many(sentences))


@cache
def load_bert() -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    return AutoTokenizer.from_pretrained(BERT), AutoModel.from_pretrained(BERT).eval()


def bert(batch_size: int, jobs: int) -> Contender:
    """In PyTorch at full precision, as LLMLingua-2 runs it, but padded no more than it must be."""
    import torch

    torch.set_num_threads(jobs)
    tokenizer, model = load_bert()

    def run(sentences: list[str]) -> int:
        sample = sorted(sentences[::BERT_STRIDE], key=len)
        with torch.inference_mode():
            for start in range(0, len(sample), batch_size):
                batch = sample[start : start + batch_size]
                model(**tokenizer(batch, padding=True, truncation=True, return_tensors="pt"))
        return len(sample)

    return run


def load(name: str, jobs: int) -> Contender:
    if name in BERT_BATCH_SIZES:
        return bert(BERT_BATCH_SIZES[name], jobs)
    return bare_parser(jobs) if name == BARE_PARSER else pipeline(name, jobs)


def race(sentences: list[str], contenders: dict[str, Contender]) -> dict[str, float]:
    for run in contenders.values():
        run(["The first sentence is always the slowest one, so nobody times it."] * 4)
    done, seconds = Counter[str](), dict.fromkeys(contenders, 0.0)
    for part in range(ROUNDS):
        for name, run in contenders.items():
            started = time.perf_counter()
            done[name] += run(sentences[part::ROUNDS])
            seconds[name] += time.perf_counter() - started
    return {name: done[name] / seconds[name] for name in contenders}


if __name__ == "__main__":
    path, jobs, *names = sys.argv[1:]
    loaded = {name: load(name, int(jobs)) for name in names}
    print(json.dumps(race(Path(path).read_text("utf-8").splitlines(), loaded)))
