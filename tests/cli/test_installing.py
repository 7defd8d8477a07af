"""Installed outside the checkout, and started at login."""

import os
import plistlib
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from lxml import etree

from pagetrail.cli.service import describe_service
from support.chromium import Chromium
from support.daemon import Daemon
from support.driver import wait_until
from support.story import go_shopping

ROOT = Path(__file__).parents[2]


def test_the_wheel_runs_the_main_job_without_the_checkout_or_node(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv/bin/python"
    install = [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)
    # The dependencies are borrowed. The checkout's own .pth file is not read from there.
    (next(tmp_path.glob("venv/lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    daemon = Daemon(tmp_path / "daemon", [tmp_path / "venv/bin/pagetrail"])
    daemon.environment["PATH"] = ""
    daemon.start("--demo")
    try:
        with Chromium(daemon.home.extension, tmp_path / "profile") as browser:
            go_shopping(browser, wait_until(lambda: re.search(r"http://\S+/shop/", daemon.output))[0], daemon)
            daemon.wait_for_entry('Submitted form "Registration"')
            browser.page.goto(daemon.run("open", "--print").stdout.strip())
            assert "waterproof" in browser.page.inner_text("main")
    finally:
        daemon.stop()
    where = subprocess.check_output([python, "-c", "import pagetrail; print(pagetrail.__file__)"], text=True)
    assert where.startswith(str(tmp_path))


def test_each_systems_service_starts_this_python_on_this_home(stopped_daemon):
    home = stopped_daemon.home
    unit = describe_service("linux", home).content.decode()
    assert f'ExecStart="{sys.executable}"' in unit and f'"PAGETRAIL_HOME={home.data}"' in unit
    agent = plistlib.loads(describe_service("darwin", home).content)
    assert agent["EnvironmentVariables"] == {"PAGETRAIL_HOME": str(home.data)}
    assert "--quiet" in etree.fromstring(describe_service("win32", home).content).findtext(".//{*}Arguments")
    with subprocess.Popen(
        [*agent["ProgramArguments"], "--port", "0"], env=os.environ | agent["EnvironmentVariables"]
    ) as service:
        wait_until(lambda: stopped_daemon.status()["running"])
        service.terminate()


def test_a_system_without_its_service_manager_is_told_so(stopped_daemon, tmp_path):
    stopped_daemon.environment |= {"PATH": "", "HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    assert "this system has no" in stopped_daemon.run("service", "install", status=1).stderr
    assert "no longer starts" in stopped_daemon.run("service", "uninstall").stdout
    assert list(tmp_path.rglob("pagetrail.*")) == []
