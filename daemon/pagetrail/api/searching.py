"""Finding words in stored blocks and selections."""

from itertools import islice
from typing import NamedTuple

from pagetrail.api.activity import LogFilter, with_visitor_id
from pagetrail.api.workspace import Workspace
from pagetrail.views.search.reader import Hit as Hit
from pagetrail.views.search.reader import passage_link as passage_link
from pagetrail.views.search.reader import search, unsearched_remark


class SearchAnswer(NamedTuple):
    """`remark` says what could not be searched."""

    hits: list[Hit]
    has_more: bool
    remark: str | None


def find_words(workspace: Workspace, words: str, only: LogFilter, limit: int | None, start: int = 0) -> SearchAnswer:
    with workspace.views() as views:
        remaining = islice(search(views, words, with_visitor_id(views, only)), start, None)
        hits = list(islice(remaining, limit))
        return SearchAnswer(hits, has_more=next(remaining, None) is not None, remark=unsearched_remark(views))
