"""In gdb, `source` this file to get the commands tshow and treport. When plain Python runs it, it prints its own path."""

import importlib
import importlib.util
import os
import sys


def _register_commands() -> None:
    # Only this package is loaded, since its parent folder may hold libraries for a different Python than gdb's.
    if "tensor_inspector" not in sys.modules:
        package = os.path.join(os.path.dirname(os.path.realpath(__file__)), "__init__.py")
        spec = importlib.util.spec_from_file_location("tensor_inspector", package)
        assert spec is not None and spec.loader is not None
        sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[spec.name])
    importlib.import_module("tensor_inspector._gdb_commands").register()


if "gdb" in sys.modules:
    _register_commands()
elif __name__ == "__main__":
    print(os.path.abspath(__file__))
