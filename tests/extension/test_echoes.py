"""What is typed stays in the page however the page draws it, and the page's own text is still captured."""

import json

import pytest

from support.browsers import DRIVERS
from support.daemon import Daemon
from support.driver import wait_until
from support.mirrors import CARD, MIRRORS, drawing
from support.servers import Response, Sites


class Visitor:
    def __init__(self, daemon, browser, sites):
        self.daemon, self.browser, self.sites, self._pages = daemon, browser, sites, 0

    def open(self, html):
        self._pages += 1
        self._before = self._stored()
        self.browser.new_tab()
        self.daemon.show(self.browser, self.sites.add(f"/page{self._pages}", f"<title>Page</title><h1>Page</h1>{html}"))

    def latest(self):
        """The latest snapshot's text, once it has caught up with the page."""
        self._pages += 1
        mark = f"zq{self._pages}x"
        self.browser.evaluate("mark => document.querySelector('h1').append(mark)", mark)
        return wait_until(lambda: next((text for text in self._stored() if mark in text), None), timeout=30)

    def left_the_page(self):
        return "\n".join(text for text in self._stored() if text not in self._before).lower()

    def _stored(self):
        """Without layout and ids, in which any digits may stand."""
        pages = [json.loads(data) for data in self.daemon.snapshots()]
        texts = [[page["url"], page["title"], page["xml"], *(tree["xml"] for tree in page["inner"])] for page in pages]
        for (message,) in self.daemon.query("SELECT message FROM actions"):
            action = json.loads(message)
            action |= action.get("target", {})
            texts.append(
                [action.get(name, "") for name in ("url", "title", "label", "heading", "text", "prefix", "suffix")]
            )
        return [" ".join(each).replace(f":{self.sites.port}", "") for each in texts]


@pytest.fixture(scope="module", params=DRIVERS)
def visitor(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("echoes")
    with Daemon(folder / "daemon") as daemon, Sites() as sites:
        sites.add("/x", "")
        with DRIVERS[request.param](daemon.home.extension, folder / "profile") as browser:
            yield Visitor(daemon, browser, sites)


@pytest.fixture(autouse=True)
def close_the_tab(visitor):
    yield
    visitor.browser.close_tab()


@pytest.mark.parametrize("name", MIRRORS)
def test_an_echo_is_withheld_and_the_rest_is_captured(visitor, name):
    mirror = MIRRORS[name]
    visitor.open(mirror.html)
    visitor.browser.type("#f", mirror.typed)
    for selector in mirror.presses:
        visitor.latest()
        visitor.browser.click(selector)
    wait_until(lambda: all(text in latest for latest in [visitor.latest()] for text in mirror.kept), timeout=15)
    left = visitor.left_the_page()
    assert [text for text in mirror.withheld if text in left] == [], left
    assert "•••" in left or not mirror.withheld, left


def test_an_echo_that_is_selected_copied_or_clicked_is_withheld(visitor):
    out = "<h2 id=h></h2><p>It says <span id=o></span> in gold</p><button id=b></button>"
    script = "h.textContent = o.textContent = f.value; b.textContent = b.title = 'Engrave ' + f.value"
    visitor.open(drawing("<input id=f>", script, out))
    visitor.browser.type("#f", "Pangolin")
    visitor.browser.select("#o")
    visitor.browser.press("Control+c")
    visitor.browser.click("#b")
    visitor.daemon.wait_for_entry('Clicked "Engrave •••"')
    assert "Copied" in "".join(visitor.daemon.sentences()) and "ngol" not in visitor.left_the_page()


def test_a_card_is_withheld_from_the_page_that_follows(visitor):
    visitor.sites.add("/paid", "<title>Paid</title><h1>Paid</h1><p>Order 5678 was paid by Visa 400012******9017")
    visitor.open("<form action=/paid method=post><input id=f autocomplete=cc-number><button>Pay</button></form>")
    visitor.browser.type("#f", CARD)
    visitor.browser.click("button")
    visitor.browser.wait_for("() => document.title === 'Paid'")
    assert "Order 5678 was paid by Visa •••******•••" in visitor.latest()


def test_a_form_stays_withheld_through_its_posted_steps_until_the_last_is_sent(visitor):
    says = "<p>Deliver to Otter Wharf</p>"
    visitor.sites.add(
        "/review", f"<title>Review</title><h1>Review</h1>{says}<form action=/sent method=post><button>Send"
    )
    visitor.sites.add("/sent", f"<title>Sent</title><h1>Sent</h1>{says}")
    visitor.open("<form action=/review method=post><input id=f name=street><button>Next</button></form>")
    visitor.browser.type("#f", "Otter Wharf")
    for title, stored in (("Review", "Deliver to •••"), ("Sent", "Deliver to Otter Wharf")):
        visitor.browser.click("button")
        visitor.browser.wait_for("title => document.title === title", title)
        assert stored in visitor.latest()


def test_a_posted_value_is_withheld_from_the_address_of_a_redirect(visitor):
    visitor.sites.add("/quote", Response(status=302, headers={"Location": "/result?plan=gold&pay=58250"}))
    visitor.sites.add("/result", "<title>Result</title><h1>Result</h1>")
    visitor.open("<form action=/quote method=post><input id=f name=income><button>Send</button></form>")
    visitor.browser.type("#f", "58250")
    visitor.browser.click("button")
    visitor.browser.wait_for("() => document.title === 'Result'")
    assert "/result?plan=gold&pay= " in visitor.latest() and "58250" not in visitor.left_the_page()


def test_a_draft_that_comes_back_after_a_reload_is_withheld(visitor):
    script = (
        "f.value = sessionStorage.draft ?? ''; (f.oninput = () => (o.textContent = sessionStorage.draft = f.value))()"
    )
    visitor.open(f"<input id=f><p id=o></p><script>{script}</script>")
    visitor.browser.type("#f", "Dear capybara")
    visitor.latest()
    visitor.daemon.show(visitor.browser, visitor.browser.evaluate("() => location.href"))
    assert "•••" in visitor.latest() and "capybara" not in visitor.left_the_page()


def test_what_is_typed_in_a_frame_is_withheld_from_the_page_around_it(visitor):
    frame = visitor.sites.add(
        "/pay",
        "<input id=f name=cvc style='width: 99%; height: 99%' oninput=\"parent.postMessage(value, '*')\">",
        "pay.shop.test",
    )
    visitor.open(
        f"<iframe src={frame}></iframe><p id=o></p><script>onmessage = ({{data}}) => (o.innerText = data)</script>"
    )
    visitor.browser.click("iframe")
    visitor.browser.write("737")
    visitor.browser.wait_for("() => o.innerText === '737'")
    assert "<p id='o'>•••<" in visitor.latest() and ">737<" not in visitor.left_the_page()


@pytest.mark.parametrize("address", ["'/lookup/' + slug", "'/?text=' + slug", "'/#/find/' + slug"])
def test_the_daemon_is_told_which_words_of_an_address_were_searched_for(visitor, address):
    visitor.sites.add("/", "<h1>Found</h1>")
    words = f"Red Panda {len(address)}"
    go = f"const slug = f.value.toLowerCase().replaceAll(' ', '-'); location = {address}; return false"
    visitor.open(f'<form onsubmit="{go}"><input id=f placeholder=Search></form>')
    visitor.browser.type("#f", words)
    visitor.browser.press("Enter")
    told = "SELECT 1 FROM actions WHERE message ->> 'words' = ? AND instr(message ->> 'url', 'red-panda')"
    assert wait_until(lambda: visitor.daemon.query(told, words), timeout=15)


SEARCH_FORMS = {
    "posted": "<form action=/found method=post><input id=f type=search name=w></form>",
    "in place": """<form onsubmit="o.innerText = 'Results for ' + f.value; return false"><input id=f type=search></form><p id=o>""",
    "in a frame": "<iframe src=/box></iframe>",
    "in a new tab": "<form action=/plain target=_blank><input id=f type=search name=w></form>",
}


@pytest.mark.parametrize("name", SEARCH_FORMS)
def test_the_daemon_is_told_of_a_search_wherever_its_results_show(visitor, name):
    words, tabs = f"otter {name}", len(visitor.browser.tabs)
    visitor.sites.add("/found", f"<h1>Results for {words}</h1>")
    visitor.sites.add("/plain", "<h1>Found</h1>")
    visitor.sites.add("/box", "<form action=/plain><input id=f type=search name=w></form>")
    visitor.open(SEARCH_FORMS[name])
    visitor.browser.type("iframe >>> #f" if name == "in a frame" else "#f", words)
    visitor.browser.press("Enter")
    if name == "in a new tab":
        wait_until(lambda: len(visitor.browser.tabs) == tabs + 2)
        visitor.browser.switch_to(visitor.browser.tabs[-1])
    told = "SELECT 1 FROM actions WHERE message ->> 'words' = ?"
    assert wait_until(lambda: visitor.daemon.query(told, words), timeout=15)
