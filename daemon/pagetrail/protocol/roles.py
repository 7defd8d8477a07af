"""What a paired browser may do. Its key has a role, and each role has permissions."""

from typing import Literal, get_args

KeyRole = Literal["owner", "recorder"]
# `record` takes in all that recording needs: the policy, and the blocks of the browser's own snapshots.
Permission = Literal["record", "sites", "templates", "dashboard"]

PERMISSIONS: dict[KeyRole, tuple[Permission, ...]] = {"owner": get_args(Permission), "recorder": ("record",)}


def denied_to(role: KeyRole) -> list[Permission]:
    return [permission for permission in get_args(Permission) if permission not in PERMISSIONS[role]]
