"""SQLite files that hold nothing that cannot be made again."""

import sqlite3
from pathlib import Path

from rubricator.errors import RubricatorError


def open_cache(path: Path, schema: str) -> sqlite3.Connection:
    """A connection that commits each statement. A file that is no database is started afresh."""
    try:
        try:
            return _connect(path, schema)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise
            path.unlink()
            return _connect(path, schema)
    except sqlite3.Error as error:
        raise RubricatorError(f"cannot use the cache {path}: {error}") from error


def _connect(path: Path, schema: str) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=30, isolation_level=None)
    try:
        connection.executescript(f"PRAGMA synchronous = OFF; {schema}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
