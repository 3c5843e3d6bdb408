"""Worker: FILE RERANKER -> the seconds that a sentence spends in each stage, on one core.

It samples the stack, which, unlike a tracing profiler, does not slow the Python stages alone.
"""

import json
import signal
import sys
import time
from pathlib import Path
from types import FrameType

from benchmarks import RATE
from gst import Compressor

INTERVAL = 0.0005  # seconds
STAGES = {
    "gst.parsing": "parser",
    "gst.rules": "rules",
    "gst.ranking": "ranking",
    "gst.realiser": "realiser",
}
OTHER = "search and the rest"  # the Cython core has no frames of its own


def stage_of(frame: FrameType | None) -> str:
    """The outermost stage on the stack, since one stage may borrow another's code."""
    stage = OTHER
    while frame is not None:
        package = ".".join(frame.f_globals.get("__name__", "").split(".")[:2])
        stage, frame = STAGES.get(package, stage), frame.f_back
    return stage


def time_stages(sentences: list[str], reranker: str) -> dict[str, float]:
    compressor = Compressor(rate=RATE, reranker=reranker, device="cpu", jobs=1)
    warm_up, timed = sentences[: len(sentences) // 4], sentences[len(sentences) // 4 :]
    list(compressor.compress_many(warm_up))
    seconds = dict.fromkeys([*STAGES.values(), OTHER], 0.0)
    last = time.perf_counter()

    def sample(_: int, frame: FrameType | None) -> None:
        # A signal waits for native code to return, so samples are weighed by the time between them.
        nonlocal last
        previous, last = last, time.perf_counter()
        seconds[stage_of(frame)] += last - previous

    signal.signal(signal.SIGALRM, sample)
    signal.setitimer(signal.ITIMER_REAL, INTERVAL, INTERVAL)
    list(compressor.compress_many(timed))  # with one job, the work stays on this thread
    signal.setitimer(signal.ITIMER_REAL, 0)
    return {stage: total / len(timed) for stage, total in seconds.items()}


if __name__ == "__main__":
    print(json.dumps(time_stages(Path(sys.argv[1]).read_text("utf-8").splitlines(), sys.argv[2])))
