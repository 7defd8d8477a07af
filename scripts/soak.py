"""Browses in both browsers, with template edits and restarts, and fails if anything is lost or goes wrong."""

import argparse
import random
import re
import sys
import tempfile
import time
from difflib import unified_diff
from pathlib import Path

import psutil

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support import shop
from support.browsers import DRIVERS
from support.daemon import Daemon
from support.driver import Driver, wait_until
from support.servers import Sites

_MOST_GROWTH = 1.25


def megabytes(daemon: Daemon) -> float:
    process = psutil.Process(daemon.process.pid)
    return sum(each.memory_info().rss for each in (process, *process.children())) / 1e6


def buy_something(browser: Driver, url: str, generator: random.Random) -> list[str]:
    """The labels of its two clicks."""
    browser.goto(url)
    time.sleep(generator.random())
    position = generator.randrange(len(shop.PRODUCTS))
    browser.click(f"#products li:nth-child({position + 1}) a")
    browser.wait_for_url(f"{url}products/{list(shop.PRODUCTS)[position]}")
    time.sleep(0.3 + generator.random())
    browser.select("#details td")
    browser.click("#offer button")
    return [list(shop.PRODUCTS.values())[position]["name"], "Add to basket"]


def soak(daemon: Daemon, browsers: list[Driver], url: str, minutes: float, generator: random.Random) -> list[str]:
    """What went wrong. The daemon restarts only in the first half, so that a leak can show in the second."""
    start, clicks, edits, restarts, memory = time.monotonic(), [], 0, 0, []
    while (share := (time.monotonic() - start) / 60 / minutes) < 1:
        clicks += buy_something(generator.choice(browsers), url, generator)
        chance = generator.random()
        if chance < 0.15:
            edits += 1
            daemon.write_template(
                "shop.icdl", shop.shop_template().replace("'Model'", ("'Model'", "'Drop'")[edits % 2])
            )
        elif chance < 0.25 and share < 0.5:
            restarts += 1
            generator.choice((daemon.kill, daemon.stop))()
            clicks += buy_something(generator.choice(browsers), url, generator)
            daemon.start()
        memory += [megabytes(daemon)] * (share > 0.55)
    wait_until(lambda: 'Clicked "Add' in "".join(daemon.sentences("-n", "3")))
    time.sleep(5)
    logged = daemon.log("--action", "click")
    print(f"{len(clicks)} clicks made and {len(logged)} logged, over {edits} edits and {restarts} restarts")
    print(f"The daemon's memory went from {memory[0]:.0f} MB to {memory[-1]:.0f} MB")
    faults = re.findall(r".*(?:Traceback|Could not|Cannot|stopped with).*", daemon.output) + daemon.status()["problems"]
    faults += unified_diff(clicks, [entry["text"].split('"')[1] for entry in logged], "made", "logged", n=0)
    print(f"{sum(not entry['block'] for entry in logged)} clicks came too soon after loading to have a block")
    return faults + ["memory grew"] * (memory[-1] > _MOST_GROWTH * memory[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Daemon(Path(folder)) as daemon,
        Sites() as sites,
        DRIVERS["chromium"](daemon.home.extension, Path(folder, "chromium")) as chromium,
        DRIVERS["firefox"](daemon.home.extension, Path(folder, "firefox")) as firefox,
    ):
        daemon.write_template("shop.icdl", shop.shop_template())
        url = shop.serve_shop(sites)
        for browser in (chromium, firefox):
            daemon.show(browser, url)
        faults = soak(daemon, [chromium, firefox], url, options.minutes, random.Random(options.seed))
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
