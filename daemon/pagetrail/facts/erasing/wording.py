"""Says what an erasure takes, for the command line and the dashboard alike."""

from pagetrail.facts.erasing.erasures import END_OF_TIME, ErasureScope
from pagetrail.facts.erasing.visits import Loss
from pagetrail.times import local_time
from pagetrail.wording import counted

_NAMED_IN_A_SENTENCE = 8


def loss_in_words(loss: Loss) -> str:
    """A phrase that can follow "This erases"."""
    sites = loss.sites[:_NAMED_IN_A_SENTENCE]
    others = [counted(len(loss.sites) - len(sites), "other site")] if loss.sites != sites else []
    where = f" on {', '.join(sites + others)}" if sites else ""
    parts = f"{counted(loss.actions, 'action')}, {counted(loss.snapshots, 'snapshot')}"
    own = f"{counted(loss.visits, 'visit')}{where} ({parts})"
    if not loss.other_sites:
        return own
    traces = {
        f"its frames in {counted(loss.framing_snapshots, 'snapshot')}": loss.framing_snapshots,
        f"the words of {counted(loss.framed_actions, 'action')} in its frames": loss.framed_actions,
        f"its name in {counted(loss.arrivals, 'arrival')}": loss.arrivals,
    }
    found = " and ".join(trace for trace, count in traces.items() if count)
    return f"{own}, and from visits to {', '.join(loss.other_sites)}, {found}"


def loss_details(scope: ErasureScope, loss: Loss) -> list[str]:
    since = _in_words(scope.since) if scope.since else "the beginning"
    until = "now" if scope.until == END_OF_TIME else _in_words(scope.until)
    lines = [f"Time: from {since} until {until}"]
    if loss.sites:
        lines.append(f"Sites: {', '.join(loss.sites)}")
    if loss.visitors:
        lines.append(f"Visitors: {', '.join(loss.visitors)}")
    if loss.cut:
        lines.append(f"Erased in part, keeping what was done outside this time: {counted(loss.cut, 'visit')}")
    if loss.outlasting:
        lines.append(f"Erased whole, though left open and unused after this time: {counted(loss.outlasting, 'visit')}")
    return lines


def unwritable_in_words(loss: Loss) -> str:
    files = ", ".join(loss.unwritable)
    return f"the evidence in {files} still quotes the erased pages; delete its <evidence> elements, or the file"


def _in_words(time: int) -> str:
    return f"{local_time(time):%a %Y-%m-%d %H:%M:%S %Z}"
