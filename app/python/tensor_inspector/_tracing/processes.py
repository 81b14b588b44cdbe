"""Records in the child processes that multiprocessing starts, which return their facts through unnamed temporary files."""

from __future__ import annotations

import dataclasses
import os
import pickle
import sys
import tempfile
import threading
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from .entries import Loader, Sample, Step
from .journal import Journal
from .statements import Site

_ATTRIBUTE = "_tensor_inspector"
# The child runs unrecorded if it cannot import this package.
_START_IN_CHILD = """
try:
    import pickle
    pickle.loads(child).start()
except Exception:
    pass
"""


@dataclass(frozen=True)
class SpoolAddress:
    """How a worker finds the spool file. The file has no name, so a run that is killed cannot leave it behind."""

    descriptor_path: str
    status: os.stat_result

    def append(self, entry: object) -> None:
        # Once the trace has ended, the descriptor's number may be that of one of the script's own files.
        if not os.path.samestat(os.stat(self.descriptor_path), self.status):
            raise FileNotFoundError(self.descriptor_path)
        with open(self.descriptor_path, "ab") as file:
            if os.path.samestat(os.fstat(file.fileno()), self.status):
                pickle.dump(entry, file, pickle.HIGHEST_PROTOCOL)


@dataclass
class Child:
    """What a child process needs in order to record."""

    own_file: str
    # The user's line that started the process.
    site: Site
    spool: SpoolAddress
    most_bytes: int
    # The notes and events as they were last sent.
    sent: tuple[int, int] = (0, 0)

    def start(self) -> None:
        from .recorder import Recorder  # Imported here to avoid a circular import.
        Recorder(self.own_file, self.most_bytes, self).start(sys._getframe(0))

    def send(self, journal: Journal) -> None:
        """Writes what is new at once, since a worker may be terminated at any moment. Raises OSError if the trace has ended."""
        state = len(journal.notes), len(journal.events)
        if journal.unsent or state != self.sent:
            entries = [(kind, number, getattr(journal, kind)[number]) for kind, number in journal.unsent]
            journal.unsent, self.sent = {}, state
            self.spool.append((entries, journal.notes, journal.events))


@dataclass
class _StartOnArrival:
    """A spawned process gets its Process object pickled, and unpickling this attribute of it starts the recording."""

    child: Child

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return exec, (_START_IN_CHILD, {"child": pickle.dumps(self.child)})


class _Spool:
    def __init__(self, process: int) -> None:
        self.file = tempfile.TemporaryFile()
        self.address = SpoolAddress(f"/proc/{os.getpid()}/fd/{self.file.fileno()}", os.fstat(self.file.fileno()))
        self._process = process
        self._position = 0
        # For each of the child's entries, its number in this process.
        self._numbers: dict[str, dict[int, int]] = defaultdict(dict)

    def _renumbered(self, entry: Any) -> Any:
        steps, models = self._numbers["steps"], self._numbers["models"]
        if isinstance(entry, Step):
            return dataclasses.replace(entry, inputs=[steps[one] for one in entry.inputs if one in steps],
                                       model=None if entry.model is None else models.get(entry.model))
        if isinstance(entry, Sample):  # The process numbers only have to differ.
            return dataclasses.replace(entry, members=[steps[one] for one in entry.members if one in steps],
                                       process=entry.process * 100 + self._process)
        if isinstance(entry, Loader) and entry.step is not None:
            return dataclasses.replace(entry, step=steps.get(entry.step))
        return entry

    def _take(self, journal: Journal, kind: str, number: int, entry: Any) -> None:
        entry, known = self._renumbered(entry), self._numbers[kind]
        if number in known:
            earlier = getattr(journal, kind)[known[number]]
            if kind == "steps" and earlier.array is None:
                entry.array = None
            getattr(journal, kind)[known[number]] = entry
            journal.unsent[kind, known[number]] = None
        else:
            known[number] = journal.append(entry) if kind == "steps" else journal.store(kind, entry)

    def read_into(self, journal: Journal) -> None:
        self.file.seek(self._position)
        try:
            while not journal.is_full:
                entries, notes, events = pickle.load(self.file)
                self._position = self.file.tell()
                journal.events |= events
                for note in notes:
                    journal.note(note)
                for entry in sorted(entries, key=lambda entry: (entry[0] != "models", entry[0] != "steps", entry[1])):
                    self._take(journal, *entry)
        except (EOFError, pickle.UnpicklingError):  # The rest is not written yet.
            pass


class Processes:
    def __init__(self, journal: Journal, own_file: str) -> None:
        self._journal = journal
        self._own_file = own_file
        self._spools: list[_Spool] = []
        # By thread: the process that it is starting, and the child to record in it, if any.
        self._starting: dict[int, tuple[Any, Child | None]] = {}

    @property
    def is_starting(self) -> bool:
        return threading.get_ident() in self._starting

    @property
    def forked_child(self) -> Child | None:
        return self._starting.get(threading.get_ident(), (None, None))[1]

    def begin_start(self, process: Any, site: Site | None) -> None:
        """Without a site, the process is not followed. Call `finish_start` as soon as it has started."""
        child = None
        if site:
            self._spools.append(_Spool(len(self._spools) + 1))
            room = (self._journal.most_bytes - self._journal.bytes) // 2
            child = Child(self._own_file, site, self._spools[-1].address, max(room, 1))
            vars(process)[_ATTRIBUTE] = _StartOnArrival(child)
        self._starting[threading.get_ident()] = process, child

    def finish_start(self) -> None:
        process, _ = self._starting.pop(threading.get_ident(), (self, None))
        vars(process).pop(_ATTRIBUTE, None)

    def collect(self) -> None:
        for spool in self._spools:
            spool.read_into(self._journal)

    def close(self) -> None:
        self.collect()
        while self._spools:
            self._spools.pop().file.close()
