"""Each template file's state, the repairs proposed and made, and switching files off or deleting them."""

from urllib.parse import urlencode

from aiohttp import web

from pagetrail.api.repairs import EditedSinceError, apply_repair, template_health, undo_repair
from pagetrail.api.template_files import bring_file_back, discard_file, set_aside_files, set_file_aside
from pagetrail.errors import PagetrailError
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, screen

routes = web.RouteTableDef()


@routes.get("/templates")
@screen("templates")
def states(asked: Asked) -> Context:
    return {"health": template_health(asked.workspace), "set_aside": set_aside_files(asked.workspace)}


@routes.post("/templates")
@screen("templates")
def repair(asked: Asked) -> str:
    return _back("repaired", apply_repair(asked.workspace, asked.text("key") or "").file)


@routes.post("/templates/undo")
@screen("template_question")
def undo(asked: Asked) -> Context | str:
    try:
        undone = undo_repair(asked.workspace, asked.number("number") or 0, force=bool(asked.text("confirmed")))
    except EditedSinceError as error:
        consequence = f"{error}. The file would be put back as it was before the repair."
        return {"question": "Lose the later edits?", "consequence": consequence, "answer": "Undo, and lose the edits"}
    return _back("undone", undone.file)


@routes.post("/templates/switch")
@screen("templates")
def switch(asked: Asked) -> str:
    match asked.text("to"):
        case "on":
            return _back("on", bring_file_back(asked.workspace, asked.file))
        case "off":
            set_file_aside(asked.workspace, asked.file, "off")
            return _back("off", asked.file)
    raise PagetrailError("a template is switched on or off")


@routes.post("/templates/delete")
@screen("template_question")
def delete(asked: Asked) -> Context | str:
    if not asked.text("confirmed"):
        consequence = "Its records go, and it no longer switches recording on. Your visits stay, so restoring it"
        consequence += " from the Templates screen brings the records back."
        return {"question": f"Delete {asked.file}?", "consequence": consequence, "answer": "Delete"}
    set_file_aside(asked.workspace, asked.file, "deleted")
    return _back("deleted", asked.file)


@routes.post("/templates/discard")
@screen("template_question")
def discard(asked: Asked) -> Context | str:
    if not asked.text("confirmed"):
        question, consequence = f"Remove {asked.file} for good?", "It cannot be restored afterwards."
        return {"question": question, "consequence": consequence, "answer": "Remove for good"}
    discard_file(asked.workspace, asked.file)
    return _back("discarded", asked.file)


def _back(done: str, file: str) -> str:
    return f"templates?{urlencode({'done': done, 'file': file})}"
