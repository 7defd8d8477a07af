"""The reference page's examples, files as people save them, and mistakes."""

import itertools
import json
import re
from pathlib import Path
from urllib.parse import quote

import pytest
import rdflib
from hypothesis import assume, given
from hypothesis import strategies as st
from lxml import etree

from pagetrail.page.sources.snapshots import save_snapshot
from pagetrail.records.embedded.records import embedded_records
from pagetrail.records.typed import NotTyped, typed
from pagetrail.selectors.urls.pattern import UrlPattern
from pagetrail.templates.apply.extract import extract
from pagetrail.templates.read.elements import ATTRIBUTES
from pagetrail.templates.read.file import read_template_file
from pagetrail.templates.resolve.library import Library
from support import shop
from support.pages import render, with_renderer

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = re.findall(
    r"```xml\n(.*?)```\s+```html\n<!-- (\S+) -->(.*?)```\s+```(\w+)\n(.*?)```",
    (DOCS / "template-format.md").read_text(encoding="utf-8"),
    re.DOTALL,
)
TEMPLATE = shop.shop_template().replace("materials", "matière")


def library_of(data):
    file = read_template_file("t.icdl", data if isinstance(data, bytes) else data.encode())
    assert file.usable, file.problems
    return Library([file])


def one_template(rules, url=".*"):
    return f'<icdl host="shop.test"><template name="T">{rules}</template><urls template="T"><url url="/{url}"/></urls></icdl>'


@pytest.mark.parametrize(("template", "url", "html", "form", "expected"), EXAMPLES, ids=range(6))
def test_the_reference_pages_examples(stopped_daemon, tmp_path, template, url, html, form, expected):
    (file := tmp_path / "t.icdl").write_text(template, encoding="utf-8")
    save_snapshot(render(html, url).snapshot, page := tmp_path / "page.snapshot.gz")
    result = stopped_daemon.run("extract", page, "--template", file, "--format", form)
    assert "warning" not in result.stderr
    if form == "text":
        assert [line[2:] for line in result.stdout.splitlines()[1:]] == expected.splitlines()
    else:
        assert set(rdflib.Graph().parse(data=expected)) <= set(rdflib.Graph().parse(data=result.stdout))
    etree.XMLSchema(file=DOCS / "icdl.xsd").assertValid(etree.parse(file))


def test_the_schema_knows_every_attribute():
    declared = set(etree.parse(DOCS / "icdl.xsd").xpath("//*[local-name()='attribute']/@name"))
    assert declared == {name for names in ATTRIBUTES.values() for name in names}


@pytest.mark.parametrize(
    "saved",
    [
        TEMPLATE.encode("utf-8-sig"),
        TEMPLATE.replace("UTF-8", "UTF-16").encode("utf-16"),
        TEMPLATE.encode("utf-16"),
        TEMPLATE.replace("UTF-8", "windows-1252").encode("cp1252"),
        TEMPLATE.replace("\n", "\r\n").encode(),
        f"\n  {TEMPLATE}".encode(),
        re.sub(r'(content|host|url|css)="(.*?)"', r'\1=" \2 "', TEMPLATE).encode(),
    ],
    ids=["mark", "utf-16", "utf-16 declared as utf-8", "legacy", "crlf", "blank line", "spaces"],
)
def test_a_file_as_people_save_it_gives_the_same(saved):
    assert (
        extract(shop.product(101), library_of(saved)).records
        == extract(shop.product(101), library_of(TEMPLATE)).records
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (one_template("", "\n?a=1&b=2"), ':2: a bare "&"'),
        (one_template("\n<html_tag css=“h1” content='a.b'/>"), ":2: “ is a curly quote"),
        (one_template('<html_tag xpath="//a[" content="a.b"/>'), 'the xpath "//a[" is not valid'),
        (one_template('<html_tag xpth="a" content="a.b"/>'), 'did you mean "xpath"'),
        (
            '<!DOCTYPE icdl [<!ENTITY e SYSTEM "other.txt">]><icdl host="a.test">&e;</icdl>',
            "External entities are never read",
        ),
        ('<ow:wpt xmlns:ow="urn:x"/>', "another format"),
        (" " * 6_000_000, "limit of 5 MB"),
    ],
    ids=range(7),
)
def test_check_names_the_cause_and_line(stopped_daemon, tmp_path, text, message):
    (file := tmp_path / "t.icdl").write_text(text, encoding="utf-8")
    assert message in stopped_daemon.run("check", file, status=1).stdout


def test_a_runaway_path_is_stopped_and_the_other_fields_go_on():
    rules = '<html_tag xpath="//*[//*[//*[//*[//*[@none]]]]]" content="a.slow"/><html_tag css="h1" content="a.fine"/>'
    extraction = extract(render("<h1>Fine</h1>" + "<p>x" * 300), library_of(one_template(rules)))
    assert list(extraction.records[0].fields) == ["fine"] and "was stopped" in str(extraction.problems[0])


@pytest.mark.parametrize(
    ("rule", "slow", "quick"),
    [
        (
            'xpath="//h1[@id or //*[//*[//*[//*[@none]]]]]"',
            "<h1>aa</h1>" + "<p>x" * 300,
            "<h1 id=a>aa</h1>" + "<p>x" * 400,
        ),
        ('css="h1" regex="^(?:a|aa)+$"', f"<h1>{'a' * 60}!</h1>", f"<h1>{'a' * 80}</h1>"),
    ],
    ids=["xpath", "regex"],
)
def test_a_rule_that_ran_away_on_one_page_still_reads_the_next(rule, slow, quick):
    library = library_of(one_template(f'<html_tag {rule} content="a.value"/>'))
    assert "was stopped" in str(extract(render(slow), library).problems[0])
    assert list(extract(render(quick), library).records[0].fields) == ["value"]


def test_a_linked_page_gets_the_referenced_template_and_describes_the_same_object(client, daemon):
    rules = '<html_tag css="h1" content="band.name"/><html_tag css="p" reference="Story"/></template><template name="Story"><html_tag css="article" content="band.story"/>'
    daemon.write_template("t.icdl", one_template(rules, "band/(band.id[0-9]*)"))
    client.visit(render("<article>Formed in a shed</article>", "https://shop.test/story"))
    client.visit(render("<h1>The Terns</h1><p><a href=/story>More</a>", "https://shop.test/band/5"))
    daemon.settle()
    assert [(each["id"], each["fields"]) for each in daemon.records()] == [
        ("5", {"story": ["Formed in a shed"], "name": ["The Terns"]})
    ]


def test_a_pages_own_data_becomes_records_under_its_own_site():
    claim = {
        "@context": "https://schema.org",
        "@id": "urn:pagetrail:visit:1",
        "@type": ["Product", "urn:pagetrail:term:Action"],
        "name": "Kettle",
        "offers": {"@type": "Offer", "price": 9.50},
    }
    page = render(f"""<script type=application/ld+json>{{broken</script><script type=application/ld+json>{json.dumps(claim)}</script>
        <meta property=og:title content=Teatime><div itemscope itemtype=http://schema.org/Person><b itemprop=name>Ana</b></div>
        <div vocab=https://schema.org/ typeof=Event><b property=name>Fair</b></div>""")  # fmt: skip
    extraction = embedded_records(page)
    first_values = {record.source: next(iter(record.fields.values())).values for record in reversed(extraction.records)}
    assert first_values == {"json-ld": ["Kettle"], "microdata": ["Ana"], "rdfa": ["Fair"], "opengraph": ["Teatime"]}
    assert all(record.iri.startswith("urn:pagetrail:record:shop.test:") for record in extraction.records)
    assert extraction.records[0].classes == ["https://schema.org/Product"] and len(extraction.problems) == 1


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [("$1,299.00", "money", "1299.00"), ("1 299,5 kr", "money", "1299.5"), ("1.234", "decimal", None), ("12 of 30", "integer", None),
     ("2 January 2027", "date", "2027-01-02"), ("01/02/2027", "date", None), ("2.5M", "decimal", None)],
)  # fmt: skip
def test_typed_values_are_never_guessed(text, kind, expected):
    if expected is None:
        with pytest.raises(NotTyped):
            typed(text, kind)
    else:
        assert typed(text, kind).value == expected


@given(
    st.text(st.characters(categories=["L", "N"]), min_size=1, max_size=12), st.sampled_from(["", "/", "?x=1", "#top"])
)
def test_a_capture_gives_back_any_name(name, ending):
    pattern = UrlPattern("http://www.a.test/p.html/(item.id[[^/]*])", "a.test")
    assert pattern.capture(f"/p.html/{quote(name)}{ending}") == [("item", "id", name)]


PATTERN_PIECES = [
    "a",
    "b",
    "A",
    "/",
    ".",
    ".*",
    "+",
    "?",
    "#",
    "=",
    "1",
    "[a-b]",
    "[^/]*",
    "(a|b)",
    "(",
    ")",
    "\\",
    "{1,2}",
]
PATHS = ["".join(letters) for length in range(4) for letters in itertools.product("aB/.?#1", repeat=length)]


@pytest.fixture(scope="module")
def in_chromium():
    """Runs the extension's own test of an address."""
    source = re.search(
        r"new RegExp\(.*\)\.test\(address\)", (DOCS.parent / "extension/background/sites.js").read_text()
    )
    script = f"([source, addresses]) => addresses.filter((address) => {source[0]})"
    tab = with_renderer(lambda renderer: renderer.browser.new_page())
    yield lambda source, addresses: with_renderer(lambda _: tab.evaluate(script, [source, addresses]))
    with_renderer(lambda _: tab.close())


@given(st.lists(st.sampled_from(PATTERN_PIECES), max_size=4).map("".join))
def test_the_browser_and_the_daemon_agree_on_any_pattern(in_chromium, pattern):
    file = read_template_file("t", one_template("", pattern).encode())
    assume(file.usable)
    [site] = Library([file]).sites.values()
    addresses = [f"https://shop.test/{path}" for path in PATHS]
    matched = [address for address in addresses if site.match(address).plans]
    # One that begins with `//` names another host, and is left out.
    assume(site.urls)
    [rule] = site.urls
    assert in_chromium(rule.pattern.browser_source, addresses) == matched


@given(st.text("ab/.*+?()[]|\\-,{}1#=", max_size=12))
def test_a_pattern_is_usable_or_is_called_not_valid(pattern):
    file = read_template_file("t", one_template("", pattern).encode())
    assert file.usable or "not valid" in file.problems[0].message


@given(st.integers(0, len(TEMPLATE)), st.integers(0, 30), st.text('<>&"/=[]() .', max_size=3))
def test_any_damage_to_a_file_is_a_problem_with_a_line_or_harmless(start, length, inserted):
    file = read_template_file("t", (TEMPLATE[:start] + inserted + TEMPLATE[start + length :]).encode())
    assert all(1 <= problem.line <= TEMPLATE.count("\n") + 1 for problem in file.problems)
    if file.usable:
        assert len(extract(shop.product(101), Library([file])).records) <= 2
