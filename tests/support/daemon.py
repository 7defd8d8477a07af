"""A real daemon, and the commands beside it, on a home of their own."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import zstandard

from pagetrail.control import ask_daemon, read_daemon_file
from pagetrail.facts.database import open_facts
from pagetrail.facts.pages import unpack
from pagetrail.home import Home
from pagetrail.views.database import open_views, views_are_current
from support.driver import wait_until


class Daemon:
    """Commands work whether or not it is started. A restart keeps the port."""

    def __init__(self, folder: Path, command=(sys.executable, "-m", "pagetrail")):
        folder.mkdir(parents=True, exist_ok=True)
        self.home = Home(folder / "home")
        self.command = [*map(str, command)]
        self.environment = {**os.environ, "PAGETRAIL_HOME": str(self.home.data), "PYTHONUNBUFFERED": "1"}
        self.port = 0
        self.process = None
        self._allowed = set()
        self._output = folder / "daemon-output.txt"

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """All that the daemon has printed, over all its runs."""
        return self._output.read_text(encoding="utf-8")

    def start(self, *options, **process_options):
        command = [*self.command, "start", "--port", str(self.port), *options]
        with self._output.open("ab") as output:
            self.process = subprocess.Popen(
                command, env=self.environment, stdout=output, stderr=output, **process_options
            )
        if "--demo" in options:
            self.home = self.home.demo

        def answer():
            assert self.process.poll() is None, self.output
            return ask_daemon(self.home)

        wait_until(answer)
        self.port = read_daemon_file(self.home).port
        return self

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait(60)
            self.process = None

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def run(self, *arguments, status=0, input=None):
        """Runs a command, which must end with `status` and without a traceback."""
        command = [*self.command, *map(str, arguments)]
        result = subprocess.run(
            command, env=self.environment, input=input or "", capture_output=True, encoding="utf-8", check=False
        )
        assert result.returncode == status and "Traceback" not in result.stderr, result.stderr or result.stdout
        return result

    def json_lines(self, *arguments):
        return [json.loads(line) for line in self.run(*arguments).stdout.splitlines()]

    def status(self):
        return self.json_lines("status", "--json")[0]

    def log(self, *options):
        return self.json_lines("log", "--json", *options)

    def sentences(self, *options):
        return [entry["text"] for entry in self.log(*options)]

    def records(self, *options):
        return self.json_lines("records", "--format", "json", *options)

    def wait_for_entry(self, words):
        """The first log entry whose sentence holds these words."""
        try:
            wait_until(lambda: self.query("SELECT 1 FROM entries WHERE instr(text, ?)", words), timeout=20)
        except AssertionError:
            raise AssertionError(f"{words!r} is not in {self.sentences()}") from None
        return next(entry for entry in self.log() if words in entry["text"])

    def wait_until_recorded(self, browser):
        """Waits until the latest visit is to the browser's page, and has a snapshot."""
        path = browser.evaluate("() => location.origin + location.pathname")
        latest = "SELECT number FROM visits WHERE instr(url, ?) = 1 AND time = (SELECT max(time) FROM visits)"
        wait_until(lambda: self.query(f"SELECT 1 FROM snapshots WHERE visit IN ({latest})", path), timeout=30)

    def show(self, browser, url):
        """Switches the site on, and opens the page."""
        if (host := urlsplit(url).hostname) not in self._allowed:
            self.allow(host)
        visits = self.query("SELECT count(*) FROM visits")
        browser.goto(url)
        wait_until(lambda: self.query("SELECT count(*) FROM visits") > visits, timeout=30)
        self.wait_until_recorded(browser)

    def query(self, sql, *values):
        """Rows from the facts or the views. It is much quicker than a command, for polling."""
        with closing(open_views(self.home)) as views:
            return views.execute(sql, values).fetchall()

    def settle(self):
        """Waits until the views and files hold all that has been acknowledged."""
        with closing(open_views(self.home)) as views:
            wait_until(lambda: views_are_current(views), timeout=200)

    def allow(self, *hosts):
        for host in hosts:
            self.run("sites", "allow", host)
            self._allowed.add(host)

    def write_template(self, name, text):
        """Saves a good template and, if the daemon runs, waits until it is in force."""
        (self.home.create().templates / name).write_bytes(text.encode())
        in_force = (
            "SELECT 1 FROM template_files f JOIN template_versions ON number = version WHERE f.file = ? AND content = ?"
        )
        if self.process:
            wait_until(lambda: self.query(in_force, name, text.encode()))

    def snapshots(self):
        """The JSON of each stored page version, oldest first."""
        with closing(open_facts(self.home)) as facts:
            stored = facts.execute("SELECT number FROM pages WHERE content NOTNULL ORDER BY number").fetchall()
            return [unpack(facts, page) for (page,) in stored]

    def places_holding(self, text):
        """The files whose name or bytes hold the text, and each compressed snapshot or view that does."""
        wanted = text.lower().encode()
        files = [path for path in self.home.data.rglob("*") if not path.is_relative_to(self.home.browser)]
        places = [
            str(path.relative_to(self.home.data))
            for path in files
            if wanted in path.name.lower().encode() or (path.is_file() and wanted in path.read_bytes().lower())
        ]
        packed = self.query(
            "SELECT text FROM passages UNION ALL SELECT findings FROM readings UNION ALL SELECT segmentation FROM readings"
        )
        places += ["a view" for (data,) in packed if wanted in zstandard.decompress(data).lower()]
        return places + ["a snapshot" for data in self.snapshots() if wanted in data.lower()]
