"""Pagetrail: pages as named blocks, records and RDF, and a readable log of your visits to them.

Each name is loaded when it is first used, so importing the package costs almost nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pagetrail.errors import NoBrowserError, PageError, PagetrailError, PagetrailWarning, TemplateError
from pagetrail.version import __version__

if TYPE_CHECKING:
    from pagetrail.api.extracting import ExtractedPage, ExtractedRecord
    from pagetrail.api.learning import learn
    from pagetrail.api.pages import Page, load, load_all, parse
    from pagetrail.api.templates import Templates
    from pagetrail.blocks.model import Block

_MODULES = {
    "Block": "blocks.model",
    "ExtractedPage": "api.extracting",
    "ExtractedRecord": "api.extracting",
    "Page": "api.pages",
    "Templates": "api.templates",
    "learn": "api.learning",
    "load": "api.pages",
    "load_all": "api.pages",
    "parse": "api.pages",
}

__all__ = [
    "Block",
    "ExtractedPage",
    "ExtractedRecord",
    "NoBrowserError",
    "Page",
    "PageError",
    "PagetrailError",
    "PagetrailWarning",
    "TemplateError",
    "Templates",
    "__version__",
    "learn",
    "load",
    "load_all",
    "parse",
]

if not TYPE_CHECKING:
    # Hidden from type checkers, which would otherwise accept any misspelt name.
    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'pagetrail' has no attribute {name!r}")
        return getattr(import_module(f"pagetrail.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
