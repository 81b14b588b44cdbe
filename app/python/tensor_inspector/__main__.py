"""python -m tensor_inspector script.py ARGS"""

from ._imports import standard_imports

if __name__ == "__main__":
    standard_imports.follow_path()
    with standard_imports:
        from ._command import main
    main()
