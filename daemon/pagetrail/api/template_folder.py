"""The state of the template folder, for commands that run while the daemon may not."""

import time
import zlib
from contextlib import closing, suppress
from pathlib import Path

from pagetrail.control import ask_daemon
from pagetrail.facts.database import open_facts
from pagetrail.facts.settings import change_settings, read_settings
from pagetrail.home import Home
lazy from pagetrail.facts.template_versions import TemplateRegister
lazy from pagetrail.templates.read.folder import scan_templates

# A running daemon notices a save at once or, on a drive that gives no events, within three seconds.
_DAEMON_SECONDS = 4
_POLL_SECONDS = 0.02


def notice_templates(home: Home) -> None:
    """Has the folder as it is now brought into force. An unchanged one is told by its dates, with no parser loaded."""
    deadline = time.monotonic() + _DAEMON_SECONDS
    with closing(open_facts(home)) as facts:
        while (mark := mark_of(home.templates)) != (in_force := read_settings(facts).templates_mark):
            if not ask_daemon(home):
                TemplateRegister().update(facts, scan_templates(home.templates))
                change_settings(facts, templates_mark=mark)
                return
            # Erasing and importing clear the mark, and the daemon sets it again only at the next change.
            if in_force is None or time.monotonic() > deadline:
                return
            time.sleep(_POLL_SECONDS)


def mark_of(folder: Path) -> int:
    """A number that changes with the date of any file in the folder, and is 0 for an empty one."""
    dates = []
    for path in sorted(folder.rglob("*")):
        # A file that is about to replace another must not have the other brought into force once more.
        if path.suffix == ".partial":
            continue
        with suppress(OSError):
            dates.append((str(path), path.stat().st_mtime_ns))
    return zlib.crc32(ascii(dates).encode()) if dates else 0
