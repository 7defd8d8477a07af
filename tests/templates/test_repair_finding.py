"""What repair finds and what it refuses, for templates that were learned, pointed at and written by hand."""

import json

import pytest

import pagetrail
from pagetrail.protocol.tools import Pick
from pagetrail.templates.apply.extract import extract
from pagetrail.templates.evidence.outline import TextOutline
from pagetrail.templates.learn.examples import Example, learn_from_examples
from pagetrail.templates.learn.pointing import learn_from_picks
from pagetrail.templates.learn.writing import new_file
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.repair.memory import Memory
from pagetrail.templates.repair.patch import patched
from pagetrail.templates.resolve.library import Library


def parse(html):
    return pagetrail.parse(html, url="https://shop.test/all").tree


class Reader:
    """Reads pages one after another with a template, as the daemon does."""

    def __init__(self, template, *seen):
        self.template, self.memory = template, Memory()
        for html in seen:
            self.read(html)

    def read(self, html):
        library = Library([read_template_file("t.icdl", self.template)])
        extraction = extract(parse(html), library, use=next(iter(*(s.plans for s in library.sites.values()))), memory=self.memory)  # fmt: skip
        self.memory.turn_page()
        self.drifts, self.records = extraction.drifts, extraction.records
        return [{name: field.values[0] for name, field in each.fields.items() if len(field.values) == 1} for each in self.records if each.fields]  # fmt: skip

    def origins(self, name):
        return [record.fields[name].origin for record in self.records]

    def mended(self):
        """A reader of the template with all the last page's drifts applied."""
        template = self.template
        for drift in self.drifts:
            template = patched(template, drift)
        return Reader(template)


def learned(*examples):
    pages = [Example("", parse(html), {name: [text] for name, text in fields.items()}) for html, fields in examples]
    return new_file(learn_from_examples("item", pages)[0])


def pointed(html, **selectors):
    page = parse(html)
    picks = [Pick(name, [page.numbers[page.root.cssselect(css)[0]]]) for name, css in selectors.items()]
    return new_file(learn_from_picks(TextOutline(page), "item", picks))


def written(rules):
    fields = "".join(f'<has object="{name}"/>' for name in ("name", "price", "old price", "weight", "picture", "task"))
    concept = f'<ontology><concept name="item">{fields}</concept></ontology>'
    return f'<icdl host="shop.test">{concept}<template name="item">{rules}</template></icdl>'.encode()


# For each way to list facts: its frame, a fact, and a selector of the second fact's value by position.
FACTS = {
    "terms": ("<dl class=facts>{}</dl>", "<dt>{}</dt><dd>{}</dd>", 'css="dd:nth-of-type(2)"'),
    "named terms": ("<dl>{}</dl>", "<dt>{}</dt><dd class=spec-value>{}</dd>", 'css="dd:nth-of-type(2)"'),
    "table": ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>", 'css="tr:nth-child(2) td"'),
    "plain table": ("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>", 'css="tr:nth-child(2) td + td"'),
    "spans": ("<div>{}</div>", "<p><span>{}</span> <span>{}</span></p>", 'css="p:nth-child(2) span + span"'),
    "bold": ("<ul>{}</ul>", "<li><b>{}:</b> {}</li>", 'xpath="//li[2]/text()"'),
    "lines": ("<ul>{}</ul>", "<li>{}: {}</li>", 'css="li:nth-child(2)" regex=": (.+)"'),
}


def facts(layout, **values):
    frame, fact, _ = FACTS[layout]
    return frame.format("".join(fact.format(label.replace("_", " "), text) for label, text in values.items()))


def shoe(layout, **values):
    return f"<title>Shoes</title><main class=product><h1>Fell Racer</h1>{facts(layout, **values)}</main><p>Returns</p>"


def weight_reader(layout, making):
    pages = [(shoe(layout, SKU=f"FR-{n}", Weight=f"28{n} g"), {"weight": f"28{n} g"}) for n in range(3)]
    if making == "written":
        return Reader(written(f'<html_tag {FACTS[layout][2]} content="item.weight"/>'), pages[0][0])
    return Reader(learned(*(pages if making == "three examples" else pages[:1])))


@pytest.mark.parametrize("making", ["one example", "three examples", "written"])
@pytest.mark.parametrize("layout", FACTS)
class TestLabelledFacts:
    @pytest.mark.parametrize("other", [{"Drop": "9 mm"}, {"Shipping_weight": "900 g"}, {}])
    def test_a_page_without_the_label_gives_nothing_and_is_no_drift(self, layout, making, other):
        reader = weight_reader(layout, making)
        assert reader.read(shoe(layout, SKU="FR-7", **other)) == []
        assert reader.drifts == []

    def test_the_value_is_that_of_its_label_wherever_that_stands(self, layout, making):
        page = shoe(layout, SKU="FR-7", Drop="9 mm", Weight="301 g")
        assert weight_reader(layout, making).read(page) == [{"weight": "301 g"}]


def test_a_pointed_weight_is_not_the_drop():
    reader = Reader(pointed(shoe("terms", SKU="FR-1", Weight="285 g"), name="h1", weight="dd:last-child"))
    assert reader.read(shoe("terms", SKU="FR-7", Drop="9 mm")) == [{"name": "Fell Racer"}]
    assert reader.drifts == []


@pytest.mark.parametrize("layout", ["terms", "table", "lines"])
def test_each_row_gives_only_the_value_under_the_label(layout):
    rows = [{"Weight": "280 g"}, {"Drop": "9 mm"}, {"Drop": "4 mm", "Weight": "301 g"}, {"Weight": "199 g"}]
    page = "".join(f"<article><h2>Shoe {n}</h2>{facts(layout, SKU='F', **row)}</article>" for n, row in enumerate(rows))
    fields = f'<html_tag css="h2" content="item.name"/><html_tag {FACTS[layout][2]} content="item.weight"/>'
    reader = Reader(written(f'<repeatable_block css="article">{fields}</repeatable_block>'), page)
    assert [record.get("weight") for record in reader.read(page)] == ["280 g", None, "301 g", "199 g"]


def test_a_label_that_differs_on_every_page_refuses_nothing():
    reader = Reader(written('<html_tag css="dd" content="item.name"/>'), "<dl><dt>Tern</dt><dd>A white bird</dd></dl>")
    assert reader.read("<dl><dt>Skua</dt><dd>A brown bird</dd></dl>") == [{"name": "A brown bird"}]


def test_a_name_that_followed_a_removed_one_does_not_take_its_place():
    page = "<main class=post><p class=names><a>Ana Ruiz</a> <a>Bo Lind</a></p><p>Five minutes</p></main>"
    reader = Reader(written('<html_tag css="a:first-child" content="item.name"/>'), page)
    assert reader.read(page.replace("<a>Ana Ruiz</a>", "")) == []


def offer(prices):
    style = "<style>.gone { text-decoration: line-through }</style>"
    return f"{style}<main><h1>Fell Racer</h1><p class=buy>{prices}</p><p>Free delivery over $50</p></main>"


PRICE = written('<html_tag css=".price" content="item.price"/>')
SALES = [
    "<del class=price>$120.00</del> <ins>$89.00</ins>",
    "<s><span class=price>$120.00</span></s> <span class=now>$89.00</span> <i>Save $31.00</i>",
    "<span class='price gone'>$120.00</span> Now <b>$89.00</b>",
    "<span class=price style='text-decoration: line-through'>$120.00</span> <span class=price>$89.00</span>",
    "<span class='price price--old'>$120.00</span> <span>$89.00</span>",
]


@pytest.mark.parametrize("sale", SALES)
@pytest.mark.parametrize("template", [PRICE, learned((offer("<span class=price>$99.00</span>"), {"price": "$99.00"}))], ids=["written", "learned"])  # fmt: skip
def test_a_former_price_gives_way_to_the_current_one(template, sale):
    assert Reader(template).read(offer(sale)) == [{"price": "$89.00"}]


def test_a_sale_marks_its_own_row_and_proposes_nothing():
    fields = '<html_tag css="h2" content="item.name"/><html_tag css=".price" content="item.price"/>'
    reader = Reader(written(f'<repeatable_block css="li">{fields}</repeatable_block>'))
    page = f"<ul><li><h2>Cap</h2><b class=price>$9.00</b><li><h2>Shoe</h2>{SALES[0]}</ul>"
    assert [record["price"] for record in reader.read(page)] == ["$9.00", "$89.00"]
    assert (reader.origins("price"), reader.drifts) == (["found", "repaired"], [])


def test_a_struck_price_with_no_other_gives_nothing():
    assert Reader(PRICE).read(offer("<del class=price>$120.00</del> Sold out")) == []


@pytest.mark.parametrize("field", ["old price", "task"])
def test_a_field_that_is_not_the_current_price_may_be_struck_out(field):
    reader = Reader(written(f'<html_tag css=".price" content="item.{field}"/>'))
    assert reader.read(offer(SALES[0])) == [{field: "$120.00"}]


GOODS = [("Fell Racer", "$120.00"), ("Wool Cap", "$19.50"), ("Dry Bag", "$32.00"), ("Head Torch", "$45.00"), ("Map Case", "$8.00")]  # fmt: skip
OTHER_GOODS = [("Ice Axe", "$88.00"), ("Gas Stove", "$41.00"), ("Tent Peg", "$2.00"), ("Sun Hat", "$15.00")]
OLD = (
    "<ul class=products>{}</ul>",
    "<li class=product><img src=/{n}.jpg><h2 class=title>{name}</h2><span class=price>{price}</span></li>",
)
REBUILT = {
    "renamed": (OLD[0], "<li class=card><img src=/{n}.jpg><h2 class=card-name>{name}</h2><span class=cost>{price}</span></li>"),
    "boxes": (
        "<section class=shelf>{}</section>",
        "<div class=tile><figure><img src=/{n}.jpg></figure><div><strong>{price}</strong> <s>$999.00</s></div>"
        "<p><a href=/p/{n}>{name}</a></p><button>Add</button></div>",
    ),
    "table": ("<table>{}</table>", "<tr><td>{price}<td>{name}<td><img src=/{n}.jpg><td>In stock</tr>"),
}  # fmt: skip
ROW_FIELDS = '<html_tag {} content="item.name"/><html_tag css=".price" content="item.price"/><html_tag css="img" content="item.picture"/>'  # fmt: skip


def listing(design, goods=GOODS):
    frame, row = design
    rows = "".join(row.format(n=name[:3], name=name, price=price) for name, price in goods)
    menu = "".join(f"<li><a href=/{word}>{word}</a></li>" for word in ("Home", "Sale", "Help"))
    return f"<nav><ul>{menu}</ul></nav><main><h1>All goods</h1>{frame.format(rows)}</main>"


def records_of(goods):
    return [{"name": name, "price": price, "picture": f"https://shop.test/{name[:3]}.jpg"} for name, price in goods]


LISTING_TEMPLATES = {
    "pointed": pointed(listing(OLD), name="h2", price=".price", picture="img"),
    "written": written(f'<repeatable_block css="li.product">{ROW_FIELDS.format('css=".title"')}</repeatable_block>'),
    "absolute": written(
        '<container container_xpath="/html/body/main/ul"><repeatable_block block_xpath="/html/body/main/ul/li[@class=\'product\']">'
        f"{ROW_FIELDS.format('xpath="/html/body/main/ul/li[@class=\'product\']/h2"')}</repeatable_block></container>"
    ),
}


@pytest.mark.parametrize("goods", [GOODS, OTHER_GOODS], ids=["known", "new"])
@pytest.mark.parametrize("design", REBUILT)
@pytest.mark.parametrize("making", LISTING_TEMPLATES)
def test_a_rebuilt_listing_is_read_and_its_drifts_mend_it_together(making, design, goods):
    reader, page = Reader(LISTING_TEMPLATES[making], listing(OLD)), listing(REBUILT[design], goods)
    assert reader.read(page) == records_of(goods)
    assert set(reader.origins("price")) == {"repaired"}
    mended = reader.mended()
    assert (mended.read(page), mended.drifts) == (records_of(goods), [])


def test_known_values_tell_a_name_from_a_text_that_looks_like_one():
    design = ("<div>{}</div>", "<p><span>{n} Works</span><span>{name}</span><i>{price}</i><img src=/{n}.jpg></p>")
    reader = Reader(LISTING_TEMPLATES["pointed"], listing(OLD))
    goods = GOODS[:3] + OTHER_GOODS
    assert reader.read(listing(design, goods)) == records_of(goods)


def test_recommendations_on_a_page_without_results_are_not_its_rows():
    frame, row = REBUILT["boxes"]
    reader = Reader(LISTING_TEMPLATES["pointed"], listing(OLD))
    assert reader.read(listing((f"<p>Nothing found</p><h2>You may also like</h2>{frame}", row))) == []
    assert reader.drifts == []


def test_a_listing_that_cannot_be_read_for_certain_is_warned_of():
    design = ("<div>{}</div>", "<p><span>{n} Works</span><span>{name}</span><i>{price}</i></p>")
    reader = Reader(LISTING_TEMPLATES["pointed"])
    assert reader.read(listing(design)) == []
    assert [(drift.field, drift.state, drift.xpath) for drift in reader.drifts] == [("", "wrong", "")]


def test_a_template_holds_no_digest_of_a_value():
    reader = Reader(LISTING_TEMPLATES["pointed"], listing(OLD))
    reader.read(listing(REBUILT["boxes"]))
    assert b"known" not in reader.mended().template


STORY = {"headline": "Ferry fares to rise", "author": "Ana Ruiz", "date": "4 March 2021"}
OLD_STORY = """<title>Ferry fares to rise - Coast News</title><div id=page><div class=story><h2 class=story-head>Ferry fares to rise</h2>
  <p class=credit><span class=writer>Ana Ruiz</span> <span class=stamp>4 March 2021</span></p><p>Text.</p></div></div><p>Contact</p>"""
CLAIMS = {"@type": "NewsArticle", "headline": "Harbour wall is mended", "author": {"@type": "Person", "name": "Bo Lind"}, "datePublished": "2025-06-17T08:00:00Z"}  # fmt: skip
NEW_STORY = """<title>Harbour wall is mended | Coast News</title>{}<header><h1><a href=/>Coast News</a></h1></header>
  <article><h1 class=x1k9f2>Harbour wall is mended</h1><div>By Bo Lind</div><div>Updated June 19, 2025</div>
  <div>Published June 17, 2025 · 4 min</div><p>Text.</p></article><aside><h2>Gulls return</h2>By Cy Park</aside>"""


@pytest.mark.parametrize("head", ["", f"<script type=application/ld+json>{json.dumps(CLAIMS)}</script>"], ids=["bare", "with data"])  # fmt: skip
def test_a_wholly_rebuilt_story_gives_its_headline_author_and_date(head):
    story = Reader(learned((OLD_STORY, STORY))).read(NEW_STORY.format(head))
    assert story == [{"headline": "Harbour wall is mended", "author": "Bo Lind", "date": "June 17, 2025"}]


def test_a_role_is_known_by_what_the_page_claimed_whatever_the_field_is_called():
    old = "<meta name=author content='Ana Ruiz'>" + OLD_STORY
    assert Reader(learned((old, {"who": "Ana Ruiz"}))).read(NEW_STORY.format("")) == [{"who": "Bo Lind"}]


def test_the_author_of_a_reviewed_book_does_not_become_that_of_the_page():
    old = "<meta name=author content='Ana Ruiz'>" + OLD_STORY.replace("Text.", "<cite>Di Okoro</cite>")
    assert Reader(learned((old, {"author": "Di Okoro"}))).read(NEW_STORY.format("")) == []


def test_a_page_of_another_kind_is_no_redesign():
    reader = Reader(learned((OLD_STORY, STORY)))
    assert reader.read("<title>About us</title><section><h1>About us</h1><p>We are small.</p></section>") == []
    assert reader.drifts == []
