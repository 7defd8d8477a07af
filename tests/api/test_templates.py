"""`Templates` and `learn`."""

import pickle

import pandas
import pytest

import pagetrail
from support import shop
from support.reading import template
from support.servers import Response, Sites

TEMPLATE = template(name="h1")
PAGE = "<h1>Café</h1>"


def names(templates):
    return [record.fields["name"] for record in pagetrail.parse(PAGE, "https://shop.test/1").extract(templates)]


def product(number):
    return pagetrail.parse(shop.html("product", number), f"https://shop.test/shop/products/{number}")


def test_a_folder_gives_all_its_files(tmp_path):
    (tmp_path / "a.icdl").write_text(TEMPLATE)
    (tmp_path / "b.icdl").write_text(shop.shop_template("other.test"))
    assert pagetrail.Templates(tmp_path).names == ["Thing", "Listing", "Product", "Registration"]


def test_the_users_folder_is_the_default(stopped_daemon, monkeypatch):
    stopped_daemon.write_template("a.icdl", TEMPLATE)
    monkeypatch.setenv("PAGETRAIL_HOME", stopped_daemon.environment["PAGETRAIL_HOME"])
    assert names(pagetrail.Templates()) == [["Café"]]


def test_a_site_can_publish_its_template():
    with Sites() as sites:
        assert names(pagetrail.Templates(sites.add("/site.icdl", TEMPLATE, "127.0.0.1"))) == [["Café"]]
    assert len(sites.requests) == 1


def test_the_command_takes_a_templates_address(stopped_daemon):
    with Sites() as sites:
        options = ["--template", sites.add("/site.icdl", template("127.0.0.1", name="h1"), "127.0.0.1"), "--no-browser"]
        assert "name: Café" in stopped_daemon.run("extract", sites.add("/1", PAGE, "127.0.0.1"), *options).stdout


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(Response("", 404), "the server answered 404"), (Response("<html><body>Sign in</body></html>"), "icdl")],
)
def test_an_address_that_gives_no_template_says_why(answer, cause):
    with Sites() as sites, pytest.raises(pagetrail.TemplateError, match=cause):
        pagetrail.Templates(sites.add("/site", answer, "127.0.0.1"))


def test_text_is_not_decoded_again():
    text = '<?xml version="1.0" encoding="ISO-8859-1"?>' + template(name="h1:contains('é')")
    assert names(pagetrail.Templates.from_text(text)) == [["Café"]]


def test_templates_go_to_another_process():
    assert names(pickle.loads(pickle.dumps(pagetrail.Templates.from_text(TEMPLATE)))) == [["Café"]]


@pytest.fixture(scope="module")
def learned():
    examples = [(product(number), {"price": [shop.PRODUCTS[str(number)]["price"]]}) for number in (101, 102)]
    return pagetrail.learn(examples, name="product")


def test_what_is_learned_reads_another_page(learned):
    assert product(103).extract(learned)[0].fields == {"price": [shop.PRODUCTS["103"]["price"]]}


def test_what_is_learned_can_be_saved(learned, tmp_path):
    learned.save(tmp_path / "shop.icdl")
    assert product(103).extract(pagetrail.Templates(tmp_path / "shop.icdl")) == product(103).extract(learned)


def test_saving_keeps_another_file(learned, tmp_path):
    (path := tmp_path / "shop.icdl").write_text(TEMPLATE)
    with pytest.raises(pagetrail.PagetrailError, match="exists"):
        learned.save(path)
    assert path.read_text() == TEMPLATE


def test_a_value_that_is_not_on_its_page_is_named():
    with pytest.warns(pagetrail.PagetrailWarning, match="colour"):
        pagetrail.learn([(product(101), {"name": "Ridge Runner 2", "colour": "Mauve"})], "product")


def test_a_broken_file_in_the_users_folder_is_a_warning(stopped_daemon, monkeypatch):
    monkeypatch.setenv("PAGETRAIL_HOME", str(stopped_daemon.home.data))
    stopped_daemon.write_template("broken.icdl", "<icdl")
    with pytest.warns(pagetrail.PagetrailWarning, match=r"broken\.icdl:1"):
        assert pagetrail.Templates().names == []


def test_learning_from_two_hosts_says_which_is_left_out():
    examples = [(pagetrail.parse("<h1>Tea</h1>", f"https://{host}.test/p/1"), {"name": "Tea"}) for host in "ab"]
    with pytest.warns(pagetrail.PagetrailWarning, match=r"for a\.test and not for b\.test"):
        pagetrail.learn(examples, "thing")


def test_learning_takes_a_row_of_a_data_frame():
    page = pagetrail.parse("<h1>Tea</h1><p class=stock>42</p><p>nan</p>", "https://a.test/p/1")
    table = pandas.DataFrame({"stock": [42], "sale": [float("nan")]})
    with pytest.warns(pagetrail.PagetrailWarning, match="sale has no value"):
        learned = pagetrail.learn([(page, {name: table[name].to_numpy() for name in table})], "thing")
    assert page.extract(learned)[0].fields == {"stock": ["42"]}
