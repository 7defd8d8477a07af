"""Looks into exported files, and compares what two homes make of them."""

import json

import zstandard


def unpacked(path):
    with zstandard.open(path, "rb") as file:
        return file.read()


def export_study(daemon, path, *options, site="shop.test", status=0):
    return daemon.run("export", path, "--study", "--site", site, "--yes", *options, status=status)


def snapshots_in(path):
    """The content of each page in the file."""
    lines = map(json.loads, unpacked(path).splitlines())
    return [line["content"] for line in lines if "content" in line and line["type"] == "snapshot"]


def without(value, *keys):
    """JSON less these keys, at every depth."""
    if isinstance(value, dict):
        return {key: without(member, *keys) for key, member in value.items() if key not in keys}
    return [without(member, *keys) for member in value] if isinstance(value, list) else value


def report_of(daemon):
    """Less the numbers of its rows, which depend on the order of building."""
    return without(daemon.json_lines("report", "--json"), "item", "stop", "parent")
