"""Handles the library calls that count wherever they are made, even inside a model: losses, new processes and the like."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from types import FrameType

from .call_stack import CallStacks
from .journal import Journal
from .model_calls import ModelCalls
from .output_uses import OutputUses
from .places import Role
from .processes import Processes
from .training import Training
from .variables import arguments_of

# Two workers show whether they repeat each other, and more would only repeat the same steps.
_PROCESSES = 2
_MOST_PROCESSES = 8


class NotedCalls:
    def __init__(self, journal: Journal, stacks: CallStacks, training: Training, processes: Processes, models: ModelCalls,
                 uses: OutputUses) -> None:
        self._journal = journal
        self._stacks = stacks
        self._training = training
        self._processes = processes
        self._models = models
        self._loaded = models.loaded
        self._uses = uses
        self._starts: Counter[Hashable] = Counter()
        self._followed = 0

    def follow_processes_again(self) -> None:
        self._starts.clear()

    def enter(self, role: Role | None, frame: FrameType, has_failed: bool = False) -> bool:
        if role is Role.RECTANGLE and self._journal.latest_output is None:
            return False
        arguments = arguments_of(frame)
        context = self._stacks.context_of(frame.f_back, through_hidden=True)
        site = self._stacks.site_in(context)
        if role is Role.PROCESS_START:
            self._starts[context.call_stack] += 1
            is_followed = site is not None and self._starts[context.call_stack] <= _PROCESSES and self._followed < _MOST_PROCESSES
            self._followed += is_followed
            if not is_followed:
                self._journal.events.add("skipped-process")
            self._processes.begin_start(arguments[0][1], site if is_followed else None)
            return True
        if role is Role.LOAD_WEIGHTS:
            self._loaded.modules.add(id(arguments[0][1]))
        if site is None or role in (Role.LOAD_WEIGHTS, Role.LOAD_PROCESSOR, Role.OPEN_MODEL):
            return role is Role.OPEN_MODEL
        if role is Role.RECTANGLE:
            return self._uses.record_rectangle(dict(arguments), site)
        line = self._stacks.span_of(context.user_frames[0]) if context.user_frames else None
        if role is Role.TENSOR:
            if line:
                self._models.note_tensor(line, arguments[0][1], arguments[1][1])
            return line is not None
        if role is Role.LOSS:
            is_from_loader = line is None or line.reads_loaded_data
            return self._training.record_loss(frame.f_code.co_name, dict(arguments), site, is_from_loader, has_failed)
        if role is Role.OPTIMIZER_STEP:
            # torch.optim has other functions of this name. The one around `step` takes *args, which start with the optimizer.
            is_step = "profile_name" in frame.f_code.co_varnames
            return is_step and self._training.begin_step(id(frame), arguments[0][1][0], site)
        return self._training.note_backward(site) if role is Role.BACKWARD else self._training.note_optimizer()

    def leave(self, role: Role | None, frame: FrameType, value: object) -> bool:
        if role is Role.LOSS and value is None:  # A label beyond the head raises an error, in whichever batch it comes.
            return self.enter(role, frame, has_failed=True)
        if role is Role.LOAD_PROCESSOR and value is not None:
            self._loaded.add_processor(arguments_of(frame)[1][1], value)
        if role is Role.OPEN_MODEL:
            named = dict(arguments_of(frame))
            sources = [named.get("model_path"), *named.get("arguments", ()), *named.get("options", {}).values()]
            self._loaded.files.note_opened(named.get("self", value), next((one for one in sources if one is not None), None))
        if role is Role.PROCESS_START:
            self._processes.finish_start()
            return True
        return role is Role.OPTIMIZER_STEP and self._training.finish_step(id(frame))
