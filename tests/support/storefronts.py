"""One small catalogue in the markup of three common kinds of shop."""

PRODUCTS = [
    ("clay-mug", "Clay Mug", "$14.50"),
    ("oak-tray", "Oak Tray", "$32.00"),
    ("wool-throw", "Wool Throw", "$89.00"),
    ("brass-hook", "Brass Hook", "$7.25"),
    ("linen-apron", "Linen Apron", "$41.00"),
    ("stone-bowl", "Stone Bowl", "$26.75"),
]
PICTURE = (
    "<svg xmlns='http://www.w3.org/2000/svg' width='160' height='90'><rect width='160' height='90' fill='tan'/></svg>"
)
_STYLE = """
body { margin: 16px; font: 15px sans-serif } h3, h2, p { margin: 4px 0; font-size: 15px } img { display: block; width: 100% }
.grid, .products { display: grid; grid-template-columns: repeat(3, 160px); gap: 16px; list-style: none; padding: 0 }
.relative, .card { position: relative } .absolute { position: absolute } .inset-0 { inset: 0 }
.card__heading a::after { content: ""; position: absolute; inset: 0; z-index: 1 }
.media { height: 90px; position: relative } .media img { position: absolute; inset: 0 } .media img + img { opacity: 0 }
.cover { height: 90px; background-size: cover } .stars { height: 12px; background: gold } ins { text-decoration: none }
.visually-hidden { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0) }
"""


def framed(body):
    menu = '<nav><a href="/">Home</a> <a href="/about">About</a></nav>'
    return f"<!doctype html><html lang=en><title>Hearth</title><style>{_STYLE}</style>{menu}<main>{body}</main>"


def utility_card(slug, name, price):
    """A stretched link covers all of it."""
    return f"""<div class="group relative"><img src="/{slug}.svg" alt="{name}" class="w-full rounded-md">
      <div class="mt-4 flex justify-between"><div><h3 class="text-sm text-gray-700"><a href="/products/{slug}">
      <span aria-hidden="true" class="absolute inset-0"></span>{name}</a></h3>
      <p class="mt-1 text-sm text-gray-500">Made by hand</p></div><p class="text-sm font-medium">{price}</p></div></div>"""


def theme_card(slug, name, price):
    """The link's `::after` covers it, and a second picture waits for the pointer."""
    return f"""<li class="grid__item"><div class="card"><div class="card__media"><div class="media">
      <img src="/{slug}.svg" alt=""><img src="/{slug}.svg?back" alt=""></div></div><div class="card__content">
      <h3 class="card__heading"><a href="/collections/all/products/{slug}">{name}</a></h3><div class="price">
      <span class="visually-hidden">Regular price</span><span class="price-item">{price} USD</span></div></div></div></li>"""


def plugin_card(slug, name, price):
    """Its picture is a background, its rating an icon, and its link the same words in every row."""
    amount = f'<span class="amount"><bdi><span class="currencySymbol">$</span>{price[1:]}</bdi></span>'
    return f"""<li class="product type-product" data-sku="H-{len(name)}{slug[0]}">
      <div class="cover" style="background-image: url('/{slug}.svg')"></div><h2 class="product__title">{name}</h2>
      <div class="stars" role="img" aria-label="Rated {len(slug) % 5} out of 5"></div><span class="price">{amount}</span>
      <p><a class="button" href="/products/{slug}">View details</a></p></li>"""


def listing(card, products=PRODUCTS):
    tag = "div" if card is utility_card else "ul"
    return framed(f'<h1>All things</h1><{tag} class="grid">{"".join(card(*each) for each in products)}</{tag}>')


def detail(slug, name, price):
    return framed(
        f'<h1>{name}</h1><p class="price">{price}</p><dl><dt>Weight</dt><dd>{len(slug)}0 g</dd>'
        f"<dt>Added</dt><dd>{len(slug)} March 2026</dd></dl>"
    )


def serve_pictures(sites):
    for slug, _, _ in PRODUCTS:
        sites.add(f"/{slug}.svg", PICTURE)
