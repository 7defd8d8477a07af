"""Runs a coroutine in a thread of its own, since Playwright leaves a loop running in the tests' thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_in_a_loop(coroutine):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
