"""Installs what the other scripts need, inside the checkout. It uses the standard library alone."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
TOOLS = ROOT / ".tools"
NODE_PROJECT = ROOT / "scripts" / "node"
_WINDOWS = sys.platform == "win32"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if _WINDOWS else "bin/python")
_TOOL_FOLDERS = [TOOLS, TOOLS / "Library" / "bin"] if _WINDOWS else [TOOLS / "bin"]


def install_python_packages(*extras: str) -> None:
    if sys.version_info < (3, 15):  # noqa: UP036
        sys.exit(f"Pagetrail needs Python 3.15 or newer; this is {sys.version.split()[0]}.")
    if not (ENVIRONMENT / "created").exists():
        remedy = "On Debian or Ubuntu, first run: sudo apt install python3-venv"
        run([sys.executable, "-m", "venv", ENVIRONMENT], remedy)
        (ENVIRONMENT / "created").touch()
    pip_install(f"Pagetrail[{','.join(extras)}]", ROOT / "pyproject.toml", "--editable", f".[{','.join(extras)}]")


def pip_install(name: str, source: Path, *arguments: str | Path) -> None:
    _once(name, source, [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments])


def install_tools() -> None:
    """Node and geckodriver, which only tests, linters and benchmarks use, and then their npm packages."""
    installer = ROOT / "scripts" / "install_tools.py"
    _once("Node and geckodriver", installer, [PYTHON, installer, TOOLS])
    npm = _TOOL_FOLDERS[0] / ("npm.cmd" if _WINDOWS else "npm")
    _once("npm packages", NODE_PROJECT / "package-lock.json", [npm, "ci", "--loglevel=error"], NODE_PROJECT)


def install_activitywatch() -> None:
    """In an environment of its own, since it pins old versions of libraries that Pagetrail uses."""
    folder = ROOT / ".venv-activitywatch"
    if not folder.exists():
        run([sys.executable, "-m", "venv", folder])
    pip = [PYTHON, "-m", "pip", "--python", folder, "install", "--quiet", "--disable-pip-version-check"]
    _once("ActivityWatch", Path(__file__), [*pip, "aw-server==0.12.*", "aw-core==0.5.16"])


def run(command: list[str | Path], remedy: str = "", folder: Path = ROOT) -> None:
    if status := subprocess.call(command, cwd=folder, env=_variables()):
        sys.exit(f"`{' '.join(map(str, command))}` failed with status {status}. {remedy}")


def hand_over(*arguments: str | Path) -> None:
    """Becomes the installed Python, so that it gets Ctrl+C and gives the exit status."""
    command = [str(PYTHON), *map(str, arguments)]
    if _WINDOWS:
        sys.exit(subprocess.call(command, env=_variables()))
    os.execve(command[0], command, _variables())


def _once(name: str, source: Path, command: list[str | Path], folder: Path = ROOT) -> None:
    """Runs the command unless it has succeeded since `source` last changed."""
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(name.encode() + source.read_bytes()).hexdigest()[:16]}"
    if not stamp.exists():
        print(f"Installing {name.removesuffix('[]')} into this checkout...", file=sys.stderr, flush=True)
        run(command, "Check the network and the disk, and try again.", folder)
        stamp.touch()


def _variables() -> dict[str, str]:
    return {**os.environ, "PATH": os.pathsep.join([*map(str, _TOOL_FOLDERS), os.environ.get("PATH", "")])}
