"""The installed package, as a user has it. `.ci/python` builds the wheel and runs these."""

import pytest
from helpers import BOMBER

import corelife


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def bomber(tmp_path):
    """A warrior that uses a setting and has a constant, in a file that the command can read too."""
    (tmp_path / "bomber.cl").write_text(BOMBER)
    return corelife.Warrior.from_file("bomber.cl")
