"""Each template file's state, and the repairs proposed."""

from aiohttp import web

from pagetrail.api.repairs import apply_repair, find_repair, template_health
from pagetrail.server.dashboard.asking import Asked
from pagetrail.server.dashboard.rendering import Context, screen

routes = web.RouteTableDef()


@routes.get("/templates")
@screen("templates")
def states(asked: Asked) -> Context:
    health = template_health(asked.workspace)
    fields: dict[str, list[object]] = {}
    for field in health.fields:
        fields.setdefault(field.file, []).append(field)
    return {
        "files": sorted(health.files, key=lambda file: not file.broken),
        "fields": fields,
        "proposals": health.proposals,
        "waiting": health.tasks_waiting,
    }


@routes.post("/templates")
@screen("templates")
def repair(asked: Asked) -> str:
    apply_repair(asked.workspace, find_repair(asked.workspace, asked.text("key") or ""))
    return "templates"
