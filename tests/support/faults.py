"""Rounds of real clicks under faults. The tests run a few, and scripts/fault_rounds.py many."""

import random
import resource
import time

import psutil

from support.driver import wait_until

FAULTS = ("kill", "down", "disk", "worker", "browser", "lost answer")
_PAGE = "<title>Faults</title><h1>Faults</h1><button>Click</button>"


class FaultRounds:
    """The browser must be tapped. `made` lists the labels of the clicks, in order."""

    def __init__(self, daemon, browser, sites, seed):
        self.daemon, self.browser, self.made = daemon, browser, []
        self._random, self._url = random.Random(seed), sites.add("/", _PAGE)
        daemon.show(browser, self._url)

    def play(self, fault=None):
        daemon, browser = self.daemon, self.browser
        self._click()
        match fault or self._random.choice(FAULTS):
            case "kill":
                time.sleep(self._random.random() / 20)
                daemon.kill()
                self._click()
                daemon.start()
            case "down":
                daemon.stop()
                self._click()
                self._wait_for_outbox()
                browser.stop_worker()
                daemon.start()
            case "disk":
                # No file may grow, which the daemon meets as it meets a full disk.
                process = psutil.Process(daemon.process.pid)
                process.rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
                self._click()
                time.sleep(0.3)
                process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
            case "worker":
                browser.stop_worker()
                self._click()
            case "browser":
                daemon.kill()
                self._click()
                self._wait_for_outbox()
                browser.restart()
                daemon.start()
                daemon.show(browser, self._url)
            case "lost answer":
                tap = browser.tap
                tap.intercept = lambda request: (tap.forward(request), None)[request.path == "/api/actions"]
                self._click()
                time.sleep(0.3)
                tap.intercept = tap.forward

    def logged(self):
        self._click()
        query = "SELECT label FROM entries WHERE action = 'click' ORDER BY number"
        wait_until(lambda: (self.made[-1],) in self.daemon.query(query))
        return [label for (label,) in self.daemon.query(query)]

    def _click(self):
        for _ in range(self._random.randint(1, 3)):
            self.made.append(label := f"Click {len(self.made)}")
            self.browser.evaluate("label => { document.querySelector('button').textContent = label }", label)
            self.browser.click("button")

    def _wait_for_outbox(self):
        """Only what has reached the outbox is promised to last."""
        holds = """async (label) => (await (await import("/background/outbox.js")).oldestEntries(5000))
          .some(({action}) => action?.target?.label === label)"""
        with self.browser.popup():
            self.browser.wait_for(holds, self.made[-1])
