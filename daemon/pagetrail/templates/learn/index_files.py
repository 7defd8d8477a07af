"""A server shows the same page at a folder's address and at its index file's: `/shop/` and `/shop/index.php`."""

import re

_INDEX_FILE = r"(index|[Dd]efault)\.(html|htm|php|aspx|asp|jsp)"
_ENDS_IN_INDEX_FILE = re.compile(rf"\A(\w+://[^?#]*/){_INDEX_FILE}(?=[?#]|\Z)")
_ENDS_IN_FILE = re.compile(r"://.*/[^/]*\.[a-z]{3,5}/?\Z")


def without_index_file(url: str) -> str:
    return _ENDS_IN_INDEX_FILE.sub(r"\1", url)


def with_any_index_file(pattern: str) -> str:
    """Widens a pattern without a query, unless it names a file."""
    path, mark, route = pattern.partition("#")
    if _ENDS_IN_FILE.search(path):
        return pattern
    return f"{path.removesuffix('/')}/({_INDEX_FILE})?{mark}{route}"
