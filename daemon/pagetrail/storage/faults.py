"""Tells apart the ways in which storage fails, since each has its own remedy."""

import errno
import sqlite3

# A tuple, for `except`.
STORAGE_ERRORS = (sqlite3.DatabaseError, OSError)


def is_lack_of_space(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return _sqlite_name(error) in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_WRITE")


def is_damage(error: BaseException) -> bool:
    """Whether a database's bytes are not what SQLite wrote."""
    return _sqlite_name(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR_SHORT_READ"))


def fault_in_words(error: BaseException) -> str:
    if is_lack_of_space(error):
        return "the disk is full"
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def _sqlite_name(error: BaseException) -> str:
    return getattr(error, "sqlite_errorname", "")
