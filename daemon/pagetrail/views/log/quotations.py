"""What an action quotes from a page, read as the page's own text is. The facts keep it as the browser sent it."""

from msgspec.structs import replace

from pagetrail.page.text import without_invisibles
from pagetrail.protocol.messages import AnyAction, Click, Fill, Select, Submit


def as_seen(action: AnyAction) -> AnyAction:
    if not isinstance(action, Select | Click | Fill | Submit):
        return action
    label, heading = map(without_invisibles, (action.target.label, action.target.heading))
    action = replace(action, target=replace(action.target, label=label, heading=heading))
    match action:
        case Select():
            text, prefix, suffix = map(without_invisibles, (action.text, action.prefix, action.suffix))
            return replace(action, text=text, prefix=prefix, suffix=suffix)
        case Click():
            return replace(action, row=without_invisibles(action.row))
        case Fill() | Submit():
            return replace(action, form=without_invisibles(action.form))
