"""A Dask cluster as the workers. If one of them dies, Dask hands its batches to another."""

import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from gst.errors import GstError, MissingExtraError, OptionError
from gst.jobs.pool import Pending

CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5.0


class Cluster:
    batch_size = 32  # enough work to hide the scheduler's cost for a task

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError as error:
            raise MissingExtraError("--scheduler", "dask") from error
        connect: Callable[..., Any] = distributed.Client
        try:
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise OptionError(
                f"{address!r} is not a scheduler's address, such as tcp://host:8786"
            ) from error
        except OSError as error:
            raise GstError(f"no Dask scheduler answers at {address}") from error
        self._address = address
        self._threads, self._counted = 0, -_RECOUNT_SECONDS

    @property
    def count(self) -> int:
        """The workers' threads, of which there may be more or fewer at any time."""
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            with _Translated(self._address):
                self._threads = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return self._threads

    def submit(self, function: Callable[[Any], Any], batch: Any) -> Pending:
        with _Translated(self._address):
            # The closure keeps Dask from searching the batch for its own collections.
            future = self._client.submit(lambda: function(batch), pure=False)
        return _Remote(future, self._address)

    def close(self) -> None:
        self._client.close()


class _Remote:
    def __init__(self, future: Any, address: str) -> None:
        self._future, self._address = future, address

    def done(self) -> bool:
        return bool(self._future.done())

    def result(self) -> Any:
        with _Translated(self._address):
            return self._future.result()


class _Translated:
    """Dask's failures as the library's own errors."""

    def __init__(self, address: str) -> None:
        self._address = address

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError

        if isinstance(error, KilledWorker):
            raise GstError("workers keep dying on this job; see their logs") from error
        if isinstance(error, ImportError):
            raise GstError(f"a worker lacks this version of gst: {error}") from error
        if isinstance(error, CancelledError | ClosedClientError | OSError):
            raise GstError(f"lost the Dask scheduler at {self._address}") from error
