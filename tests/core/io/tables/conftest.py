"""This module holds the fixtures that the tests of tables share."""

import locale

import pytest

from slt_core.io.tables import choose_columns, read_table, to_dataset


@pytest.fixture(autouse=True)
def no_legacy_code_page(monkeypatch):
    """Guess encodings in the same way on every computer that runs the tests."""
    monkeypatch.setattr(locale, "getencoding", lambda: "UTF-8")


@pytest.fixture
def save(tmp_path):
    """Write text or bytes under a name that says nothing about the format."""

    def save(content):
        path = tmp_path / "table.dat"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def load(save):
    """From a file's content to its points, with the guessed or the given columns."""

    def load(content, **columns):
        table = read_table(save(content))
        return to_dataset(table, choose_columns(table, **columns))

    return load
