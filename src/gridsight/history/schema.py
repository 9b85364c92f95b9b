"""The database's tables. Its `user_version` is the number of these steps that it has taken."""

import sqlite3

from gridsight.core.errors import Unavailable

# A released step is never edited: a change is a new step.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE runs (
            run INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL,
            started TEXT NOT NULL,
            version TEXT NOT NULL,
            series TEXT NOT NULL,
            planned INTEGER,
            batch_size INTEGER NOT NULL
        )""",
        """CREATE TABLE batches (
            run INTEGER NOT NULL REFERENCES runs,
            first INTEGER NOT NULL,
            games INTEGER NOT NULL,
            wins INTEGER NOT NULL,
            guesses INTEGER NOT NULL,
            strategies TEXT NOT NULL,
            cpu_seconds REAL NOT NULL,
            seconds REAL NOT NULL,
            engine TEXT NOT NULL,
            results BLOB NOT NULL,
            PRIMARY KEY (run, first)
        )""",
        """CREATE TABLE played (
            run INTEGER NOT NULL REFERENCES runs,
            number INTEGER NOT NULL,
            result TEXT NOT NULL,
            board TEXT NOT NULL,
            picture TEXT,
            moves BLOB NOT NULL,
            PRIMARY KEY (run, number)
        )""",
    ),
    ("ALTER TABLE played ADD COLUMN score INTEGER",),
    (
        "ALTER TABLE runs ADD COLUMN name TEXT",
        "ALTER TABLE batches ADD COLUMN verdicts TEXT",
        "ALTER TABLE batches ADD COLUMN advice BLOB",
        "ALTER TABLE played ADD COLUMN positions BLOB",
        "ALTER TABLE played ADD COLUMN commentary TEXT",
        """CREATE TABLE experiments (
            experiment INTEGER PRIMARY KEY AUTOINCREMENT,
            started TEXT NOT NULL,
            version TEXT NOT NULL,
            game TEXT NOT NULL,
            adviser TEXT NOT NULL,
            planned INTEGER NOT NULL
        )""",
        """CREATE TABLE opinions (
            experiment INTEGER NOT NULL REFERENCES experiments,
            number INTEGER NOT NULL,
            opinion BLOB NOT NULL,
            PRIMARY KEY (experiment, number)
        )""",
    ),
    # No table changes, but moves hold their reasons as data, which older releases cannot read.
    (),
    ("ALTER TABLE experiments ADD COLUMN setup TEXT",),
)


def migrate(database: sqlite3.Connection) -> None:
    """Brings a database up to date. Call it in a transaction, so that a failure changes nothing."""
    version = version_of(database)
    if version > len(MIGRATIONS):
        raise Unavailable(
            f"the history has format {version}, from a newer release; upgrade Gridsight to open it"
        )
    for step in MIGRATIONS[version:]:
        for statement in step:
            database.execute(statement)
    database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
