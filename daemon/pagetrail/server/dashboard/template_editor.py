"""The editor of one template file."""

from urllib.parse import urlencode

from aiohttp import web

from pagetrail.api.template_controls import VALUE_TYPES, ControlChange
from pagetrail.api.template_editing import change_text, open_template, preview_text, save_text
from pagetrail.api.template_files import ChangedMeanwhileError
from pagetrail.errors import PagetrailError
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, screen

# Room for a template file of the largest size, of which a form sends most bytes as three.
_MOST_FORM_BYTES = 20 * 1024 * 1024

routes = web.RouteTableDef()


@routes.get("/templates/edit")
@screen("template_editor")
def edit(asked: Asked) -> Context:
    text, stamp = open_template(asked.workspace, asked.file)
    return _shown(asked, text) | {"stamp": stamp}


@routes.post("/templates/edit")
@screen("template_editor", _MOST_FORM_BYTES)
def save(asked: Asked) -> Context | str:
    """Whatever goes wrong, the text comes back."""
    text, stamp = asked.values.get("text", ""), asked.text("stamp") or ""
    try:
        save_text(asked.workspace, asked.file, text, stamp)
    except PagetrailError as error:
        theirs = open_template(asked.workspace, asked.file) if isinstance(error, ChangedMeanwhileError) else None
        return _shown(asked, text) | {"stamp": stamp, "unsaved": str(error), "theirs": theirs}
    return f"templates/edit?{urlencode({'file': asked.file, 'saved': 1})}"


@routes.post("/templates/preview")
@screen("template_editor", _MOST_FORM_BYTES, changes=False)
def preview(asked: Asked) -> Context:
    """For the script, which takes the parts that it needs. A control's change is made in the text first."""
    text = asked.values.get("text", "")
    if what := asked.text("what"):
        change = ControlChange(what, asked.number("position") or 0, asked.values.get("value", ""))
        try:
            text = change_text(asked.workspace, asked.file, text, change)
        except PagetrailError as error:
            return _shown(asked, text) | {"refusal": str(error)}
    return _shown(asked, text)


def _shown(asked: Asked, text: str) -> Context:
    try:
        tried = preview_text(asked.workspace, asked.file, text, asked.number("page"))
    except PagetrailError as error:
        return {"text": text, "failure": str(error)}
    return {"text": text, "preview": tried, "value_types": VALUE_TYPES}
