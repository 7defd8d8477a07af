"""The state of the template folder, for commands that run while the daemon may not."""

import zlib
from contextlib import closing
from pathlib import Path

from pagetrail.control import ask_daemon
from pagetrail.facts.database import open_facts
from pagetrail.facts.settings import change_settings, read_settings
from pagetrail.home import Home
lazy from pagetrail.facts.template_versions import TemplateRegister
lazy from pagetrail.templates.read.folder import scan_templates


def notice_templates(home: Home) -> None:
    """Reads the folder if no daemon is watching it. An unchanged one is told by its dates, without loading a parser."""
    if ask_daemon(home):
        return
    with closing(open_facts(home)) as facts:
        mark = _mark_of(home.templates)
        if mark != read_settings(facts).templates_mark:
            TemplateRegister().update(facts, scan_templates(home.templates))
            change_settings(facts, templates_mark=mark)


def _mark_of(folder: Path) -> int:
    """A number that changes with the date of any file in the folder, and is 0 for an empty one."""
    dates = sorted((str(path), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.exists())
    return zlib.crc32(ascii(dates).encode()) if dates else 0
