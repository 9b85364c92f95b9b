"""Lays out a history of each format, from the dumps in stored/."""

import sqlite3
from contextlib import closing
from pathlib import Path

from gridsight.history import schema

FORMATS = range(1, len(schema.MIGRATIONS) + 1)


def restore(home, version):
    home.mkdir()
    dump = (Path(__file__).parent / "stored" / f"history-{version}.sql").read_text("utf-8")
    with closing(sqlite3.connect(home / "history.sqlite")) as database:
        database.executescript(dump)
        assert schema.version_of(database) == version
    return home / "history.sqlite"


def rows_in(path):
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: database.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}
