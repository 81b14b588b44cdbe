"""Runs the user's model without changing its state."""

from __future__ import annotations

import contextlib
import sys
import threading
from collections.abc import Iterator
from typing import Any

from ._random_state import random_state_kept


def _freeze(root: Any, seen: set[int], stack: contextlib.ExitStack) -> None:
    """Puts a module and its submodules into eval mode until the stack closes.

    `eval()` is avoided because it may be overridden to do more.
    """
    for module in root.modules():
        if id(module) in seen:
            continue
        seen.add(id(module))
        stack.callback(setattr, module, "training", module.training)
        if not isinstance(module, sys.modules["torch"].nn.modules.lazy.LazyModuleMixin):
            stack.callback(_restore_attributes, module, dict(vars(module)))
        module.training = False
        # Quantization observers and counters change even in eval mode. Using `data` keeps a pending backward pass valid.
        for name, buffer in module.named_buffers(recurse=False):
            if not sys.modules["torch"].nn.parameter.is_lazy(buffer):
                stack.callback(_restore_buffer, module, name, buffer, buffer.data.clone())


def _restore_attributes(module: Any, before: dict[str, Any]) -> None:
    """Restores plain attributes, such as a recurrent model's hidden state or a frame counter."""
    attributes = vars(module)
    for name in attributes.keys() - before.keys():
        del attributes[name]
    attributes.update(before)


def _restore_buffer(module: Any, name: str, buffer: Any, values: Any) -> None:
    if buffer.shape != values.shape:
        buffer.data = values
    elif not buffer.is_sparse and not buffer.is_meta and not buffer.equal(values):  # Not every buffer can be written.
        buffer.data.copy_(values)
    if getattr(module, name) is not buffer:
        setattr(module, name, buffer)


@contextlib.contextmanager
def preserving_state(model: object) -> Iterator[None]:
    """Restores the random state, and the mode, buffers and attributes of every torch module that runs.

    This includes modules that a plain function calls.
    """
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
