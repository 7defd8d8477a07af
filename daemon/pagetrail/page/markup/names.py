"""Fits any name or text into XML, as the extension's capture/xml.js does."""

import re
from functools import lru_cache

_NAME_START = "A-Za-z_\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff"
# Compiled on first use, as it is slow to compile and few pages need it.
_UNFIT_IN_NAME = f"^[^{_NAME_START}]|[^{_NAME_START}0-9.-]|_(?=x[0-9A-F]{{4}})"
_FIT_NAME = re.compile(r"[A-Za-z][A-Za-z0-9-]*")
_UNFIT_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def fit_text(text: str) -> str:
    """The text without the control characters that XML cannot hold."""
    return _UNFIT_CHARACTER.sub(lambda unfit: " " if unfit[0] in "\f\v" else "\ufffd", text)


@lru_cache(maxsize=1024)
def xml_name(name: str) -> str:
    """The name with `_xHHHH_` for each UTF-16 unit that XML does not allow there."""
    return name if _FIT_NAME.fullmatch(name) else re.sub(_UNFIT_IN_NAME, _escaped, name)


def _escaped(unfit: re.Match[str]) -> str:
    units = unfit[0].encode("utf-16-be").hex(" ", 2).upper().split()
    return "".join(f"_x{unit}_" for unit in units)
