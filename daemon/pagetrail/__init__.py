"""Pagetrail: pages as named blocks, records and RDF, and a readable log of your visits to them.

Each name is loaded when it is first used, so importing the package costs almost nothing.
"""

from pagetrail.errors import NoBrowserError, PageError, PagetrailError, PagetrailWarning, TemplateError
from pagetrail.version import __version__
lazy from pagetrail.activity.entry import LogEntry
lazy from pagetrail.api.extracting import ExtractedPage, ExtractedRecord
lazy from pagetrail.api.learning import learn
lazy from pagetrail.api.pages import Page, load, load_all, parse
lazy from pagetrail.api.templates import Templates
lazy from pagetrail.api.trail import Trail
lazy from pagetrail.blocks.model import Block
lazy from pagetrail.views.log.visits import VisitedPage
lazy from pagetrail.views.records.reader import SeenRecord
lazy from pagetrail.views.report.model import Report
lazy from pagetrail.views.search.reader import SearchResult

__all__ = [
    "Block",
    "ExtractedPage",
    "ExtractedRecord",
    "LogEntry",
    "NoBrowserError",
    "Page",
    "PageError",
    "PagetrailError",
    "PagetrailWarning",
    "Report",
    "SearchResult",
    "SeenRecord",
    "TemplateError",
    "Templates",
    "Trail",
    "VisitedPage",
    "__version__",
    "learn",
    "load",
    "load_all",
    "parse",
]
