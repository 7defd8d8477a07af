"""Listing visitors, and changing their names, groups and roles. A visitor is given by name or by id."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.facts import keys, visitors
from pagetrail.facts.visitors import Visitor, find_visitor
from pagetrail.protocol.roles import KeyRole
from pagetrail.storage.sqlite import transaction
from pagetrail.times import local_time


class CountedVisitor(Struct):
    """A visitor with their number of visits. One who was imported or disconnected is not `paired`, and has no role."""

    id: str
    name: str
    browser: str
    group: str
    last_contact: datetime | None
    paired: bool
    visits: int
    role: KeyRole | None


class Grouping(Struct):
    """How many visitors were put in a group, and how it is spelt."""

    visitors: int
    group: str


def list_visitors(workspace: Workspace) -> list[Visitor]:
    with workspace.facts() as facts:
        return visitors.list_visitors(facts)


def count_visits(workspace: Workspace) -> list[CountedVisitor]:
    """Like `list_visitors`, but it reads every visit."""
    with workspace.facts() as facts:
        visits = visitors.visits_by_visitor(facts)
    return [
        CountedVisitor(
            id=visitor.id,
            name=visitor.name,
            browser=visitor.browser,
            group=visitor.group,
            last_contact=local_time(visitor.last_contact) if visitor.last_contact else None,
            paired=visitor.paired,
            visits=visits.get(visitor.id, 0),
            role=visitor.role,
        )
        for visitor in list_visitors(workspace)
    ]


def rename_visitor(workspace: Workspace, name: str, new_name: str) -> tuple[str, str]:
    """Renames a visitor, in past entries too. Gives the old name and the new one, as they are stored."""
    with workspace.facts() as facts:
        visitor = find_visitor(facts, name)
        new_name = visitors.rename_visitor(facts, visitor.id, new_name)
    workspace.facts_changed()
    return visitor.name, new_name


def group_visitors(workspace: Workspace, names: Iterable[str], group: str) -> Grouping:
    """Puts visitors in a group, or by "" in none."""
    with workspace.facts() as facts, transaction(facts):
        members = {find_visitor(facts, name).id for name in names}
        for member in members:
            group = visitors.set_group(facts, member, group)
    return Grouping(len(members), group)


def set_visitor_role(workspace: Workspace, name: str, role: KeyRole) -> Visitor:
    """Changes what a paired browser may do, at once. Gives the visitor as they were."""
    with workspace.facts() as facts:
        with transaction(facts):
            visitor = find_visitor(facts, name)
            key = keys.visitors_key(facts, visitor.id)
            if key is None or key.disconnected:
                raise PagetrailError(f"{visitor.name} is not paired. To pair a browser: pagetrail pair --role {role}")
            keys.set_role(facts, key, role)
        if key.has_folder and keys.folder_key(facts).role == "recorder":
            workspace.notices.warn(
                "browsers that load the paired folder join as recorders, so that none can make itself an owner."
                " To change that: pagetrail pair --folder --role owner"
            )
    workspace.notify_daemon()
    return visitor


def disconnect_visitor(workspace: Workspace, name: str) -> Visitor:
    """Takes nothing more from a browser, and keeps what it recorded. Gives the visitor as they were."""
    with workspace.facts() as facts:
        visitor = find_visitor(facts, name)
        keys.disconnect(facts, visitor.id)
    workspace.facts_changed()
    return visitor


def note_contact(workspace: Workspace, visitor: str) -> None:
    with workspace.facts() as facts:
        visitors.note_contact(facts, visitor)
