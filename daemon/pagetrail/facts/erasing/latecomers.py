"""Stores what a browser sends, less what would bring back something that was erased. Callers hold the transaction.

A message can come late from an outbox, or from a tab that stayed open. Such a tab adds nothing until its visitor
does something in it, which begins the visit anew.
"""

from typing import NamedTuple

from msgspec.structs import replace

from pagetrail.facts.erasing.clocks import TOLERANCE_MILLISECONDS
from pagetrail.facts.erasing.erasures import (
    Erasure,
    erasures_of,
    had_erased_tab,
    home_of,
    is_erased_action,
    is_erased_visit,
    note_erased_visit,
)
from pagetrail.facts.erasing.frames import emptied_version, outside_frames, rewrite_actions
from pagetrail.facts.frames import listed, note_emptied
from pagetrail.facts.intake import PreparedVersion, actions_of, runs_of, store_actions, store_page, store_snapshot
from pagetrail.facts.revisions import note_revised
from pagetrail.protocol.messages import AnyAction, Arrive, Click, Fill, Leave, Navigate, Select, Submit
from pagetrail.sites import site_of
from pagetrail.storage.sqlite import Database, scalar


class Sender(NamedTuple):
    """The browser that sent a message. `ahead` is how many milliseconds its clock is ahead of the daemon's."""

    visitor: str
    ahead: int = 0


def add_snapshot(
    facts: Database, sender: Sender, snapshot_id: str, visit_id: str, time: int, version: PreparedVersion
) -> None:
    gate = _Gate(facts, sender, visit_id, site_of(version.url))
    if not gate.admits(time, is_deliberate=False) or scalar(facts, "SELECT 1 FROM snapshots WHERE id = ?", snapshot_id):
        return
    if erased := {frame.site for frame in version.frames if gate.is_erased_frame(frame.site, time)}:
        copy, emptied = emptied_version(facts, version.data, lambda site: site in erased)
        store_snapshot(facts, sender.visitor, snapshot_id, visit_id, time, copy)
        note_emptied(facts, store_page(facts, copy), listed(facts, version.frames), emptied)
        gate.blank_stored_actions()
    else:
        store_snapshot(facts, sender.visitor, snapshot_id, visit_id, time, version)


def add_actions(facts: Database, sender: Sender, actions: list[AnyAction]) -> None:
    for run in runs_of(actions):
        gate = _Gate(facts, sender, run[0].visit, site_of(run[0].url))
        store_actions(facts, sender.visitor, [admitted for action in run if (admitted := gate.admitted(action))])


class _Gate:
    """Judges one visit's messages, in the order in which they came."""

    def __init__(self, facts: Database, sender: Sender, visit_id: str, site: str) -> None:
        self._facts, self._visit_id, self._site = facts, visit_id, site
        # A request's time on its way looks like a clock that is a little behind.
        self._ahead = sender.ahead if abs(sender.ahead) > TOLERANCE_MILLISECONDS else 0
        self._erasures = erasures_of(facts, sender.visitor)
        self._own_erasures = [erasure for erasure in self._erasures if erasure.covers_site(site)]
        self._was_erased = bool(self._own_erasures) and is_erased_visit(facts, visit_id)
        self._began: int | None = _beginning(facts, visit_id) if self._erasures else None

    def admits(self, time: int, *, is_deliberate: bool) -> bool:
        """Whether a message of that time may be stored. Only a deliberate one begins an erased visit anew."""
        if self._is_erased(time):
            self._note_erased()
            return False
        if self._was_erased and not is_deliberate and (self._began is None or time < self._began):
            return False
        if self._began is None:
            self._began = time
        return True

    def admitted(self, action: AnyAction) -> AnyAction | None:
        """What may be stored of the action."""
        if not self._erasures:
            return action
        if isinstance(action, Leave):
            return self._admitted_leave(action)
        is_deliberate = isinstance(action, Select | Click | Fill | Submit)
        if is_erased_action(self._facts, action.id) or not self.admits(action.time, is_deliberate=is_deliberate):
            return None
        if isinstance(action, Arrive) and action.source and self._is_erased_source(action.source, action.time):
            return replace(action, source="", search="")
        if isinstance(action, Navigate) and self._is_gone(action.previous):
            return Arrive(action.id, action.visit, action.time, action.offset, action.url, action.title)
        return self._outside_erased_frames(action)

    def is_erased_frame(self, site: str, time: int) -> bool:
        """Whether a frame of the site is to be emptied. One that was open during the erasure stays empty."""
        erasures = [*self._covering(time), *self._covering(self._began or time)]
        return any(erasure.site and erasure.covers_site(site) for erasure in erasures)

    def blank_stored_actions(self) -> None:
        """Blanks the actions made in erased frames that came before the snapshot that shows where they were made."""
        facts = self._facts
        visit = scalar(facts, "SELECT number FROM visits WHERE id = ?", self._visit_id)
        actions = actions_of(facts, visit)
        if blanked := [blank for action in actions if (blank := self._outside_erased_frames(action)) != action]:
            rewrite_actions(facts, blanked)
            note_revised(facts, "visit", [visit])
            # The words are in the journals by now, which only an erasure's last step empties.
            home_of(facts).erasing.touch()

    def _admitted_leave(self, leave: Leave) -> Leave | None:
        """Judges a Leave, whose duration tells when the visit began even if nothing else of the visit ever came."""
        began_erased = self._is_erased(leave.time - leave.duration)
        if began_erased:
            self._note_erased()
        if self._was_erased:
            note_erased_visit(self._facts, self._visit_id, self._site, closed=leave.time)
        if not self.admits(leave.time, is_deliberate=False):
            return None
        if (began_erased or self._was_erased) and self._began is not None:
            return replace(leave, duration=max(min(leave.duration, leave.time - self._began), 0))
        return leave

    def _note_erased(self) -> None:
        if self._began is None and not self._was_erased:
            note_erased_visit(self._facts, self._visit_id, self._site, closed=None)
            self._was_erased = True

    def _covering(self, time: int) -> list[Erasure]:
        return [erasure for erasure in self._erasures if erasure.covers_time(time - self._ahead)]

    def _is_erased(self, time: int) -> bool:
        return any(erasure.covers_time(time - self._ahead) for erasure in self._own_erasures)

    def _is_erased_source(self, host: str, time: int) -> bool:
        is_late = any(erasure.covers_host(host) for erasure in self._covering(time))
        return is_late or had_erased_tab(self._facts, host, time)

    def _is_gone(self, visit_id: str) -> bool:
        return is_erased_visit(self._facts, visit_id) and _beginning(self._facts, visit_id) is None

    def _outside_erased_frames(self, action: AnyAction) -> AnyAction:
        marks = [erasure.site for erasure in self._covering(action.time) if erasure.site]
        return outside_frames(self._facts, action, marks) if marks else action


def _beginning(facts: Database, visit_id: str) -> int | None:
    began: int | None = scalar(facts, "SELECT time FROM visits WHERE id = ?", visit_id)
    return began
