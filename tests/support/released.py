"""The released Pagetrail, taken from the project's history, for recording what today's code must open."""

import atexit
import io
import shutil
import sqlite3
import subprocess
import tarfile
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from support.daemon import Daemon
from support.driver import wait_until

RELEASED_COMMIT = "368d1db"
_TAKEN_IN = ("snapshots", "actions", "template_versions", "revisions")


@cache
def released_source() -> Path:
    """A folder with the released `daemon` and `extension`."""
    command = ["git", "archive", RELEASED_COMMIT, "daemon", "extension"]
    packed = subprocess.run(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, check=True).stdout
    folder = Path(tempfile.mkdtemp(prefix="pagetrail-released-"))
    atexit.register(shutil.rmtree, folder)
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        archive.extractall(folder)
    # It was written for Python 3.11, whose sqlite3.connect took a timeout by position.
    database = folder / "daemon/pagetrail/store/database.py"
    database.write_text(database.read_text().replace("as_uri(), LOCK_WAIT", "as_uri(), timeout=LOCK_WAIT"))
    return folder


class ReleasedDaemon(Daemon):
    """Runs the released code. It reads the databases with plain SQLite, since today's code would migrate them."""

    def __init__(self, folder: Path):
        super().__init__(folder)
        self.environment["PYTHONPATH"] = str(released_source() / "daemon")

    def start(self, *options, **process_options):
        super().start(*options, **process_options)
        # Its builder makes the views a moment after it answers.
        wait_until(lambda: self.home.views.exists() and self.query("PRAGMA user_version") != [(0,)])
        return self

    def upgraded(self) -> Daemon:
        """Stops this one, and gives today's code, not yet started, on the same home and port."""
        self.stop()
        today = Daemon(self.home.data.parent)
        today.port = self.port
        return today

    def query(self, sql, *values):
        with closing(sqlite3.connect(f"{self.home.views.as_uri()}?mode=ro", timeout=60, uri=True)) as views:
            views.execute("ATTACH ? AS facts", [f"{self.home.facts.as_uri()}?mode=ro"])
            return views.execute(sql, values).fetchall()

    def settle(self):
        behind = f"""
            SELECT 1 FROM facts.sqlite_sequence given LEFT JOIN progress USING (name)
            WHERE name IN {_TAKEN_IN} AND seq IS NOT progress.value UNION ALL SELECT 1 FROM work"""
        wait_until(lambda: not self.query(behind), timeout=200)
