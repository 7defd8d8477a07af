"""The copy of the extension that a browser loads unpacked, with what it needs to find and join this daemon."""

import json
from pathlib import Path

from pagetrail.home import Home, extension_source
from pagetrail.store.database import Database
from pagetrail.store.visitors import folder_secret


def write_paired_folder(home: Home, facts: Database, port: int) -> None:
    """Only what differs is written, since a browser may be running from the folder."""
    source = extension_source()
    files = {path.relative_to(source): path.read_bytes() for path in _files_in(source) if path.suffix != ".ts"}
    files[Path("pairing.json")] = json.dumps({"port": port, "secret": folder_secret(facts)}).encode()
    for name, content in files.items():
        target = home.extension / name
        if not target.exists() or target.read_bytes() != content:
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            target.write_bytes(content)
    for path in _files_in(home.extension):
        if path.relative_to(home.extension) not in files:
            path.unlink()


def _files_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]
