import os
import plistlib
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
lazy import getpass
lazy from xml.sax.saxutils import escape

import click

from pagetrail.cli.output import say
from pagetrail.errors import PagetrailError
from pagetrail.home import Home

_LABEL = "pagetrail"
_CREATE_NO_WINDOW = 0x08000000


class Service(NamedTuple):
    """A file that describes the daemon to the system, and the commands that switch it on and off."""

    file: Path
    content: bytes
    enable: list[list[str]]
    disable: list[list[str]]


@click.group()
def command() -> None:
    """Start the daemon at login, with systemd, launchd or Task Scheduler."""


@command.command()
def install() -> None:
    """Start the daemon now and at each login."""
    service = describe_service(sys.platform, Home.default().create())
    service.file.parent.mkdir(parents=True, exist_ok=True)
    service.file.write_bytes(service.content)
    for step in service.enable:
        if failure := _failure_of(step):
            raise PagetrailError(f"wrote {service.file}, but `{' '.join(step)}` failed: {failure}")
    say(f"Pagetrail now starts at login, by {service.file}.")


@command.command()
def uninstall() -> None:
    """Stop the daemon, and no longer start it at login. Your data stays."""
    service = describe_service(sys.platform, Home.default())
    if not service.file.exists():
        raise PagetrailError("no service is installed")
    failures = list(filter(None, map(_failure_of, service.disable)))
    service.file.unlink()
    caveat = f" It may still be running: {failures[0]}" if failures else ""
    say(f"Pagetrail no longer starts at login.{caveat}")


def describe_service(platform: str, home: Home) -> Service:
    # Quiet, since a service's output goes to a system log, which erasing cannot reach.
    start = [sys.executable, "-P", "-m", "pagetrail", "start", "--quiet"]
    return {"darwin": _launchd, "win32": _task_scheduler}.get(platform, _systemd)(start, home)


def _systemd(start: list[str], home: Home) -> Service:
    def quoted(text: str) -> str:
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%").replace("\n", "\\n") + '"'

    lines = [
        *("[Unit]", "Description=Pagetrail", "", "[Service]"),
        f"ExecStart={' '.join(quoted(part).replace('$', '$$') for part in start)}",
        f"Environment={quoted(f'PAGETRAIL_HOME={home.data}')}",
        *("Restart=on-failure", "RestartSec=5", "", "[Install]", "WantedBy=default.target", ""),
    ]
    folder, control = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config"), ["systemctl", "--user"]
    enable = [[*control, "daemon-reload"], [*control, "enable", "--now", _LABEL]]
    file = folder / "systemd" / "user" / f"{_LABEL}.service"
    return Service(file, "\n".join(lines).encode(), enable, [[*control, "disable", "--now", _LABEL]])


def _launchd(start: list[str], home: Home) -> Service:
    agent = {"Label": _LABEL, "ProgramArguments": start, "EnvironmentVariables": {"PAGETRAIL_HOME": str(home.data)}}
    content = plistlib.dumps(agent | {"RunAtLoad": True, "KeepAlive": {"SuccessfulExit": False}})
    file = Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"
    return Service(file, content, [["launchctl", "load", "-w", str(file)]], [["launchctl", "unload", "-w", str(file)]])


def _task_scheduler(start: list[str], home: Home) -> Service:
    """A task has no environment of its own, and pythonw no console, so a line of Python starts the daemon."""
    environment = f"dict(os.environ, PAGETRAIL_HOME={str(home.data)!r})"
    code = (
        f"import os, subprocess; subprocess.run({start!r}, env={environment}, creationflags={_CREATE_NO_WINDOW:#010x})"
    )
    task = f"""<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>{escape(getpass.getuser())}</UserId></LogonTrigger></Triggers>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
  </Settings>
  <Actions><Exec>
    <Command>{escape(str(Path(start[0]).with_name("pythonw.exe")))}</Command>
    <Arguments>{escape(subprocess.list2cmdline(["-c", code]))}</Arguments>
  </Exec></Actions>
</Task>
"""
    file, name = home.data / "task.xml", ["/TN", _LABEL]
    enable = [["schtasks", "/Create", *name, "/XML", str(file), "/F"], ["schtasks", "/Run", *name]]
    return Service(
        file, task.encode("utf-16"), enable, [["schtasks", "/End", *name], ["schtasks", "/Delete", *name, "/F"]]
    )


def _failure_of(step: list[str]) -> str:
    """Runs a command, and says why it failed, if it did."""
    try:
        result = subprocess.run(step, capture_output=True, text=True, errors="replace", check=False)
    except FileNotFoundError:
        return f"this system has no {step[0]}"
    return (result.stderr.strip() or f"status {result.returncode}") if result.returncode else ""
