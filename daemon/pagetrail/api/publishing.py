"""Publishing the RDF to a SPARQL 1.1 Graph Store."""

import asyncio

from msgspec import Struct

from pagetrail.api.workspace import Workspace
from pagetrail.exchange.publishing import checked_address, send_changes
from pagetrail.views.graphs.reader import all_graphs


class Publication(Struct):
    """How many graphs were `sent` to a store, and how many `removed` from it."""

    sent: int
    removed: int


class GraphStore:
    """The store at an address, which is checked at once. It may hold a token, so it is neither stored nor shown."""

    def __init__(self, address: str) -> None:
        self.url = checked_address(address)


def publish(workspace: Workspace, store: GraphStore) -> Publication:
    """Sends the graphs that changed since the last time, and removes those that were erased.

    After a failure, the next call goes on from where this one stopped.
    """
    # The views are let go before anything is sent, so that a slow store holds up no erasure.
    with workspace.views(must_be_whole=True) as views:
        graphs = all_graphs(views)
    with workspace.facts() as facts, workspace.notices.progress() as show:
        sent, removed = asyncio.run(send_changes(facts, workspace.home, graphs, store.url, show))
    return Publication(sent, removed)
