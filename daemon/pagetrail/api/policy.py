"""What browsers are told about where to record."""

import hashlib

import msgspec
from msgspec.structs import replace

from pagetrail.api.settings import current_settings
from pagetrail.api.sites import site_choices
from pagetrail.api.workspace import Workspace
from pagetrail.protocol.connection import Policy
from pagetrail.protocol.roles import KeyRole, denied_to

_VERSION_DIGITS = 16


def read_policy(workspace: Workspace, patterns: dict[str, list[str]]) -> Policy:
    """The user's choices, with the `patterns` of the addresses that templates switch on."""
    sites, search_words = site_choices(workspace), current_settings(workspace).search_words
    policy = Policy("", sites.everywhere, search_words, sites.allowed, sites.off, sites.blocked, patterns)
    policy.version = hashlib.sha256(msgspec.json.encode(policy)).hexdigest()[:_VERSION_DIGITS]
    return policy


def policy_for(role: KeyRole, policy: Policy) -> Policy:
    """The policy as a browser with this role is told it. A change of role is a change of version."""
    return replace(policy, version=f"{policy.version}-{role}", denied=denied_to(role))
