"""Today's web, in both browsers: in-page navigation, late content, shadow roots, frames and time in view."""

import json
import subprocess
import time
from pathlib import Path

from support.driver import wait_until

MODULES = Path(__file__).parents[2] / "scripts/node/node_modules"
FILLER = "<p>Some running text that gives this section a body to speak of, and a little more.</p>"


def section(name, content=""):
    return f"<section><h2>{name}</h2>{FILLER}{content}</section>"


def rows_template(block, name):
    return f"""<icdl host="shop.test"><ontology><concept name="row"><has object="name"/></concept></ontology>
      <template name="Rows"><repeatable_block {block}><html_tag {name} content="row.name"/></repeatable_block></template>
      <urls template="Rows"><url url="http://shop.test/.*"/></urls></icdl>"""


def test_in_page_navigation_and_back_are_visits_with_their_own_content(browser, daemon, sites):
    sites.add("/other", "<title>Other</title><h1>Other</h1>")
    script = """<script>
      const show = (name) => setTimeout(() => { document.title = name; view.innerHTML = `<h1>${name}</h1><p>All about ${name}`; }, 400);
      push.onclick = () => { history.pushState(0, "", "/pushed"); show("Pushed"); };
      onhashchange = () => show("Routed");</script>"""
    links = '<button id=push>Push</button> <a id=route href="#/routed">Route</a> <a id=away href=/other>Away</a>'
    daemon.show(browser, sites.add("/", f"<title>Start</title>{links}<main id=view><h1>Start</h1></main>{script}"))
    for link, sentence in (
        ("push", '"Start" to "Pushed"'),
        ("route", '"Pushed" to "Routed"'),
        ("away", '"Routed" to "Other"'),
    ):
        browser.click(f"#{link}")
        daemon.wait_for_entry(f"Went from {sentence}")
    browser.back()
    daemon.wait_for_entry('Went from "Other" to "Routed"')
    browser.click("#push")
    wait_until(lambda: sum('Clicked "Push"' in sentence for sentence in daemon.sentences()) == 2)
    assert {hit["url"] for hit in daemon.json_lines("search", "--json", '"about Routed"')} == {
        sites.url("/pushed#/routed")
    }
    assert daemon.wait_for_entry('Clicked "Away"')["block"]


def test_new_and_vanishing_elements_land_in_their_block_and_faked_events_do_not(browser, daemon, sites):
    late = section("Offer", "<button id=take onclick=this.parentNode.remove()>Take it</button>")
    page = section("First", "<button id=more>More</button><button id=fake>Faked</button>") + section("Second")
    script = f"more.onclick = () => {{ document.querySelector('main').insertAdjacentHTML('beforeend', `{late}`); fake.click(); }}"
    daemon.show(browser, sites.add("/", f"<main>{page}</main><script>{script}</script>"))
    browser.click("#more")
    browser.click("#take")
    assert daemon.wait_for_entry('Clicked "Take it"')["block"]["name"] == "Offer"
    browser.evaluate("() => more.focus()")
    browser.press("Enter")
    wait_until(lambda: daemon.sentences().count('Clicked "More" in block "First"') == 2)
    assert "Faked" not in "".join(daemon.sentences("--action", "click"))


def test_blocks_actions_and_templates_reach_into_shadow_roots_and_frames(browser, daemon, sites):
    daemon.write_template("rows.icdl", rows_template('css="x-box, iframe"', 'xpath=". >>> .//h2"'))
    daemon.allow("friend.shop.test")
    frame = sites.add(
        "/frame",
        section("Framed", "<button style='position:fixed;inset:0;width:100%;height:100%'>In frame</button>"),
        "friend.shop.test",
    )
    script = """<script>for (const host of document.querySelectorAll("x-box")) host.attachShadow({mode: host.id}).innerHTML =
      `<section style="position:relative"><h2>Box ${host.id}</h2><p>Text inside a shadow root, long enough to stand alone.</p>
      <button style="position:absolute;inset:0;width:100%;opacity:.2">In ${host.id}</button></section>`</script>"""
    boxes = "<style>x-box{display:block}</style><main><h1>Parts</h1><x-box id=open></x-box><x-box id=closed></x-box>"
    daemon.show(browser, sites.add("/", f"{boxes}<iframe src={frame} height=200></iframe></main>{script}"))
    names = {"Box open", "Box closed", "Framed"}
    wait_until(lambda: {record["fields"]["name"][0] for record in daemon.records()} == names)
    for selector, label, block in (
        ("#open", "open", "Box open"),
        ("#closed", "closed", "Box closed"),
        ("iframe", "frame", "Framed"),
    ):
        browser.click(selector)
        assert daemon.wait_for_entry(f'Clicked "In {label}"')["block"]["name"] == block


def test_a_virtual_list_gives_each_row_once_and_tells_seen_from_loaded(browser, daemon, sites):
    daemon.write_template("rows.icdl", rows_template('css="#list li"', 'css="a"'))
    script = """(list.onscroll = () => {
      const first = Math.floor(list.scrollTop / 100);
      rows.innerHTML = [0, 1, 2, 3, 4, 5].map((n) => first + n).map((n) =>
        `<li style="position:absolute;top:${n * 100}px;height:100px;width:90%"><a href=/row/${n}>Row ${n}</a>`).join("");
    })()"""
    page = "<div id=list style='height:400px;overflow:auto'><ul id=rows style='position:relative;height:9000px;margin:0'></ul></div>"
    daemon.show(browser, sites.add("/", f"{page}<script>{script}</script>"))
    while browser.evaluate("() => list.scrollTop") < 1500:
        browser.scroll(300, at=(200, 200))
        time.sleep(0.4)
    last = browser.evaluate("() => Math.floor(list.scrollTop / 100)")
    wait_until(lambda: any(r["seen"] and r["fields"]["name"] == [f"Row {last + 1}"] for r in daemon.records()))
    records = {record["fields"]["name"][0]: record for record in daemon.records()}
    assert sorted(records) == sorted(f"Row {n}" for n in range(last + 6)) and len(records) == len(daemon.records())
    assert records[f"Row {last + 5}"]["seconds_in_view"] == 0


def test_time_counts_only_for_what_shows(browser, daemon, sites):
    tall = "".join(
        f"<section style=height:1000px><h2>{name}</h2>{FILLER}</section>" for name in ("Top", "Middle", "End")
    )
    daemon.show(browser, sites.add("/", f"<main><h1>Tall</h1>{tall}</main>"))
    browser.move_to(300, 300)
    daemon.wait_for_entry('"Top"')
    blocks = {row["name"]: row["seen"] for row in daemon.json_lines("report", "--json")[0]["blocks"]}
    assert (blocks["Top"], blocks["Middle"], blocks["End"]) == (1, 0, 0)


def test_time_after_a_scroll_goes_to_what_shows_then_though_it_is_measured_later(browser, daemon, sites):
    tall = "".join(f"<section style=height:2000px><h2>{name}</h2>{FILLER}</section>" for name in ("Top", "End"))
    daemon.show(browser, sites.add("/", f"<main>{tall}</main>"))
    browser.move_to(300, 300)
    views = "SELECT time FROM actions WHERE message ->> 'kind' = 'view' AND time > ? ORDER BY time"
    wait_until(lambda: daemon.query(views, 0))
    scrolled = browser.evaluate(
        "() => new Promise(done => { addEventListener('scroll', () => done(Date.now()), true); scrollTo(0, 2500) })"
    )
    # The look itself comes 150 ms after the scroll at the earliest.
    assert wait_until(lambda: daemon.query(views, scrolled - 100))[0][0] < scrolled + 100


def test_react_vue_and_web_components(browser, daemon, sites, tmp_path):
    globals_of_react = "window.React = require('react'); window.ReactDOM = require('react-dom/client')"
    bundling = [MODULES / ".bin/esbuild", "--bundle", "--minify", f"--outfile={tmp_path / 'react.js'}"]
    subprocess.run(bundling, input=globals_of_react, text=True, cwd=MODULES, check=True)
    sites.add("/react.js", tmp_path / "react.js")
    sites.add("/vue.global.prod.js", MODULES / "vue/dist/vue.global.prod.js")
    shoelace = MODULES / "@shoelace-style/shoelace/cdn"
    for file in [*shoelace.glob("chunks/*.js"), *shoelace.glob("components/[bi][un]*/*.js")]:
        sites.add(f"/{file.relative_to(shoelace).as_posix()}", file)
    page = f"""<title>Apps</title><main><h1>Apps</h1><div id=react></div><div id=vue></div>
      {section("Components", '<sl-input label="Nickname"></sl-input><sl-button>Send it</sl-button>')}</main>
      <script src=react.js></script>
      <script src=vue.global.prod.js></script><script type=module src=components/button/button.js></script>
      <script type=module src=components/input/input.js></script><script>
      const h = React.createElement;
      function Tasks() {{
        const [text, setText] = React.useState("");
        return h("section", null, h("h2", null, "Tasks"), h("p", null, "What is to be done today, and what can wait."),
          h("label", null, "New task", h("input", {{value: text, onChange: (event) => setText(event.target.value)}})));
      }}
      ReactDOM.createRoot(react).render(h(Tasks));
      Vue.createApp({{data: () => ({{n: 0}}), template: `{section("Counter", '<button @click="n++">Count {{ n }}</button>')}`}}).mount("#vue");
      </script>"""
    daemon.show(browser, sites.add("/", page))
    browser.type("#react input", "hushhush")
    browser.click("#vue button")
    browser.type("sl-input >>> input", "hushhush")
    browser.click("sl-button")
    daemon.wait_for_entry('Clicked "Send it" in block "Components"')
    assert [entry["text"] for entry in daemon.log() if entry["action"] in ("fill", "click")][:3] == [
        'Filled in "New task" in form "Tasks"',
        'Clicked "Count 0" in block "Counter"',
        'Filled in "Nickname" in form "Components"',
    ]
    assert daemon.places_holding("hushhush") == []


def test_open_tabs_follow_the_switches_and_an_update(browser, daemon, sites):
    browser.goto(
        sites.add(
            "/",
            section("Only", "<button id=one>One</button><button id=two>Two</button><button id=three>Three</button>"),
        )
    )
    markup = browser.evaluate("() => document.documentElement.outerHTML")
    with browser.popup():
        browser.click("[value=allow]")
    daemon.wait_until_recorded(browser)
    with browser.popup():
        browser.click("#pause")
        browser.wait_for("() => pause.textContent === 'Resume'")
    browser.click("#one")
    with browser.popup():
        browser.click("#pause")
    wait_until(lambda: daemon.query("SELECT count(DISTINCT visit) FROM snapshots") == [(2,)])
    browser.click("#two")
    daemon.wait_for_entry('Clicked "Two"')
    browser.load_extension()
    wait_until(lambda: daemon.query("SELECT count(DISTINCT visit) FROM snapshots") == [(3,)])
    browser.click("#three")
    daemon.wait_for_entry('Clicked "Three"')
    assert [sentence.split('"')[1] for sentence in daemon.sentences("--action", "click")] == ["Two", "Three"]
    assert browser.evaluate("() => document.documentElement.outerHTML") == markup


def test_a_tap_is_a_click_and_a_prerendered_page_waits_until_it_is_shown(chromium, daemon, sites):
    sites.add("/next", "<title>Next</title><h1>Next</h1>")
    rules = '<script type=speculationrules>{"prerender": [{"urls": ["/next"]}]}</script>'
    daemon.show(chromium, sites.add("/", f"<title>Start</title>{section('Links', '<a href=/next>Onward</a>')}{rules}"))
    chromium.cdp("Emulation.setTouchEmulationEnabled", enabled=True)
    x, y = chromium.centre_of("a")
    assert {entry["url"] for entry in daemon.log()} == {sites.url("/")}
    chromium.cdp("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
    chromium.cdp("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
    daemon.wait_for_entry('Clicked "Onward"')
    daemon.wait_for_entry('Went from "Start" to "Next"')


def test_what_a_dialog_covers_is_not_in_view(chromium, daemon, sites):
    dialog = f"<dialog style='width:90%;height:90%'><h2>Offer</h2>{FILLER}</dialog>"
    script = "<script>document.querySelector('dialog').showModal()</script>"
    daemon.show(chromium, sites.add("/", f"<main><h1>Page</h1>{section('Under') * 2}</main>{dialog}{script}"))
    daemon.wait_for_entry('interest in block "Offer"')
    assert {row["name"] for row in daemon.json_lines("report", "--json")[0]["blocks"] if row["seen"]} == {"Offer"}


def test_a_tab_opened_in_the_background_is_a_visit_only_once_it_is_shown(launch, daemon, sites):
    firefox = launch("firefox")
    sites.add("/later", "<title>Later</title><h1>Later</h1><img src=/loaded>")
    daemon.show(firefox, sites.add("/", "<title>Start</title><a href=/later>Open</a> <button>Afterwards</button>"))
    firefox.click("a", middle=True)
    wait_until(lambda: any(request.path == "/loaded" for request in sites.requests))
    firefox.click("button")
    daemon.wait_for_entry('Clicked "Afterwards"')
    assert {entry["url"] for entry in daemon.log()} == {sites.url("/")}
    firefox.switch_to(firefox.tabs[-1])
    daemon.wait_for_entry('Went from "Start" to "Later"')


def test_a_page_past_the_limit_of_depth_is_trimmed_and_marked(chromium, daemon, sites):
    script = "let at = hidden; for (let n = 0; n < 1100; n++) at = at.appendChild(document.createElement('b'))"
    daemon.show(chromium, sites.add("/", f"<h1>Deep</h1><div id=hidden hidden></div><script>{script}</script>"))
    snapshot = json.loads(daemon.snapshots()[-1])
    assert snapshot["trimmed"] and 990 < snapshot["xml"].count("<b>") < 1000


def test_a_route_that_only_adds_a_dialog_is_captured_when_it_is_used(chromium, daemon, sites):
    show = "history.pushState(null, '', '/kettle'); o.innerHTML = '<p>A steel kettle for the stove<a href=about:blank>Buy</a>'"
    daemon.show(chromium, sites.add("/", f'<h1>Shop</h1><button onclick="{show}">Kettle</button><div id=o></div>'))
    chromium.click("button")
    daemon.wait_for_entry("Went")
    chromium.click("a")
    assert daemon.wait_for_entry('Clicked "Buy"')["block"]
    assert any(b"steel kettle" in data for data in daemon.snapshots())


def test_a_page_that_lingers_after_its_route_is_left_is_not_taken_for_the_next(chromium, daemon, sites):
    draw = """function go(path, title, delay) { history.pushState(null, "", path);
      setTimeout(() => (o.innerText = document.title = title), delay) }"""
    links = """<button id=a onclick="go('/letter', 'Biopsy', 0)">Open</button><button id=b onclick="go('/inbox', 'All the letters in your inbox', 1500)">Back</button>"""
    daemon.show(chromium, sites.add("/", f"<h1>Mail</h1>{links}<p id=o></p><script>{draw}</script>"))
    chromium.click("#a")
    daemon.wait_for_entry("Went")
    chromium.click("#b")
    wait_until(lambda: b"All the letters" in daemon.snapshots()[-1])
    stored = [*daemon.snapshots(), *(message.encode() for (message,) in daemon.query("SELECT message FROM actions"))]
    assert [data for data in stored if b"/inbox" in data and b"Biopsy" in data] == []
