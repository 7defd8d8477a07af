"""Finds Chromium, or a browser built on it."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from pagetrail.errors import PagetrailError

# A browser that Pagetrail starts contacts nothing of its own accord.
QUIET_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-quic",
    "--disable-sync",
    "--no-default-browser-check",
    "--no-first-run",
    "--no-pings",
)

_COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "brave-browser",
)
_MACOS_APPS = ("Chromium", "Google Chrome", "Microsoft Edge", "Brave Browser")
_WINDOWS_PROGRAMS = (
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "BraveSoftware/Brave-Browser/Application/brave.exe",
)


def find_browser() -> Path:
    if chosen := os.environ.get("PAGETRAIL_BROWSER"):
        if found := shutil.which(Path(chosen).expanduser()):
            return Path(found).absolute()
        raise PagetrailError(
            f"PAGETRAIL_BROWSER names {chosen}, which is not a program. "
            "Set it to the path of a Chromium or Chrome browser, or unset it."
        )
    for candidate in _candidates():
        if found := shutil.which(candidate):
            return Path(found)
    raise PagetrailError(
        "no browser was found. Install Chromium or Chrome (Debian: `sudo apt install chromium`; macOS: "
        "`brew install --cask google-chrome`; Windows: `winget install Google.Chrome`), "
        "or set PAGETRAIL_BROWSER to its path."
    )


def needs_no_sandbox() -> bool:
    """Chromium refuses to start its sandbox as root."""
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _candidates() -> Iterator[str]:
    yield from _COMMANDS
    for app in _MACOS_APPS:
        for folder in (Path("/Applications"), Path.home() / "Applications"):
            yield str(folder / f"{app}.app/Contents/MacOS/{app}")
    for program in _WINDOWS_PROGRAMS:
        for variable in ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)"):
            if variable in os.environ:
                yield str(Path(os.environ[variable], program))
