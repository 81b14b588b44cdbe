"""In gdb, `source` this file for the commands tshow and treport. Run by Python itself, it prints where it is."""

import importlib
import importlib.util
import os
import sys


def _register_commands() -> None:
    # The package alone is loaded, since the folder around it may hold libraries for another Python than gdb's.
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
