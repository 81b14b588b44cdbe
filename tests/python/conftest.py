import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def programs():
    return Path(os.environ.get("TENSOR_INSPECTOR_BIN", ROOT / "build/bin"))


@pytest.fixture
def examples():
    """The code blocks of one language in a page of the manual."""
    return lambda page, language: [
        part.split("```")[0] for part in (ROOT / "docs" / page).read_text().split(f"```{language}\n")[1:]]


@pytest.fixture(autouse=True)
def private_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("TENSOR_INSPECTOR_SOCKET", str(tmp_path / "socket"))
