"""Pairing browsers, and telling which of them a request is from."""

from msgspec import Struct

from pagetrail.api.workspace import Workspace
from pagetrail.control import ask_daemon
from pagetrail.errors import PagetrailError
from pagetrail.facts.keys import CODE_MINUTES, add_code, enrol, find_key, folder_key, recorders_with_folder, set_role
from pagetrail.facts.settings import read_settings
from pagetrail.protocol.connection import Enrolment, Hello, Welcome
from pagetrail.protocol.messages import PROTOCOL
from pagetrail.protocol.roles import PERMISSIONS, KeyRole, Permission
from pagetrail.protocol.signing import same, sign
from pagetrail.storage.sqlite import transaction
from pagetrail.version import __version__


class CredentialError(PagetrailError):
    def __init__(self, reason: str = "the credential is missing or out of date") -> None:
        super().__init__(reason)


class DisconnectedError(PagetrailError):
    def __init__(self) -> None:
        super().__init__("this browser was disconnected; run `pagetrail pair` to connect it again")


class Caller(Struct):
    """The holder of a key. Without a `visitor`, all that it may do is enrol a browser."""

    key_id: str
    visitor: str | None
    role: KeyRole

    def may(self, permission: Permission) -> bool:
        return self.visitor is not None and permission in PERMISSIONS[self.role]


class PairingCode(Struct):
    """`code` works once, within `minutes`, and only while the daemon is running."""

    code: str
    minutes: int
    daemon_is_running: bool


def new_pairing_code(workspace: Workspace, role: KeyRole) -> PairingCode:
    with workspace.facts() as facts:
        code = f"{read_settings(facts).port}-{add_code(facts, role).secret}"
    return PairingCode(code, CODE_MINUTES, daemon_is_running=ask_daemon(workspace.home) is not None)


def folder_role(workspace: Workspace) -> KeyRole:
    """The role that a browser gets by loading the paired folder."""
    with workspace.facts() as facts:
        return folder_key(facts).role


def set_folder_role(workspace: Workspace, role: KeyRole) -> None:
    with workspace.facts() as facts:
        set_role(facts, folder_key(facts), role)
        recorders = recorders_with_folder(facts)
    if role == "owner" and recorders:
        workspace.notices.warn(f"{', '.join(recorders)} may have the folder loaded, and could join again as an owner.")


def greet(workspace: Workspace, hello: Hello, port: int, run: str) -> tuple[str | None, Welcome]:
    """Checks a browser's proof, and gives its visitor and the daemon's own proof. `run` names the daemon's run."""
    with workspace.facts() as facts:
        key = find_key(facts, hello.key)
    if key is None or not same(hello.proof, sign(key.secret, f"extension:{hello.nonce}")):
        raise CredentialError("this browser is not paired with this daemon; run `pagetrail pair`")
    # With the port in it, the proof is of no use to a listener that passes the question on.
    return key.visitor, Welcome(PROTOCOL, __version__, run, sign(key.secret, f"daemon:{port}:{hello.nonce}"))


def authenticate(workspace: Workspace, bearer_token: str, run: str) -> Caller:
    """Who holds a token that was made from this run's Welcome."""
    key_id, _, token = bearer_token.partition(".")
    with workspace.facts() as facts:
        key = find_key(facts, key_id) if key_id.isascii() else None
    if key is None or not same(token, sign(key.secret, f"token:{run}")):
        raise CredentialError
    if key.disconnected:
        raise DisconnectedError
    return Caller(key.id, key.visitor, key.role)


def still_may(workspace: Workspace, key_id: str, permission: Permission) -> bool:
    """Whether a key that was given something lasting, such as a cookie, has the permission for it now."""
    with workspace.facts() as facts:
        key = find_key(facts, key_id)
    return key is not None and not key.disconnected and permission in PERMISSIONS[key.role]


def enrol_browser(workspace: Workspace, enroller: Caller, enrolment: Enrolment) -> None:
    with workspace.facts() as facts, transaction(facts):
        # Another browser may have used the code since it was checked.
        if (key := find_key(facts, enroller.key_id)) is None:
            raise CredentialError
        enrol(facts, key, enrolment.visitor, enrolment.secret, enrolment.browser)
