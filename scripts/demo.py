"""Installs Pagetrail into .venv, and opens a browser on the sample shop. Options go to `pagetrail start`."""

import sys

from bootstrap import hand_over, install_python_packages

if __name__ == "__main__":
    install_python_packages("render")
    hand_over("-m", "pagetrail", "start", "--demo", "--browser", *sys.argv[1:])
