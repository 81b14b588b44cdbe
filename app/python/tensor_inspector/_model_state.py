"""Runs the user's model so that it leaves no trace."""

from __future__ import annotations

import contextlib
import sys
import threading
from collections.abc import Iterator
from typing import Any

from ._random_state import random_state_kept


def _freeze(root: Any, seen: set[int], stack: contextlib.ExitStack) -> None:
    """Puts a module and all below it into evaluation until the stack closes. `eval()` may be overridden to do more."""
    for module in root.modules():
        if id(module) in seen:
            continue
        seen.add(id(module))
        stack.callback(setattr, module, "training", module.training)
        if not isinstance(module, sys.modules["torch"].nn.modules.lazy.LazyModuleMixin):
            stack.callback(_put_back_attributes, module, dict(vars(module)))
        module.training = False
        # Observers and counters change even in evaluation. Going by `data` keeps a pending backward pass valid.
        for name, buffer in module.named_buffers(recurse=False):
            if not sys.modules["torch"].nn.parameter.is_lazy(buffer):
                stack.callback(_put_back, module, name, buffer, buffer.data.clone())


def _put_back_attributes(module: Any, before: dict[str, Any]) -> None:
    """Such as a recurrent model's hidden state, or a count of frames."""
    attributes = vars(module)
    for name in attributes.keys() - before.keys():
        del attributes[name]
    attributes.update(before)


def _put_back(module: Any, name: str, buffer: Any, values: Any) -> None:
    if buffer.shape != values.shape:
        buffer.data = values
    elif not buffer.is_sparse and not buffer.is_meta and not buffer.equal(values):  # Not every buffer can be written.
        buffer.data.copy_(values)
    if getattr(module, name) is not buffer:
        setattr(module, name, buffer)


@contextlib.contextmanager
def untouched(model: object) -> Iterator[None]:
    """Keeps every random state, and the mode, buffers and attributes of each torch module that is run, even from a function."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(random_state_kept())
        if torch := sys.modules.get("torch"):
            stack.enter_context(torch.no_grad())
            seen: set[int] = set()
            thread = threading.get_ident()

            def on_call(module: Any, _inputs: object) -> None:
                if threading.get_ident() == thread and id(module) not in seen:
                    _freeze(module, seen, stack)

            stack.callback(torch.nn.modules.module.register_module_forward_pre_hook(on_call).remove)
            if isinstance(owner := getattr(model, "__self__", model), torch.nn.Module):
                _freeze(owner, seen, stack)
        yield
