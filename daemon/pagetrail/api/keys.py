"""Pairing browsers."""

from pagetrail.api.workspace import Workspace
from pagetrail.facts import visitors


def enrol(workspace: Workspace, key: visitors.Key, visitor: str, secret: str, browser: str) -> None:
    with workspace.facts() as facts:
        visitors.enrol(facts, key, visitor, secret, browser)


def note_contact(workspace: Workspace, visitor: str) -> None:
    with workspace.facts() as facts:
        visitors.note_contact(facts, visitor)
