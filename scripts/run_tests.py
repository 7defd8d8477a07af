"""Installs what the tests need, and runs them. Options go to pytest."""

import os
import shutil
import subprocess
import sys

from bootstrap import PYTHON, ROOT, hand_over, install_python_packages, install_tools, run

DEBIAN_PACKAGES = ["chromium", "firefox-esr", "fonts-liberation", "fonts-noto-core", "fonts-noto-cjk"]
HOW_TO_INSTALL = f"""The tests need Chromium (or Chrome) and Firefox, and this script may not install them.
  Debian:   sudo apt install {" ".join(DEBIAN_PACKAGES)}
  macOS:    brew install --cask google-chrome firefox
  Windows:  winget install Google.Chrome Mozilla.Firefox
Put Firefox on PATH. PAGETRAIL_BROWSER can name Chromium's program."""


def have_browsers() -> bool:
    find_chromium = [PYTHON, "-c", "from pagetrail.page.browser.find import find_browser; find_browser()"]
    has_chromium = subprocess.call(find_chromium, stderr=subprocess.DEVNULL) == 0
    return has_chromium and any(map(shutil.which, ("firefox-esr", "firefox")))


def install_browsers() -> None:
    if have_browsers():
        return
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        sys.exit(HOW_TO_INSTALL)
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    run(["apt-get", "update", "-qq"], HOW_TO_INSTALL)
    run(["apt-get", "install", "-qq", "--yes", "--no-install-recommends", *DEBIAN_PACKAGES], HOW_TO_INSTALL)


if __name__ == "__main__":
    install_python_packages("test")
    install_browsers()
    install_tools()
    os.chdir(ROOT)
    hand_over("-m", "pytest", "--numprocesses=auto", *sys.argv[1:])
