"""Marked secrets are planted wherever a page can hold one, and then sought in the traffic and in every file."""

import json
import re

import pytest

from support.browsers import DRIVERS
from support.driver import wait_until
from support.servers import SEARCH_ENGINE, Response

MARK = "zqsecret"
ONE_ADDRESS = '<icdl host="shop.test"><template name="T"/><urls template="T"><url url="/on"/></urls></icdl>'
PAGE = f"""<title>Account</title><meta name=csrf-token content={MARK}meta><script>const key = "{MARK}script"</script>
<h1>Account</h1><a id=link href="/next?access_token={MARK}link&id=42#id_token={MARK}fragment">Next</a>
<a href="/reset-password/{MARK}9f8E7d6C5b4A">Reset</a><a href="http://me:{MARK}userinfo@shop.test/">Home</a>
<div data-auth-token={MARK}data data-state='{{"apiKey": "{MARK}json"}}' onclick="send('{MARK}handler')">Widget</div>
<form action=/done><h2>Profile</h2>
  <input type=hidden name=h value={MARK}hidden><input name=prefilled value={MARK}prefilled aria-label=Prefilled>
  <label>Nickname <input id=text name=nick oninput="this.setAttribute('value', this.value); this.dataset.v = this.value;
    this.parentNode.setAttribute('data-value', this.value); twin.textContent = this.value"></label><span id=twin></span>
  <label>Password <input id=password type=password name=p2 oninput="this.type = 'text'"></label>
  <label>Notes <textarea id=area name=notes>{MARK}area</textarea></label>
  <fieldset><legend>Diet</legend><label><input id=radio type=radio name=diet value={MARK}radio> Vegan</label>
    <label><input type=radio name=diet value=other> Other</label></fieldset>
  <select name=size aria-label=Size><option>Small<option selected value={MARK}option>Large</select>
  <div id=editor contenteditable aria-label=Letter><p>Dear <b id=bold>{MARK}editor</b></p></div>
  <button id=send>Send</button>
</form><iframe src="FRAME"></iframe>"""


@pytest.mark.parametrize("name", DRIVERS)
def test_no_secret_leaves_the_page(launch, daemon, sites, name):
    browser = launch(name, tap=True)
    daemon.allow("shop.test")
    frame = sites.add("/frame", f"<title>{MARK}frametitle</title><p>{MARK}frame", "off.test")
    page = sites.add("/account", PAGE.replace("FRAME", frame))
    sites.add("/done", "<title>Done</title><h1>Done</h1>")
    browser.goto(
        sites.add(f"/{MARK}path", f'<title>{MARK}title</title><a href="{page}?session={MARK}query">In</a>', "off.test")
    )
    browser.click("a")
    daemon.wait_for_entry('Arrived at "Account" from off.test')
    daemon.wait_until_recorded(browser)
    for field in ("text", "password", "area", "editor"):
        browser.type(f"#{field}", f"{MARK}typed{field}")
        browser.press("Control+a")
        browser.press("Control+c")
    browser.click("#radio")
    browser.evaluate("() => document.querySelector('h1').append(' changed')")
    wait_until(lambda: b"Account changed" in daemon.snapshots()[-1])
    browser.click("#send")
    daemon.wait_for_entry('to "Done"')
    daemon.wait_until_recorded(browser)
    daemon.settle()

    traffic = "".join(request.text for request in browser.tap.traffic)
    assert "Nickname" in traffic and "id=42" in traffic
    assert re.findall(rf"{MARK}\w*", traffic + daemon.output) == []
    assert daemon.places_holding(MARK) == []
    filled = [sentence.split('"')[1] for sentence in daemon.sentences("--action", "fill")]
    assert filled == ["Nickname", "Password", "Notes", "Letter", "Diet"]
    assert "Vegan" not in "".join(daemon.sentences())


def test_search_words_are_kept_until_the_setting_is_off(chromium, daemon, sites):
    daemon.show(chromium, sites.add("/first", "First"))
    results = sites.add("/search", f'<a href="{sites.add("/", "<title>Shop</title>Shop")}">Result</a>', SEARCH_ENGINE)
    chromium.goto(f"{results}?q=trail+shoes")
    chromium.click("a")
    daemon.wait_for_entry('Arrived from a Mojeek search for "trail shoes"')
    daemon.run("settings", "search-words", "off")
    chromium.goto(f"{results}?q=bunions")
    chromium.click("a")
    daemon.wait_for_entry('Arrived at "Shop" from')
    assert daemon.places_holding("bunions") == []


def test_a_template_switches_on_only_its_addresses_and_a_block_drops_the_queue(chromium, daemon, sites):
    daemon.write_template("t.icdl", ONE_ADDRESS)
    wait_until(lambda: "Recording shop.test" in daemon.output)
    chromium.goto(sites.add("/off", "<title>Unmatched</title><a href=/on>On</a>"))
    chromium.goto(sites.add("/on", "<title>Matched</title><button>Queued</button>"))
    daemon.wait_until_recorded(chromium)
    daemon.stop()
    chromium.click("button")
    with chromium.popup():
        chromium.wait_for("() => backlog.textContent.includes('Waiting')")
        chromium.click("[value=block]")
        chromium.wait_for("() => backlog.textContent.includes('Nothing')")
    daemon.start()
    wait_until(lambda: "blocked     shop.test" in daemon.run("sites").stdout)
    assert daemon.sentences("--action", "click") == [] and daemon.places_holding("Unmatched") == []


def test_a_false_listener_gets_only_a_challenge_and_pages_cannot_find_the_extension(launch, daemon, sites):
    browser = launch("chromium", tap=True)
    daemon.show(browser, sites.add("/", "<button>Press</button>"))
    welcome = {"protocol": 1, "version": "9", "run": "1", "proof": "0" * 64}
    browser.tap.intercept = lambda request: Response.json(welcome)
    browser.tap.requests.clear()
    browser.click("button")
    wait_until(lambda: len(browser.tap.traffic) > 2)
    assert {request.path for request in browser.tap.traffic} == {"/api/hello"}
    assert json.loads((daemon.home.extension / "pairing.json").read_text())["secret"] not in browser.tap.traffic[0].text
    browser.tap.intercept = browser.tap.forward
    daemon.wait_for_entry('Clicked "Press"')
    probe = "url => fetch(url).then(() => 'found', () => 'hidden')"
    for file in ("pairing.json", "manifest.json", "icons/off-16.png"):
        assert browser.evaluate(probe, f"{browser.extension_origin}/{file}") == "hidden"


def test_a_private_window_is_never_recorded(launch, daemon, sites):
    firefox = launch("firefox")
    daemon.allow("shop.test")
    private = sites.add("/private", "<title>Hushed</title><img src=/loaded>")
    opening = """const other = OpenBrowserWindow({private: true});
      await new Promise((resolve) => other.addEventListener("MozAfterPaint", () => other.setTimeout(resolve, 1000), {once: true}));
      other.openTrustedLinkIn(URL, "current");"""
    firefox.in_browser_window(opening.replace("URL", json.dumps(private)))
    wait_until(lambda: any(request.path == "/loaded" for request in sites.requests))
    firefox.switch_to(firefox.tab)
    daemon.show(firefox, sites.add("/", "<title>Ordinary</title>"))
    assert daemon.places_holding("Hushed") == []


@pytest.mark.parametrize("switch", ["template", "everywhere"])
def test_off_in_the_popup_overrules_what_would_record_the_site(chromium, daemon, sites, switch):
    if switch == "everywhere":
        daemon.run("sites", "everywhere", "on")
    else:
        daemon.write_template("t.icdl", ONE_ADDRESS)
    pressed = "() => document.querySelector('#choices [aria-pressed=true]')?.textContent"
    chromium.goto(sites.add("/other", "<title>Other</title>"))
    with chromium.popup():
        wait_until(lambda: chromium.evaluate(pressed) == "Automatic")
        chromium.click("[value=off]")
        wait_until(lambda: chromium.evaluate(pressed) == "Off")
    chromium.goto(sites.add("/on", "<title>Zebracorn</title><button id=a>Unheard</button> <button id=b>Heard</button>"))
    chromium.click("#a")
    wait_until(lambda: f"off         shop.test:{sites.port}" in daemon.run("sites").stdout)
    assert daemon.places_holding("Zebracorn") == []
    with chromium.popup():
        chromium.click("[value=automatic]")
    daemon.wait_until_recorded(chromium)
    chromium.click("#b")
    daemon.wait_for_entry('Clicked "Heard"')
    assert len(daemon.log("--action", "click")) == 1


def test_with_search_words_off_they_go_from_a_path_and_from_the_page_that_quotes_them(browser, daemon, sites):
    daemon.run("settings", "search-words", "off")
    sites.add("/lookup/bunions", "<title>bunions - Shop</title><h1>Results for bunions</h1>")
    go = "location = '/lookup/' + f.value; return false"
    daemon.show(browser, sites.add("/", f'<form onsubmit="{go}"><input id=f type=search></form>'))
    browser.type("#f", "bunions")
    browser.press("Enter")
    wait_until(lambda: "Results for •••".encode() in daemon.snapshots()[-1])
    daemon.settle()
    assert daemon.places_holding("bunions") == []


def test_with_search_words_off_a_search_from_the_address_bar_is_withheld_too(browser, daemon, sites):
    daemon.run("settings", "search-words", "off")
    page = sites.add("/s", "<title>bunions - Shop</title><h1>Results for bunions</h1><ul><li>Wide shoes")
    daemon.show(browser, f"{page}?q=bunions")
    daemon.settle()
    assert daemon.places_holding("bunions") == [] and daemon.places_holding("Wide shoes")


def test_nothing_around_an_option_shows_that_it_was_picked(browser, daemon, sites):
    page = """<title>Survey</title><a class="tab active" data-state=open>Step</a>
      <span class="box box-checked"><input type=checkbox></span>
      <input type=radio id=r><label for=r class=selected data-checked>Kosher</label>
      <span role=log class=css-7p-a11yText>option Syria, selected.</span>
      <button role=radio><i data-state=checked></i></button>
      <p>Do you smoke?</p><div><button class=selected aria-pressed=true>Yes</button><button>No</button></div>"""
    daemon.show(browser, sites.add("/", page))
    stored = str(daemon.snapshots()[-1])
    assert re.findall("checked|selected|pressed", stored) == []
    assert "tab active" in stored and "data-state" in stored


def test_a_pick_is_not_repeated_and_options_keep_the_classes_that_they_had(browser, daemon, sites):
    page = """<title>Boots</title><h1>Boots</h1><form><p>Size?</p><div onclick="event.target.className = 'bg-blue';
        event.target.style.fontWeight = 700; said.textContent = `You chose ${event.target.textContent}`; price.append(90)">
      <button type=button id=it class=size>Large</button><button type=button class="size sold-out">Small</button></div>
      <p id=said></p><p id=price>Price </p></form>"""
    daemon.show(browser, sites.add("/", page))
    browser.click("#it")
    stored = wait_until(lambda: next((each.decode() for each in daemon.snapshots() if b"Price 90" in each), None))
    assert "class='size'>Large" in stored and "class='size sold-out'>Small" in stored
    assert stored.count("Large") == 1 and "bg-blue" not in stored and "font-weight" not in stored
    browser.evaluate("() => void (said.textContent = 'Order placed')")
    assert wait_until(lambda: daemon.places_holding("Order placed"))


def test_lists_between_which_a_pick_moves_are_stored_empty(browser, daemon, sites):
    page = """<title>Health</title><form><select multiple id=all><option id=it>Gout<option>Asthma</select>
      <button type=button id=add onclick="mine.append(it); end.append('Moved')">Add</button>
      <select multiple id=mine></select><p id=end></p></form>"""
    daemon.show(browser, sites.add("/", page))
    browser.click("#it")
    browser.click("#add")
    stored = wait_until(lambda: next((each for each in daemon.snapshots() if b"Moved" in each), None))
    assert b"Gout" not in stored and b"Asthma" not in stored


def test_results_that_name_their_filter_are_stored_whole(chromium, daemon, sites):
    page = """<title>Boots</title><div><p><label><input type=checkbox name=b id=it>Ridgeway</label>
      <label><input type=checkbox name=b>Fellside</label></p><div id=found aria-live=polite></div></div>
      <script>it.onchange = () => found.innerHTML = "<article><p>Ridgeway</p><p>£90</p></article>"</script>"""
    daemon.show(chromium, sites.add("/", page))
    chromium.click("#it")
    stored = wait_until(lambda: next((each.decode() for each in daemon.snapshots() if b"90</p>" in each), None))
    assert "<article><p>Ridgeway</p>" in stored


def test_the_frame_of_a_field_that_a_script_draws_is_stored_without_its_value(browser, daemon, sites):
    page = """<title>Post</title><label for=field>Carrier</label>
      <div id=frame style="border:1px solid; width:200px">Any <input id=field role=combobox style=border:0></div>
      <label for=thumb>Weight</label><div id=track><i id=bar></i><b id=thumb role=slider tabindex=0>o</b><i id=sum></i></div>
      <p id=end></p><script>
      frame.onclick = () => { frame.firstChild.data = frame.title = "Seaways" };
      thumb.onclick = () => { bar.style.width = "73%"; sum.append("73 kg"); end.append("Priced") }</script>"""
    daemon.show(browser, sites.add("/", page))
    browser.click("#frame")
    browser.click("#thumb")
    wait_until(lambda: daemon.places_holding("Priced"))
    assert [daemon.places_holding(value) for value in ("Seaways", "73 kg", "width: 73%")] == [[], [], []]
    assert b"<input id='field' role='combobox'>" in daemon.snapshots()[-1]


def test_a_form_is_stored_whatever_its_attributes_and_its_fields_names(browser, daemon, sites):
    attributes = "tabindex=-1 class='active' data-state=open aria-pressed=true role=dialog value=1 style=color:red"
    names = ("matches", "closest", "children", "parentElement", "textContent", "localName", "previousElementSibling")
    fields = "".join(f"<input name={name}>" for name in names)
    page = f"<title>Forms</title><form {attributes}>{fields}<label><input type=radio id=it>Yes</label><p id=end></form>"
    daemon.show(browser, sites.add("/", page))
    browser.click("#it")
    browser.evaluate("() => document.getElementById('end').append('Noted')")
    assert wait_until(lambda: daemon.places_holding("Noted"))
