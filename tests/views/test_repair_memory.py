"""What a selector matched on earlier pages guards later ones, in whatever order the pages are read."""

import pagetrail
from support.client import Client, now

TEMPLATE = """<icdl host="shop.test">
  <ontology><concept name="shoe"><has object="name"/><has object="weight"/></concept></ontology>
  <template name="shoe">
    <html_tag css="h1" content="shoe.name"/><html_tag css="dd:last-child" content="shoe.weight"/>
  </template>
  <urls template="shoe"><url url="https://shop.test/(shoe.id[0-9]*)"/></urls>
</icdl>"""


def test_a_template_written_after_the_visits_takes_no_drop_for_a_weight(daemon):
    client = Client(daemon)
    facts = [("Drop", "4 mm"), ("Weight", "285 g"), ("Drop", "9 mm")]
    for number, (label, value) in enumerate(facts):
        html = f"<h1>Shoe {number}</h1><dl><dt>SKU</dt><dd>F{number}</dd><dt>{label}</dt><dd>{value}</dd></dl>"
        client.visit(pagetrail.parse(html, url=f"https://shop.test/{number}").tree, now() - 9000 + 1000 * number)
    daemon.write_template("shoe.icdl", TEMPLATE)
    daemon.settle()
    weights = {record["id"]: record["fields"].get("weight") for record in daemon.records()}
    assert weights == {"0": None, "1": ["285 g"], "2": None}
