"""Erasing visits for good: choosing them, seeing what would be lost, and doing it."""

from hashlib import sha256

from msgspec import Struct

from pagetrail.api.workspace import Workspace
from pagetrail.facts.erasing.erasures import END_OF_TIME, ErasureScope
from pagetrail.facts.erasing.visits import find_loss
from pagetrail.facts.erasing.wording import loss_details, loss_in_words, unwritable_in_words
from pagetrail.facts.visitors import find_visitor
from pagetrail.storage.space import with_room
from pagetrail.views.erasing.process import erase_in_own_process
from pagetrail.views.erasing.steps import erase_everywhere, reaches_demo


class ErasurePreview(Struct):
    """What erasing would take now. `names` are the sites and visitors to which a user agrees, and may be none."""

    summary: str
    details: list[str]
    names: list[str]
    reaches_demo: bool
    clears_browser: bool

    @property
    def agreement(self) -> str:
        """Stands for the names. If it has changed by the time that the user agrees, the user must be asked again."""
        return sha256(repr(self.names).encode()).hexdigest()


class ErasureResult(Struct):
    """What erasing took. `problem` says which template files could not be changed, and what to do about them."""

    summary: str
    details: list[str]
    problem: str | None


def choose_scope(
    workspace: Workspace, site: str | None, visitor: str | None, since: int | None, until: int | None
) -> ErasureScope:
    """Everything that meets all the conditions given. `visitor` is a name or an id."""
    with workspace.facts() as facts:
        visitor_id = None if visitor is None else find_visitor(facts, visitor).id
    return ErasureScope(site, visitor_id, since or 0, END_OF_TIME if until is None else until)


def preview_erasure(workspace: Workspace, scope: ErasureScope) -> ErasurePreview:
    home = workspace.home
    with workspace.facts() as facts:
        loss = with_room(home, lambda: find_loss(facts, scope))
    return ErasurePreview(
        summary=loss_in_words(loss),
        details=loss_details(scope, loss),
        names=loss.names,
        reaches_demo=reaches_demo(home, scope),
        clears_browser=home.browser.exists(),
    )


def erase(workspace: Workspace, scope: ErasureScope, *, in_own_process: bool = False) -> ErasureResult:
    """Erases the facts and every trace of them. That rebuilds views, so the daemon asks for a process of its own."""
    if in_own_process:
        loss = erase_in_own_process(workspace.home, scope)
    else:
        with workspace.task_progress() as show:
            loss = erase_everywhere(workspace.home, scope, show)
    problem = unwritable_in_words(loss) if loss.unwritable else None
    return ErasureResult(loss_in_words(loss), loss_details(scope, loss), problem)
