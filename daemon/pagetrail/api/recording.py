"""Takes in what a browser sends. Each snapshot and action is on disk when its function returns.

`clock_ahead` is how many milliseconds the browser's clock is ahead of this machine's, and `blocked` the blocked sites.
"""

from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.facts.erasing.latecomers import Sender, add_actions, add_snapshot
from pagetrail.facts.intake import PreparedVersion, decode_action, prepare_page, runs_of
from pagetrail.facts.pages import snapshot_content
from pagetrail.facts.settings import blocking_rule
from pagetrail.protocol.messages import Batch, Receipt, Refusal, Upload
from pagetrail.protocol.uploads import apply_patch, decompress_upload
from pagetrail.sites import site_of
from pagetrail.storage.sqlite import read_transaction, transaction


def record_actions(workspace: Workspace, batch: Batch, visitor: str, clock_ahead: int, blocked: list[str]) -> Receipt:
    """Stores the batch's good actions, and says why each of the others is refused."""
    refused, actions, positions = [], [], {}
    for position, message in enumerate(batch.actions):
        try:
            action = decode_action(message)
        except PagetrailError as error:
            refused.append(Refusal(position, str(error)))
        else:
            actions.append(action)
            positions[id(action)] = position
    with workspace.facts() as facts, transaction(facts):
        for run in runs_of(actions):
            try:
                _check_site(run[0].url, blocked)
                add_actions(facts, Sender(visitor, clock_ahead), run)
            except PagetrailError as error:
                refused += [Refusal(positions[id(action)], str(error)) for action in run]
    return Receipt(refused)


def prepare_snapshot(workspace: Workspace, upload: Upload, body: bytes, visitor: str) -> PreparedVersion:
    """Checks and compresses an upload for `record_snapshot`. It is the slow half, and holds up no writer."""
    data = decompress_upload(body)
    # One transaction, so that a base cannot be erased between being chosen and being read.
    with workspace.facts() as facts, read_transaction(facts):
        if upload.base is not None:
            data = apply_patch(data, snapshot_content(facts, visitor, upload.base))
        return prepare_page(facts, data)


def record_snapshot(
    workspace: Workspace, upload: Upload, version: PreparedVersion, visitor: str, clock_ahead: int, blocked: list[str]
) -> None:
    _check_site(version.url, blocked)
    with workspace.facts() as facts, transaction(facts):
        add_snapshot(facts, Sender(visitor, clock_ahead), upload.id, upload.visit, upload.time, version)


def _check_site(url: str, blocked: list[str]) -> None:
    if blocking_rule(blocked, site_of(url)):
        raise PagetrailError("the site is blocked")
