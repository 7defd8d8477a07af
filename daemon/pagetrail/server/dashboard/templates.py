"""Each template file's state, and the repairs proposed."""

from aiohttp import web

from pagetrail.api.repairs import apply_repair, find_repair
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, screen
from pagetrail.storage.sqlite import scalar
from pagetrail.views.outcomes.drifts import current_proposals
from pagetrail.views.outcomes.reader import field_states, template_states

routes = web.RouteTableDef()


@routes.get("/templates")
@screen("templates")
def states(asked: Asked) -> Context:
    fields: dict[str, list[object]] = {}
    for field in field_states(asked.views):
        fields.setdefault(field.file, []).append(field)
    return {
        "files": sorted(template_states(asked.views), key=lambda file: not file.broken),
        "fields": fields,
        "proposals": current_proposals(asked.views),
        "waiting": scalar(asked.views, "SELECT count(*) FROM work"),
    }


@routes.post("/templates")
@screen("templates")
def repair(asked: Asked) -> str:
    apply_repair(asked.workspace, find_repair(asked.workspace, asked.text("key") or ""))
    return "templates"
