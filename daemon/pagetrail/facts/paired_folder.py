"""The copy of the extension that a browser loads unpacked, with what it needs to find and join this daemon."""

import json
import zlib
from pathlib import Path

from pagetrail.facts.keys import folder_key
from pagetrail.home import Home, extension_source
from pagetrail.storage.sqlite import Database

_MANIFEST = Path("manifest.json")
_LARGEST_VERSION_PART = 65_535


def write_paired_folder(home: Home, facts: Database, port: int) -> None:
    """Brings the folder up to date. Only what differs is written, since a browser may be running from the folder."""
    source = extension_source()
    files = {path.relative_to(source): path.read_bytes() for path in _files_in(source) if path.suffix != ".ts"}
    manifest = _stamped_manifest(files)
    files[Path("pairing.json")] = json.dumps({"port": port, "secret": folder_key(facts).secret}).encode()
    # Last, since a loaded extension renews itself when it finds another version there.
    del files[_MANIFEST]
    files[_MANIFEST] = manifest
    for name, content in files.items():
        target = home.extension / name
        if not target.exists() or target.read_bytes() != content:
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            target.write_bytes(content)
    for path in _files_in(home.extension):
        if path.relative_to(home.extension) not in files:
            path.unlink()


def _stamped_manifest(files: dict[Path, bytes]) -> bytes:
    """The manifest, with a last part to its version that changes with any file."""
    manifest = json.loads(files[_MANIFEST])
    checksum = zlib.crc32(b"".join(files[name] for name in sorted(files)))
    manifest["version"] += f".{checksum % _LARGEST_VERSION_PART}"
    return json.dumps(manifest, indent=2).encode()


def _files_in(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]
