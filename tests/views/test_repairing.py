"""A redesign is one change, which is checked, applied whole and can be undone. An optional field is no problem."""

import pytest

from pagetrail import Page, Trail, learn
from pagetrail.api.notices import Notices
from pagetrail.api.repairs import EditedSinceError, apply_repair, proposed_repairs, template_health, undo_repair
from pagetrail.api.status import read_status
from pagetrail.api.workspace import Workspace
from pagetrail.errors import PagetrailError
from pagetrail.templates.repair.reverting import reverted
from support.outfitter import TEMPLATE, Browsing, item, page, price, shelf, title

RENAMED = ("tile", "name", "cost")


@pytest.fixture
def browse(client, daemon):
    daemon.write_template("outfit.icdl", TEMPLATE)
    return Browsing(client)


@pytest.fixture
def workspace(daemon):
    return Workspace(daemon.home, Notices())


def values(daemon):
    return {record.id: record.fields for record in Trail(daemon.home.data).records()}


def origins(daemon):
    return {origin for record in Trail(daemon.home.data).records() for origin in record.origins.values()}


def test_a_redesign_is_previewed_applied_whole_and_undone(browse, daemon, workspace):
    browse(shelf(1), shelf(2), shelf(3, RENAMED, rows=24))
    file, stored = daemon.home.templates / "outfit.icdl", values(daemon)
    assert len(stored) == 36 and stored["323"] == {"title": [title(323)], "price": [price(323)]}

    [shown] = daemon.json_lines("repair", "--json")
    assert [change["old"] for change in shown["changes"]] == ["li.card", ".title", ".price"]
    assert (shown["check"]["new_pages"], shown["check"]["old_pages"], shown["applied"]) == (1, 2, False)
    assert file.read_text() == TEMPLATE

    result = daemon.run("repair", "item.price", "--yes")
    assert f'item.price: "{price(300)}" (repaired) → "{price(300)}"' in result.stdout and "3 selectors" in result.stderr
    assert (values(daemon), origins(daemon), read_status(workspace).problems) == (stored, {"kept"}, [])

    daemon.run("repair", "--undo")
    assert (file.read_text(), values(daemon), origins(daemon)) == (TEMPLATE, stored, {"repaired"})
    assert [proposal.key for proposal in proposed_repairs(workspace)] == [shown["key"]]
    with pytest.raises(PagetrailError, match="no repair to undo"):
        undo_repair(workspace)


def test_a_repair_that_would_overwrite_an_old_value_is_not_offered(browse, daemon, workspace):
    table = "<table><tr><th>Weight<td>{} g</table>".format
    of_the_box = "<h2>Packaging</h2>" + table(90)
    browse(item(1), item(2, extra=of_the_box), item(3), item(4, weight=False, extra=table(304)))
    [proposal] = proposed_repairs(workspace)
    assert '/item/2 it would change item.weight from "302 g" to' in proposal.refusal
    assert proposal.refusal in "".join(read_status(workspace).problems)
    with pytest.raises(PagetrailError, match="was not changed"):
        apply_repair(workspace, proposal.key)
    assert (daemon.home.templates / "outfit.icdl").read_text() == TEMPLATE


def test_undoing_keeps_other_repairs_and_later_edits_or_asks(browse, daemon, workspace):
    browse(item(1), item(2), shelf(1), shelf(2), item(3, cost="cost"), shelf(3, RENAMED))
    file = daemon.home.templates / "outfit.icdl"
    of_item, of_shelf = [apply_repair(workspace, proposal.key) for proposal in proposed_repairs(workspace)]
    daemon.write_template(file.name, file.read_text().replace('css="h1"', 'css="main h1"'))
    undo_repair(workspace, of_item.number)
    assert '<html_tag css="main h1" content="item.title"/>\n    <html_tag css=".price"' in file.read_text()
    assert [proposal.template for proposal in proposed_repairs(workspace)] == ["Item"]

    daemon.write_template(file.name, edited := file.read_text().replace("<repeatable_block ", "<repeatable_block  "))
    with pytest.raises(EditedSinceError):
        undo_repair(workspace, of_shelf.number)
    assert file.read_text() == edited
    undo_repair(workspace, of_shelf.number, force=True)
    assert file.read_text() == TEMPLATE


def test_one_undo_takes_back_all_that_one_command_repaired(browse, daemon):
    browse(item(1), item(2), shelf(1), shelf(2), item(3, cost="cost"), shelf(3, RENAMED))
    assert [each["applied"] for each in daemon.json_lines("repair", "--yes", "--json")] == [True, True]
    daemon.run("repair", "--undo")
    assert (daemon.home.templates / "outfit.icdl").read_text() == TEMPLATE


def test_a_corrected_selector_keeps_no_wrong_value(browse, daemon):
    wide = TEMPLATE.replace("//dt[.='Weight']/following-sibling::dd[1]", "(//dd)[last()]")
    daemon.write_template("outfit.icdl", wide.replace("item.weight", "item.size").replace('"weight"', '"size"'))
    browse(item(1), page("/item/2", "<h1>Vest</h1><dl><dd>310 g</dd></dl>"))
    assert values(daemon)["2"]["size"] == ["310 g"]
    daemon.write_template("outfit.icdl", TEMPLATE.replace("item.weight", "item.size").replace('"weight"', '"size"'))
    assert (values(daemon)["1"]["size"], values(daemon)["2"]) == (["301 g"], {"title": ["Vest"]})


def test_a_renamed_field_keeps_its_old_values_until_their_page_is_left_out(browse, daemon, workspace):
    browse(shelf(1), shelf(2, RENAMED))
    apply_repair(workspace, proposed_repairs(workspace)[0].key)
    file = daemon.home.templates / "outfit.icdl"
    daemon.write_template(file.name, file.read_text().replace('price"', 'amount"').replace('.amount" c', '.price" c'))
    assert [values(daemon)[id].get("amount") for id in ("100", "200")] == [[price(100)], [price(200)]]
    daemon.write_template(file.name, file.read_text().replace("</urls>", '<except url="/shelf/1"/></urls>', 1))
    assert "100" not in values(daemon)


@pytest.mark.parametrize(
    ("current", "result"),
    [
        (b"<a/><new/><c/>", b"<a/><old/><c/>"),
        (b"<z/>\n<a/><new/><d/>", b"<z/>\n<a/><old/><d/>"),
        (b"<a/><newer/><c/>", None),
        (b"<a/><c/>", None),
    ],
)
def test_a_change_is_reverted_only_where_it_still_stands(current, result):
    assert reverted(current, b"<a/><old/><c/>", b"<a/><new/><c/>") == result


def stopped(workspace):
    return [(each.template, each.kind, each.fields) for each in template_health(workspace).stoppages]


def test_a_field_that_some_pages_lack_is_no_problem(browse, workspace):
    browse(*(item(number, weight=has_it == "y") for number, has_it in enumerate("ynyynynnn")))
    assert read_status(workspace).problems == []


def test_a_template_that_no_longer_knows_its_pages_is_a_warning(client, daemon, workspace):
    def product(name, number):
        return page(f"/{name}.html", f"<h1>{title(number)}</h1><div>Price: <b>{price(number)}</b></div>")

    pages = [product(name, number) for number, name in enumerate(("alder", "birch", "cedar"))]
    examples = [(Page(each, each.url), {"title": [title(n)], "price": [price(n)]}) for n, each in enumerate(pages)]
    daemon.write_template("learned.icdl", learn(examples, name="item").content.decode())
    browse = Browsing(client)
    browse(*pages, page("/about.html", "<h1>About us</h1>"))
    assert stopped(workspace) == []
    browse(page("/alder.html", "<p>Our new shop needs another browser.</p>"))
    assert stopped(workspace) == [("item", "pages", [])]


def test_a_field_or_a_listing_that_has_stopped_is_a_warning(browse, workspace):
    browse(shelf(1), shelf(2, rows=0), item(1), item(2), item(3), item(4, weight=False), item(5, weight=False))
    assert stopped(workspace) == []
    browse(item(6, weight=False), page("/shelf/1", "<p>Our new shop needs another browser.</p>"))
    assert stopped(workspace) == [("Item", "field", ["item.weight"]), ("Shelf", "rows", ["item.price", "item.title"])]
    assert '"Shelf" has stopped giving rows' in read_status(workspace).problems[1]
    browse(item(7), shelf(3))
    assert stopped(workspace) == []
