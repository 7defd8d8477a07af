"""The sample shop's pages and template, at a host of their own, for tests that need no running site."""

import tomllib
from functools import cache
from pathlib import Path

import jinja2

import pagetrail.demo
from support.pages import render

_FOLDER = Path(pagetrail.demo.__file__).parent
_pages = jinja2.Environment(loader=jinja2.FileSystemLoader(_FOLDER / "pages"), autoescape=True)
PRODUCTS = tomllib.loads((_FOLDER / "products.toml").read_text(encoding="utf-8"))
DAY = 86_400_000
# Noon UTC on 2 January 2024.
NOON = 1_704_196_800_000


def shop_template(host="shop.test"):
    return (_FOLDER / "shop.icdl").read_text(encoding="utf-8").replace("127.0.0.1", host)


def html(name, number=None, /, **changes):
    product = number and PRODUCTS[str(number)] | changes
    return _pages.get_template(f"{name}.html").render(products=PRODUCTS, product=product)


@cache
def listing(host="shop.test"):
    return render(html("listing"), f"https://{host}/shop/")


@cache
def product(number=101, host="shop.test", **changes):
    return render(html("product", number, **changes), f"https://{host}/shop/products/{number}")


@cache
def registration(host="shop.test"):
    return render(html("register"), f"https://{host}/shop/register")


def serve_shop(sites, host="shop.test"):
    """The address of the listing."""
    for number in PRODUCTS:
        sites.add(f"/shop/products/{number}", html("product", number))
    sites.add("/shop/register", html("register"))
    return sites.add("/shop/", html("listing"), host)


def go_round(client, time=NOON, host="shop.test"):
    """Looks at the listing, opens a product, selects, buys, and abandons the form."""
    first = client.visit(listing(host), time, source="duckduckgo.com", search="muddy puddles")
    first.look("#products li", seconds=3)
    first.click("#products a")
    first.leave()
    second = client.visit(product(101, host), first.time + 1, previous=first.id)
    second.look("#materials", seconds=6)
    second.select("#materials em", "waterproof")
    second.click("#offer button")
    second.leave()
    third = client.visit(registration(host), second.time + 1, previous=second.id)
    third.fill("[name=name]", "Your name", "Registration")
    third.leave()
    client.daemon.settle()
