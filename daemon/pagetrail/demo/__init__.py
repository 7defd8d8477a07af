"""A sample shop on loopback, to try Pagetrail on."""

import shutil
import tomllib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import jinja2
from aiohttp import web

from pagetrail.home import Home
from pagetrail.server.running import listen, serving

_FOLDER = Path(__file__).parent
_PRODUCTS = tomllib.loads((_FOLDER / "products.toml").read_text(encoding="utf-8"))
_pages = jinja2.Environment(loader=jinja2.FileSystemLoader(_FOLDER / "pages"), autoescape=True)
_routes = web.RouteTableDef()


@asynccontextmanager
async def running_shop(home: Home) -> AsyncIterator[str]:
    """Gives the shop's address. Its template is copied once, so that the user's edits last."""
    if not (template := home.create().templates / "shop.icdl").exists():
        shutil.copyfile(_FOLDER / template.name, template)
    app = web.Application()
    app.add_routes(_routes)
    with listen(0) as listener:
        async with serving(app, listener):
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/shop/"


def _page(name: str, **values: object) -> web.Response:
    return web.Response(text=_pages.get_template(name).render(products=_PRODUCTS, **values), content_type="text/html")


@_routes.get("/")
@_routes.get("/shop")
async def _entrance(request: web.Request) -> web.Response:
    raise web.HTTPFound("/shop/")


@_routes.get("/shop/")
async def _listing(request: web.Request) -> web.Response:
    return _page("listing.html")


@_routes.get("/shop/products/{id}")
async def _product(request: web.Request) -> web.Response:
    if (product := _PRODUCTS.get(request.match_info["id"])) is None:
        raise web.HTTPNotFound
    return _page("product.html", product=product)


@_routes.get("/shop/register")
@_routes.post("/shop/register")
async def _register(request: web.Request) -> web.Response:
    return _page("register.html", sent=request.method == "POST")
