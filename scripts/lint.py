"""Lints all code, type-checks the source, and checks its layers and names."""

import tempfile
from pathlib import Path

from bootstrap import NODE_PROJECT, PYTHON, install_python_packages, install_tools, run

PROGRAMS = NODE_PROJECT / "node_modules" / ".bin"

if __name__ == "__main__":
    install_python_packages("test", "lint")
    install_tools()
    run([PYTHON, "-m", "ruff", "check"])
    run([PYTHON, "-m", "ruff", "format", "--check"])
    run([PYTHON, "-m", "mypy", "--strict"])
    run([PYTHON.with_name("lint-imports"), "--no-logo"])
    run([PYTHON, "scripts/check_names.py"])
    run([PROGRAMS / "eslint", "--config", NODE_PROJECT / "eslint.config.js", "--max-warnings=0", "."])
    run([PROGRAMS / "tsc", "--noEmit", "--project", NODE_PROJECT])
    with tempfile.TemporaryDirectory() as folder:
        run([PYTHON, "scripts/build_extension.py", "--out", folder])
        [package] = Path(folder).glob("*-firefox.zip")
        run([PROGRAMS / "web-ext", "lint", "--no-config-discovery", "--warnings-as-errors", "--source-dir", package])
