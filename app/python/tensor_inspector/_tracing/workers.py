"""Records steps in a DataLoader's first worker, which makes the first batch, and returns them through an unnamed temporary file."""

from __future__ import annotations

import os
import pickle
import sys
import tempfile
from dataclasses import dataclass
from typing import Any, Callable

from .journal import Journal, Step
from .statements import Site


@dataclass(frozen=True)
class SpoolAddress:
    """How a worker finds the spool file. The file has no name, so a run that is killed cannot leave it behind."""

    descriptor_path: str
    status: os.stat_result

    def append(self, entry: Step | str) -> None:
        # Once the trace has ended, the descriptor's number may be that of one of the script's own files.
        if not os.path.samestat(os.stat(self.descriptor_path), self.status):
            raise FileNotFoundError(self.descriptor_path)
        with open(self.descriptor_path, "ab") as file:
            if os.path.samestat(os.fstat(file.fileno()), self.status):
                pickle.dump(entry, file, pickle.HIGHEST_PROTOCOL)


@dataclass
class WorkerStart:
    """Replaces the loader's `worker_init_fn`, which runs whether the worker is forked or spawned."""

    original: Callable[[int], object] | None
    own_file: str
    site: Site
    spool: SpoolAddress
    most_bytes: int

    def __call__(self, worker: int) -> None:
        if self.original:
            self.original(worker)
        if worker == 0:
            from .recorder import Recorder  # Imported here to avoid a circular import.
            recorder = Recorder(self.own_file, self.most_bytes, self.site)
            recorder.journal.spool = lambda entry: self._write(entry, recorder.abandon)
            recorder.start(sys._getframe(0), in_worker=True)

    def _write(self, entry: Step | str, give_up: Callable[[], None]) -> None:
        """Writes immediately, since a worker may be terminated at any moment."""
        try:
            self.spool.append(entry)
        except OSError:  # The trace has ended before the worker, or the disk is full.
            give_up()


class _Spool:
    def __init__(self) -> None:
        self.file = tempfile.TemporaryFile()
        self.address = SpoolAddress(f"/proc/{os.getpid()}/fd/{self.file.fileno()}", os.fstat(self.file.fileno()))
        self._position = 0
        # For each of the worker's steps, its number in the main process.
        self._numbers: list[int] = []

    def read_into(self, journal: Journal) -> None:
        self.file.seek(self._position)
        try:
            while not journal.is_full:
                entry = pickle.load(self.file)
                self._position = self.file.tell()
                if isinstance(entry, str):
                    journal.note(entry)
                else:
                    entry.inputs = [self._numbers[number] for number in entry.inputs]
                    self._numbers.append(journal.append(entry))
        except (EOFError, pickle.UnpicklingError):  # The rest is not written yet.
            pass


class Workers:
    def __init__(self, journal: Journal, own_file: str) -> None:
        self._journal = journal
        self._own_file = own_file
        self._spools: list[_Spool] = []

    def install_hook(self, loader: Any, site: Site) -> None:
        """Replaces the loader's `worker_init_fn`. Call `remove_hook` as soon as the workers have started."""
        self._spools.append(_Spool())
        room = self._journal.most_bytes - self._journal.bytes
        loader.worker_init_fn = WorkerStart(loader.worker_init_fn, self._own_file, site, self._spools[-1].address, room)

    @staticmethod
    def remove_hook(loader: Any) -> None:
        if isinstance(loader.worker_init_fn, WorkerStart):
            loader.worker_init_fn = loader.worker_init_fn.original

    def collect(self) -> None:
        for spool in self._spools:
            spool.read_into(self._journal)

    def close(self) -> None:
        self.collect()
        while self._spools:
            self._spools.pop().file.close()
