"""The log's sentences."""

from pagetrail.blocks.model import Block
from pagetrail.protocol.messages import ROW_CHOICE, UNNAMED_CHOICE, Arrive, Click, Copy, Fill, Leave, Select, Submit
from pagetrail.wording import duration_in_words, quoted

_ENGINES = ["Baidu", "Bing", "Brave", "DuckDuckGo", "Ecosia", "Google", "Kagi", "Mojeek", "Naver", "Qwant", "Seznam"]
_ENGINES += ["Sogou", "Startpage", "Yahoo", "Yandex"]
_SHAPES: dict[str | None, str] = {
    "link": "a link",
    "button": "a button",
    "picture": "a picture",
    "space": "empty space",
}
_CHOICES = {UNNAMED_CHOICE: "Made a choice", ROW_CHOICE: "Chose a row"}


def arrived(action: Arrive, title: str) -> str:
    if action.search:
        engine = next((name for name in _ENGINES if name.lower() in action.source.split(".")), None)
        search = f"{'an' if engine == 'Ecosia' else 'a'} {engine} search" if engine else f"a search on {action.source}"
        return f"Arrived from {search} for {quoted(action.search)}"
    return f"Arrived at {quoted(title)}" + (f" from {action.source}" if action.source else "")


def acted(action: Select | Click | Fill | Submit, block: Block | None, form: str) -> str:
    target = action.target
    label = quoted(target.label) if target.label else ""
    # Without its snapshot an action has no block, and the nearest heading says where it was.
    place = f" in block {quoted(block.name)}" if block else f" under {quoted(target.heading)}" if target.heading else ""
    # Where nothing names a form, its block stands for it, and may hold much else.
    is_unnamed = isinstance(action, Fill | Submit) and not (action.form or target.heading)
    is_loose = is_unnamed and not is_form(block)
    match action:
        case Select():
            verb = "Copied" if isinstance(action, Copy) else "Selected"
            # Erasing a frame leaves its actions with no words at all.
            unquoted = "text from a field" if isinstance(action, Copy) and (target.heading or target.label) else "text"
            return f"{verb} {quoted(action.text) if action.text else unquoted}{place}"
        case Click():
            if action.row and not (block and block.name.startswith(action.row)):
                place = f" in row {quoted(action.row)}" + (f" of block {quoted(block.name)}" if block else "")
            if clicked := label or _SHAPES.get(action.shape):
                return f"Clicked {clicked}{place}"
            return f"Clicked{place or ' on the page'}"
        case Fill():
            deed = _CHOICES.get(target.label) or f"Filled in {label or 'a field'}"
            # A block may go by its first field and that field's first option, which would read as the answer.
            is_named_after_it = form == target.label or form.startswith(f"{target.label} · ")
            if is_named_after_it or not form:
                return deed
            return deed + (place if is_loose else f" in form {quoted(form)}")
        case Submit():
            return f"Submitted form {quoted(form)}" if form and not is_loose else f"Submitted a form{place}"


def is_form(block: Block | None) -> bool:
    return block is not None and block.role in ("Form", "Dialog")


def showed_interest(level: str, block: Block, parent: Block | None) -> str:
    within = f"sub-block {quoted(block.name)} of block {quoted(parent.name)}" if parent else None
    return f"Showed {level} interest in {within or f'block {quoted(block.name)}'}"


def left(action: Leave) -> str:
    return f"Left after {duration_in_words(action.duration)}"
