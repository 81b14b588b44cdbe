"""Records in a DataLoader's first worker, which makes the first batch, and brings its steps back through a file."""

from __future__ import annotations

import os
import pickle
import shutil
import sys
import tempfile
from dataclasses import dataclass
from typing import Any, Callable

from .journal import Journal, Step
from .statements import Site


@dataclass
class WorkerStart:
    """Stands in for the loader's `worker_init_fn`, so that it is run however the worker is started."""

    original: Callable[[int], object] | None
    own_file: str
    site: Site
    spool: str
    most_bytes: int

    def __call__(self, worker: int) -> None:
        if self.original:
            self.original(worker)
        if worker == 0:
            from .recorder import Recorder  # Which imports this module.
            recorder = Recorder(self.own_file, self.most_bytes, self.site)
            recorder.journal.spool = lambda entry: self._write(entry, recorder.abandon)
            recorder.start(sys._getframe(0), in_worker=True)

    def _write(self, entry: Step | str, give_up: Callable[[], None]) -> None:
        """At once, since a worker may be ended at any moment."""
        try:
            with open(self.spool, "ab") as file:
                pickle.dump(entry, file, pickle.HIGHEST_PROTOCOL)
        except OSError:  # The trace has ended before the worker, or the disk is full.
            give_up()


class _Spool:
    def __init__(self, path: str) -> None:
        self.path = path
        self._position = 0
        # Our number for each of the worker's steps.
        self._numbers: list[int] = []

    def read_into(self, journal: Journal) -> None:
        try:
            with open(self.path, "rb") as file:
                file.seek(self._position)
                while not journal.is_full:
                    entry = pickle.load(file)
                    self._position = file.tell()
                    if isinstance(entry, str):
                        journal.note(entry)
                    else:
                        entry.inputs = [self._numbers[number] for number in entry.inputs]
                        self._numbers.append(journal.append(entry))
        except (FileNotFoundError, EOFError, pickle.UnpicklingError):  # The rest is not written yet.
            pass


class Workers:
    def __init__(self, journal: Journal, own_file: str) -> None:
        self._journal = journal
        self._own_file = own_file
        self._folder: str | None = None
        self._spools: list[_Spool] = []

    def equip(self, loader: Any, site: Site) -> None:
        """Until `unequip`, which must follow as soon as the workers have started."""
        self._folder = self._folder or tempfile.mkdtemp(prefix="tensor-inspector-")
        self._spools.append(_Spool(os.path.join(self._folder, str(len(self._spools)))))
        room = self._journal.most_bytes - self._journal.bytes
        loader.worker_init_fn = WorkerStart(loader.worker_init_fn, self._own_file, site, self._spools[-1].path, room)

    @staticmethod
    def unequip(loader: Any) -> None:
        if isinstance(loader.worker_init_fn, WorkerStart):
            loader.worker_init_fn = loader.worker_init_fn.original

    def collect(self) -> None:
        for spool in self._spools:
            spool.read_into(self._journal)

    def close(self) -> None:
        self.collect()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
