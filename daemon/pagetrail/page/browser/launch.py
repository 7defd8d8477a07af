"""Opens a visible browser with the extension loaded.

Chrome ignores `--load-extension`, so the extension is loaded through the DevTools protocol. That runs over a
private pipe, which no other program can reach, and attaches to no page, so the browser behaves as it always does.
"""

import asyncio
import hashlib
import json
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import IO, Any

from pagetrail.errors import PagetrailError
from pagetrail.page.browser.find import QUIET_FLAGS, find_browser, needs_no_sandbox

START_SECONDS = 90
QUIT_SECONDS = 10
_FLAGS = (
    *QUIET_FLAGS,
    "--remote-debugging-pipe",
    "--enable-unsafe-extension-debugging",
    # The pipe would otherwise tell sites that a robot is at work, and some would refuse to sign the user in.
    "--disable-blink-features=AutomationControlled",
    # Leaves out the warning bar about the flag above.
    "--test-type",
)


@asynccontextmanager
async def open_browser(extension: Path, profile: Path, url: str) -> AsyncIterator[None]:
    """Shows `url`, and closes the browser on leaving, unless the user has done so."""
    program = find_browser()
    profile.mkdir(mode=0o700, parents=True, exist_ok=True)
    _pin_icon(extension, profile)
    log_file = profile / "output.log"
    command = [str(program), *_FLAGS, f"--user-data-dir={profile}", "about:blank"]
    with log_file.open("wb") as log:
        browser = _Browser([*command, "--no-sandbox"] if needs_no_sandbox() else command, log)
    try:
        try:
            await asyncio.wait_for(asyncio.to_thread(_show, browser, extension, url), START_SECONDS)
        except EOFError, OSError:
            raise PagetrailError(_why_not_started(program, log_file)) from None
        yield
    finally:
        await asyncio.to_thread(browser.quit)


def _pin_icon(extension: Path, profile: Path) -> None:
    """In a new profile, puts the icon on the toolbar, where it shows whether a page is recorded."""
    preferences = profile / "Default" / "Preferences"
    if preferences.exists():
        return
    # An unpacked extension's id comes from its path.
    path = str(extension.resolve()).encode("utf-16-le" if sys.platform == "win32" else "utf-8")
    extension_id = (
        hashlib.sha256(path).hexdigest()[:32].translate(str.maketrans("0123456789abcdef", "abcdefghijklmnop"))
    )
    preferences.parent.mkdir(exist_ok=True)
    preferences.write_text(json.dumps({"extensions": {"pinned_extensions": [extension_id]}}))


class _Browser:
    def __init__(self, command: list[str], log: IO[bytes]) -> None:
        (its_input, our_output), (our_input, its_output) = os.pipe(), os.pipe()
        self._calls, self._replies = os.fdopen(our_output, "wb", buffering=0), os.fdopen(our_input, "rb")
        try:
            self._process = _spawn(command, its_input, its_output, log)
        finally:
            os.close(its_input)
            os.close(its_output)

    def call(self, method: str, **parameters: object) -> Any:
        self._calls.write(json.dumps({"id": 1, "method": method, "params": parameters}).encode() + b"\0")
        while "id" not in (reply := json.loads(bytes(iter(self._next_byte, 0)))):
            pass
        if "error" in reply:
            raise PagetrailError(
                f"the browser refused {method}: {reply['error']['message']}. Update it, or leave out --browser "
                "and load the folder that `pagetrail status` names."
            )
        return reply["result"]

    def _next_byte(self) -> int:
        if not (byte := self._replies.read(1)):
            raise EOFError
        return byte[0]

    def quit(self) -> None:
        """A browser quits in good order when its pipe closes."""
        self._calls.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(QUIT_SECONDS)
        self._process.kill()
        self._process.wait()
        self._replies.close()


def _spawn(command: list[str], its_input: int, its_output: int, log: IO[bytes]) -> subprocess.Popen[bytes]:
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(end) for end in (its_input, its_output)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        pipes = f"--remote-debugging-io-pipes={handles[0]},{handles[1]}"
        inherited = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        return subprocess.Popen([*command, pipes], stdout=log, stderr=log, startupinfo=inherited)
    # The browser expects the pipe as descriptors 3 and 4.
    shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh"]
    return subprocess.Popen([*shell, *command], stdin=its_input, stdout=its_output, stderr=log)


def _show(browser: _Browser, extension: Path, url: str) -> None:
    browser.call("Extensions.loadUnpacked", path=str(extension))
    targets = browser.call("Target.getTargets")["targetInfos"]
    browser.call("Target.createTarget", url=url)
    for target in targets:
        if (target["type"], target["url"]) == ("page", "about:blank"):
            browser.call("Target.closeTarget", targetId=target["targetId"])


def _why_not_started(program: Path, log_file: Path) -> str:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return "there is no display to show a browser on. Run this on a desktop, or leave out --browser."
    return (
        f"{program} did not start; its output is in {log_file}. Close any window left from an earlier "
        "`pagetrail start --browser`, or set PAGETRAIL_BROWSER to another Chromium or Chrome."
    )
