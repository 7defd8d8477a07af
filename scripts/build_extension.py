"""Builds the zip files for the Chrome Web Store and for addons.mozilla.org. They hold no credential."""

import argparse
import json
import zipfile
from pathlib import Path

from pagetrail.home import extension_source

SHIPPED = {".js", ".html", ".css", ".png"}
# Each store warns of the keys that only the other browser reads.
FOREIGN_KEYS = {
    "chromium": ("scripts", "browser_specific_settings"),
    "firefox": ("service_worker", "minimum_chrome_version"),
}


def build(browser: str, folder: Path) -> Path:
    source = extension_source()
    manifest = json.loads((source / "manifest.json").read_bytes())
    for key in FOREIGN_KEYS[browser]:
        manifest.pop(key, None)
        manifest["background"].pop(key, None)
    files = {
        path.relative_to(source).as_posix(): path.read_bytes() for path in source.rglob("*") if path.suffix in SHIPPED
    }
    files["manifest.json"] = json.dumps(manifest, indent=2).encode()

    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"pagetrail-{manifest['version']}-{browser}.zip"
    with zipfile.ZipFile(target, "w") as archive:
        # ZipInfo's fixed date makes the same source give the same bytes.
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("dist"), help="the folder to write to (default: dist)")
    folder = parser.parse_args().out
    for browser in FOREIGN_KEYS:
        print(build(browser, folder))


if __name__ == "__main__":
    main()
