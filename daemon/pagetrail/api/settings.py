"""The settings that a user can change."""

from typing import Literal, TypedDict, Unpack

from pagetrail.api.workspace import Workspace
from pagetrail.facts.settings import Settings, change_settings, read_settings


class SettingChanges(TypedDict, total=False):
    search_words: bool
    method: Literal["stable", "weight"]
    size_cap: int | None


def current_settings(workspace: Workspace) -> Settings:
    with workspace.facts() as facts:
        return read_settings(facts)


def update_settings(workspace: Workspace, **changes: Unpack[SettingChanges]) -> None:
    """Changes some settings, and has the views and the browsers follow."""
    with workspace.facts() as facts:
        change_settings(facts, **changes)
    workspace.facts_changed()
