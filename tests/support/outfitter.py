"""A small shop that can be redesigned, parsed without a browser, with a template for it."""

import pagetrail
from support.shop import NOON

HOST = "outfit.test"
TEMPLATE = """<icdl host="outfit.test">
  <ontology><concept name="item"><has object="title"/><has object="price"/><has object="weight"/></concept></ontology>
  <template name="Shelf">
    <repeatable_block block_css="li.card">
      <html_tag css=".title" content="item.title"/>
      <html_tag css=".price" content="item.price"/>
    </repeatable_block>
  </template>
  <template name="Item">
    <html_tag css="h1" content="item.title"/>
    <html_tag css=".price" content="item.price"/>
    <html_tag xpath="//dt[.='Weight']/following-sibling::dd[1]" content="item.weight"/>
  </template>
  <urls template="Shelf"><url url="/shelf/.*"/></urls>
  <urls template="Item"><url url="/item/(item.id[0-9]*)"/></urls>
</icdl>
"""
_NAMES = ("Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Gorse")


def title(number):
    return f"{_NAMES[number % len(_NAMES)]} Jacket {number}"


def price(number):
    return f"£{20 + number}.50"


def page(path, body):
    html = f"<!doctype html><title>Outfit</title><nav><a href='/'>Home</a></nav><main>{body}</main>"
    return pagetrail.parse(html, url=f"https://{HOST}{path}").tree


def shelf(number, classes=("card", "title", "price"), rows=6, extra=""):
    row, name, cost = classes
    cards = (
        f"<li class={row}><a href='/item/{n}'><h2 class={name}>{title(n)}</h2></a><p class={cost}>{price(n)}</p></li>"
        for n in range(number * 100, number * 100 + rows)
    )
    return page(f"/shelf/{number}", f"<h1>Jackets</h1><ul>{''.join(cards)}</ul>{extra}")


def item(number, cost="price", weight=True, extra=""):
    facts = f"<dt>SKU</dt><dd>J-{number}</dd>" + (f"<dt>Weight</dt><dd>{300 + number} g</dd>" if weight else "")
    body = f"<h1>{title(number)}</h1><div>Price: <b class={cost}>{price(number)}</b></div><dl>{facts}</dl>{extra}"
    return page(f"/item/{number}", body)


class Browsing:
    """Visits pages a minute apart, all before the template's first version."""

    def __init__(self, client):
        self.client, self.time = client, NOON

    def __call__(self, *pages):
        for each in pages:
            self.time += 60_000
            self.client.visit(each, self.time)
            # A written selector is known by what it matched on the pages read before.
            self.client.daemon.settle()
