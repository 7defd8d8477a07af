"""Ways in which files and disks fail. They work for root, whom permissions do not stop, and for other users."""

import os
import random
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path


def delete(path):
    shutil.rmtree(path) if path.is_dir() else path.unlink()


def truncate(path):
    for file in _files(path):
        os.truncate(file, file.stat().st_size // 2)


def garble(path, share=0.5, length=200):
    """Overwrites a stretch that begins at this share of each file, and keeps its size."""
    for file in _files(path):
        size = file.stat().st_size
        with file.open("r+b") as opened:
            opened.seek(start := int(size * share))
            opened.write(random.Random(0).randbytes(min(length, size - start)))


def garble_head(path):
    garble(path, 0)


@contextmanager
def frozen(folder):
    """Nothing in the folder can be added, replaced or deleted."""
    freeze, thaw = (["chattr", "+i"], ["chattr", "-i"]) if os.geteuid() == 0 else (["chmod", "u-w"], ["chmod", "u+w"])
    subprocess.run([*freeze, folder], check=True)
    try:
        yield
    finally:
        subprocess.run([*thaw, folder], check=True)


def _files(path):
    return [each for each in path.rglob("*") if each.is_file()] if path.is_dir() else [path]


@contextmanager
def small_disk(folder, size):
    """Mounts one in a namespace of its own. Gives the prefix for commands that use it, and its path for this process."""
    mount = f'mount -t tmpfs -o size={size} tmpfs "$0" && echo mounted && read _'
    command = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", mount, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline()
        prefix = ["nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials"]
        yield prefix, Path(f"/proc/{holder.pid}/root{folder}")


def fill(folder):
    with (folder / "filler").open("ab", buffering=0) as filler, suppress(OSError):
        while filler.write(bytes(4096)):
            pass
