"""Small pieces of pages, each with what a visitor does there and what the log must say of it."""

from typing import NamedTuple

STYLE = """<style>
  .spoken { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0) }
  .icon { display: inline-block; width: 20px; height: 20px; background: gray }
  .drop ul { display: none } .drop:focus-within ul { display: block }
</style>"""
# In seconds: a little more than it takes to say that nothing happened, and that a form was sent.
VERDICT = 1.2
SENDING = 0.5
# And to tell what a link in a list did.
HOLDING = 0.6


class Scene(NamedTuple):
    """A step is a selector to click, or a method of the driver with its arguments.

    `told` leaves out ` in block …`. Whether nothing happened counts only in a scene that lasts until the VERDICT.
    """

    html: str
    steps: list
    told: list[str]
    lasts: float = 0


def clicked(html, label):
    return Scene(html, ["#it"], [f'Clicked "{label}"'])


def selected(html, text):
    return Scene(f"<p><span id=it>{html}</span>", [("select", "#it")], [f'Selected "{text}"'])


def component(shadow, content="", attributes=""):
    return f"<x-part {attributes}><template shadowrootmode=open>{shadow}</template>{content}</x-part>"


def link_menu(face):
    options = "<a role=option href=#>Urgent</a> <a role=option id=it href=#>Private matter</a>"
    return f"<div role=combobox><span id=face style=cursor:pointer>{face}</span><div role=listbox>{options}</div></div>"


def picked(html, question, steps=("#it",)):
    return Scene(
        f"<form aria-label=Health>{html}</form>", list(steps), [f'Filled in "{question}" in form "Health"'], HOLDING
    )


def letter(on_submit):
    return f"""<form onsubmit="event.preventDefault(); {on_submit}"><h2>Letter</h2>
      <label>Topic <input id=field></label><button id=it>Send</button><p id=note></p></form>"""


CLICKS = {
    "a menu that opens on pointerdown": clicked(
        """<button id=it onpointerdown="document.body.style.pointerEvents = 'none'">Arrange</button>""", "Arrange"
    ),
    "an item that goes on pointerdown": clicked(
        "<p role=menuitem id=it onpointerdown=this.remove()>Archive", "Archive"
    ),
    "a link with the role of a choice": Scene(
        "<p role=listbox><a role=option id=it href=#open>Open</a>", ["#it"], ['Clicked "Open"'], HOLDING
    ),
    "a link that only makes a choice": Scene(
        """<p role=listbox aria-label=Tags><a id=it href=/tags/7 onclick="return false">Private matter</a>""",
        ["#it"],
        ['Filled in "Tags" in form "Stage"'],
        HOLDING,
    ),
    "a combobox of links": Scene(
        link_menu("Tags"), ["#face", "#it"], ['Clicked "Tags"', 'Filled in "Tags" in form "Stage"']
    ),
    "a combobox that shows its value": Scene(link_menu("Urgent"), ["#face", "#it"], ['Made a choice in form "Stage"']),
    "a checkbox that opens a menu": clicked(
        "<input type=checkbox id=box hidden><label id=it for=box role=button>Site menu</label>", "Site menu"
    ),
    "a tab that CSS alone opens": clicked(
        "<input type=radio name=tabbed_1 id=box hidden><label id=it for=box>Linux</label>", "Linux"
    ),
    "a tab's cross": clicked("<p role=tab>Notes <i id=it class='icon tab-close'></i>", "Close Notes"),
    "an option in a site's menu": Scene(
        "<nav><p role=option id=it>Suppliers</nav>", ["#it"], ['Clicked "Suppliers"'], HOLDING
    ),
    "a key on a script's own button": Scene(
        "<input id=field><p role=button tabindex=0>Expand",
        ["#field", ("press", "Tab"), ("press", "Enter")],
        ['Clicked "Expand"'],
        SENDING,
    ),
    "a double click": Scene(
        "<p><span id=it>Marmalade</span> keeps well.", [("click_often", "#it", 2)], ['Selected "Marmalade"']
    ),
    "a triple click": Scene(
        "<p><span id=it>Jam</span> sets fast.", [("click_often", "#it", 3)], ['Selected "Jam sets fast."']
    ),
    "a double click that selects nothing": Scene(
        "<p><span id=it style=user-select:none>Cell</span>", [("click_often", "#it", 2)], ['Clicked "Cell"'], HOLDING
    ),
    "a click on text": clicked("<p><span id=it>Sold out</span>", "Sold out"),
    "empty space under a heading": Scene(
        "<div id=it style=height:200px><h2>Offers</h2></div>", ["#it"], ["Clicked empty space"]
    ),
    "empty space beside a heading": Scene("<h2 id=it>Offers</h2>", ["#it"], ["Clicked empty space"]),
}

NAMES = {
    "aria-label": clicked("<button id=it aria-label='Page 3'>3</button>", "Page 3"),
    "a hidden label": clicked(
        "<p hidden id=words>Zoom in</p><button id=it aria-labelledby=words>+</button>", "Zoom in"
    ),
    "words for a screen reader": clicked("<button id=it><i class=icon></i><b class=spoken>Share</b></button>", "Share"),
    "a picture's title": clicked("<button id=it><svg width=20 height=20><title>Print</title></svg></button>", "Print"),
    "a slot": clicked(component("<button><slot></slot></button>", "Renew", "id=it"), "Renew"),
    "a component's label": clicked(component("<button><i>⚙</i></button>", "", "id=it label=Options"), "Options"),
    "an icon's class": clicked("<button id=it><i class='icon fa-solid fa-trash-can'></i></button>", "trash can icon"),
    "a button's class": clicked("<button id=it class=dialog-close><i class=icon></i></button>", "close icon"),
    "an icon's ligature": clicked("<button id=it><i class=material-icons>more_vert</i></button>", "more icon"),
    "words beside a ligature": clicked("<button id=it><i class=material-icons>delete</i>Bin</button>", "Bin"),
    "an icon's number": clicked("<button id=it><i class='icon lucide-trash-2'></i></button>", "trash icon"),
    "a cross": clicked("<button id=it>×</button>", "close icon"),
    "a count beside hidden words": clicked("<button id=it><b class=spoken>Alerts</b> <b>3</b></button>", "Alerts 3"),
    "a shortcut": clicked("<button id=it>Search<kbd>⌘K</kbd></button>", "Search"),
    "no name at all": Scene("<button id=it><i class=icon></i></button>", ["#it"], ["Clicked a button"]),
    "spans drawn apart": clicked("<button id=it><b>Inbox</b><b style=margin-left:6px>12</b></button>", "Inbox 12"),
    "spans of one word": clicked("<button id=it><u>P</u>rint</button>", "Print"),
    "a selection with ruby": selected("今<ruby>東<rt>ひがし</rt>口<rt>ぐち</rt></ruby>です", "今東口です"),
    "a selection with a spoken copy": selected(
        "Add <b class=spoken>one half</b><b aria-hidden=true>½</b> cup", "Add ½ cup"
    ),
    "a selection of spans drawn apart": selected("<b>red</b><b style=margin-left:8px>wool</b>", "red wool"),
}

_WRITE = [("type", "#field", "zq"), "#it"]
_TRIED = ['Filled in "Topic" in form "Letter"', 'Clicked "Send"']
_SENT = [*_TRIED, 'Submitted form "Letter"']
_PLAIN = """<div><h2>Letter</h2><label>Topic <input id=field></label><button id=it onclick="{}">Send</button></div>"""

_NOTICE = "note.role = 'status'; note.append('{}')"
_ROWS = "<tr><td>{0}<td>7<td>Ann Novak<tr><td>{0}<td>8<td>Bo Lind</table>"
_DRAWN_SELECT = """<label for=field>Carrier</label>
  <div id=frame style="border:1px solid; width:200px" onclick="field.focus(); field.ariaExpanded = true; list.hidden = false">
  Any <input id=field role=combobox readonly onkeydown="return false" style="border:0; width:9px"></div>
  <div id=list hidden style=position:absolute><div>By road</div><div id=it>By sea</div></div>"""

FORMS = {
    "a form sent by script": Scene(letter("fetch('/taken')"), _WRITE, _SENT, SENDING),
    "a form that is taken away": Scene(letter("this.remove()"), _WRITE, _SENT, SENDING),
    "a form that the page refuses": Scene(letter("note.append('Too short')"), _WRITE, _TRIED, SENDING),
    "a form that the server refuses": Scene(letter("fetch('/refused')"), _WRITE, _TRIED, SENDING),
    "a form in a component's slot": Scene(component("<slot></slot>", letter("this.reset()")), _WRITE, _SENT, SENDING),
    "fields sent by a plain button": Scene(_PLAIN.format("fetch('/taken')"), _WRITE, _SENT, SENDING),
    "a plain button that sends nothing": Scene(_PLAIN.format(""), _WRITE, _TRIED, SENDING),
    "a form with no heading": Scene(
        """<nav><h2>Thread</h2></nav><form onsubmit="this.reset(); return false"><section><textarea id=field
          aria-label=Text></textarea><h3>Attachments</h3></section><button id=it>Reply</button></form>""",
        _WRITE,
        ['Filled in "Text" in form "Reply"', 'Clicked "Reply"', 'Submitted form "Reply"'],
        SENDING,
    ),
    "a form whose button says only Save": Scene(
        """<div class=box-header><h2>Quick note</h2></div>
          <div><form onsubmit="this.reset(); return false"><input id=field aria-label=Text><button id=it>Save</button></form></div>""",
        _WRITE,
        ['Filled in "Text" in form "Quick note"', 'Clicked "Save"', 'Submitted form "Quick note"'],
        SENDING,
    ),
    "Enter in a search box": Scene(
        """<form onsubmit="fetch('/taken'); return false"><input id=field type=search aria-label=Words><button>Go""",
        [("type", "#field", "zq"), ("press", "Enter")],
        ['Filled in "Words" in form "Search"', 'Submitted form "Search"'],
        SENDING,
    ),
    "a form that changes the route at once": Scene(letter("history.pushState(0, '', '?sent')"), _WRITE, _SENT, SENDING),
    "a list whose button shows the last choice": Scene(
        """<form aria-label=Health><button type=button id=face aria-haspopup=listbox>Asthma</button>
          <ul role=listbox aria-labelledby=face><li role=option>Asthma<li role=option id=it>Gout</ul></form>""",
        ["#face", "#it"],
        ['Made a choice in form "Health"'],
    ),
    "a list that is drawn outside its form": Scene(
        """<form aria-label=Trip><button type=button role=combobox aria-label=Land aria-controls=lands>Peru</button></form>
          <ul role=listbox id=lands><li role=option id=it>Chile</ul>""",
        ["#it"],
        ['Filled in "Land" in form "Trip"'],
    ),
    "a slider's track": Scene(
        "<form aria-label=Sound><p id=it><i role=slider aria-label=Volume class=icon></i></form>",
        ["#it"],
        ['Filled in "Volume" in form "Sound"'],
    ),
    "lone checkboxes": Scene(
        """<form aria-label=Join><label><input type=checkbox id=one name=terms>I accept</label>
          <label><input type=checkbox id=two name=news>Send me news</label></form>""",
        ["#one", "#two"],
        ['Filled in "I accept" in form "Join"', 'Filled in "Send me news" in form "Join"'],
    ),
    "checkboxes under a legend": Scene(
        """<form aria-label=Health><fieldset><legend>Allergies</legend><label><input type=checkbox id=it name=a>Nuts</label>
          <label><input type=checkbox name=b>Milk</label></fieldset></form>""",
        ["#it"],
        ['Filled in "Allergies" in form "Health"'],
    ),
    "two checkboxes under a question": Scene(
        """<form aria-label=Health><p>Do you have either?</p><label><input type=checkbox id=it name=a>Asthma</label>
          <label><input type=checkbox name=b>Gout</label></form>""",
        ["#it"],
        ['Filled in "Do you have either?" in form "Health"'],
    ),
    "toggle buttons under a legend": Scene(
        """<form aria-label=Health><fieldset><legend>Smoking</legend><button type=button aria-pressed=false>Never</button>
          <button type=button id=it aria-pressed=false>Daily</button></fieldset></form>""",
        ["#it"],
        ['Filled in "Smoking" in form "Health"'],
    ),
    "a day in a date picker": Scene(
        """<form aria-label=Health><table role=grid><tr><td role=gridcell>
          <button type=button id=it aria-label="May 14th, 1990">14</button></table></form>""",
        ["#it"],
        ['Made a choice in form "Health"'],
    ),
    "plain buttons under a question": Scene(
        "<form aria-label=Health><h3>Do you smoke?</h3><p><button type=button id=it>Yes</button><button>No</button></form>",
        ["#it"],
        ['Filled in "Do you smoke?" in form "Health"'],
    ),
    "a card that holds a radio button": Scene(
        """<form aria-label=Health><fieldset><legend>Reason</legend>
          <div style=cursor:pointer><input type=radio name=r hidden><h4 id=it>Gout</h4></div></fieldset></form>""",
        ["#it"],
        ['Filled in "Reason" in form "Health"'],
    ),
    "boxes under a question": picked(
        "<p>Religion?<div><div style=cursor:pointer id=it>Quaker</div><div style=cursor:pointer>Sikh</div></div>",
        "Religion?",
    ),
    "components that keep their role to themselves": picked(
        "<x-group label=Party><x-radio id=it>Green</x-radio> <x-radio>Blue</x-radio></x-group>", "Party"
    ),
    "a row of a table of choices": picked(
        "<table><tr><th>Sleep<td><input type=radio name=q1 id=it><td><input type=radio name=q1></table>", "Sleep"
    ),
    "a caption that shows the last choice": picked(
        "<p>Diet: Vegan<div><label><input type=radio name=d>Vegan</label><label><input type=radio name=d id=it>Halal</div>",
        "Diet",
    ),
    "buttons that set a hidden field": picked(
        """<h3>Time</h3><div><input type=hidden name=t><button type=button>9:00</button>
          <button type=button id=it onclick="form.t.value = 10">10:00</button></div>""",
        "Time",
    ),
    "suggestions with no roles": picked(
        """<label>Drug <input id=field></label><ul><li>Aspirin<li id=it onclick="field.value = 'Prozac'">Prozac</ul>""",
        "Drug",
        ["#field", "#it"],
    ),
    "a chip that is taken out again": picked(
        """<div><b></b><input id=field aria-label=Tags onkeydown="if (event.key === 'Enter') { previousSibling.innerHTML =
          `<span>${value} <button id=it type=button aria-label='Remove ${value}'>x</button></span>`; value = ''; return false }"></div>""",
        "Tags",
        [("type", "#field", "gout"), ("press", "Enter"), "#it"],
    ),
    "a list with no roles under its field": picked(_DRAWN_SELECT, "Carrier", ["#frame", "#it"]),
    "the frame of a hidden field": picked(
        _DRAWN_SELECT.replace('style="border:0; width:9px"', "class=spoken"), "Carrier", ["#frame", "#it"]
    ),
    "a choice by the keys": picked(_DRAWN_SELECT, "Carrier", ["#frame", ("press", "Enter")]),
    "a radio button that the page checks itself": picked(
        "<p>Coin</p><div><label id=it onclick='return false'><input type=radio name=c>Euro</label><label><input type=radio name=c>Yen</div>",
        "Coin",
    ),
    "a label tied to a group": picked(
        "<label for=plan>Plan</label><p role=radiogroup id=plan aria-label=segments><input type=radio id=it>", "Plan"
    ),
    "a code in boxes": picked(
        "<div><input id=field size=1 aria-label=Code oninput=nextSibling.focus()><input size=1 aria-label=Second><input size=1></div>",
        "Code",
        [("type", "#field", "73")],
    ),
    "a dialog's button outside its form": Scene(
        """<div role=dialog><p class=title>Order</p><form><input id=field aria-label=Note></form>
          <button id=it onclick="fetch('/taken')">OK</button></div>""",
        _WRITE,
        ['Filled in "Note" in form "Order"', 'Clicked "OK"', 'Submitted form "Order"'],
        SENDING,
    ),
    "a calendar with no roles": picked(
        "<p>Day<div>" + "".join(f"<button type=button id=d{day}>{day}</button>" for day in range(1, 31)) + "</div>",
        "Day",
        ["#d19"],
    ),
    "a switch whose label is its state": picked(
        """<p>Remote</p><label class=form-switch><input type=checkbox id=it onclick="nextSibling.data = 'On'">Off</label>""",
        "Remote",
    ),
    "a press on a slider itself": picked("<p id=it role=slider aria-label=Pain><b>3</b>", "Pain"),
    "toggle buttons under a caption": Scene(
        """<div>Urgency</div><div class=button-group><button aria-pressed=false>Soon</button>
          <button id=it aria-pressed=false>Urgent</button></div>""",
        ["#it"],
        ['Filled in "Urgency" in form "Stage"'],
    ),
    "a question that asks to confirm": Scene(
        "<div><p>Delete this note?</p><button>Yes</button><button id=it>No</button></div>",
        ["#it"],
        ['Clicked "No"'],
        HOLDING,
    ),
    "a preview that the form is sent for": Scene(
        letter("fetch('/taken')").replace("<button id=it>Send", "<button>Send</button><button id=it>Preview"),
        _WRITE,
        ['Filled in "Topic" in form "Letter"', 'Clicked "Preview"'],
        SENDING,
    ),
    "a button that fills in a field": Scene(
        """<input id=field aria-label=Town><p><button id=it onclick="field.value = 'Leeds'">Edit</button>""",
        ["#field", "#it"],
        ['Clicked "Edit"'],
        HOLDING,
    ),
    "buttons that only give commands": Scene(
        "<div><button id=it aria-pressed=false onclick=this.ariaPressed=true>Like</button><button>Share</button></div>",
        ["#it"],
        ['Clicked "Like"'],
        HOLDING,
    ),
    "a row's checkbox": Scene(
        "<form aria-label=Staff><table>" + _ROWS.format("<input type=checkbox name=post[]>"),
        ["tr + tr input"],
        ['Chose a row in form "Staff"'],
    ),
    "a row's button": Scene(
        "<table>" + _ROWS.format("<button>Edit</button>"),
        ["tr + tr button"],
        ['Clicked "Edit" in row "Bo Lind"'],
        HOLDING,
    ),
    "an arrow after a button's words": Scene("<button id=it>More ▼</button>", ["#it"], ['Clicked "More"'], HOLDING),
    "a link that fills in today's date": picked(
        """<label for=day>Due</label><p><input id=day><span><a href=# id=it onclick="day.value = '2027-03-04'; return false">Today</a></span>""",
        "Due",
    ),
    "a field that is renamed once it holds something": picked(
        """<input id=field aria-label=Empty oninput="this.ariaLabel = 'Paragraph'">""", "Empty", _WRITE[:1]
    ),
    "a form whose heading only a screen reader has": Scene(
        "<h2>Posts</h2><form><h2 class=spoken>Narrow the list</h2><input id=field aria-label=Tag></form>",
        _WRITE[:1],
        ['Filled in "Tag" in form "Posts"'],
    ),
    "a form whose title is only large": Scene(
        _PLAIN.format("").replace("<h2>Letter</h2>", "<div style=font-size:2em>Letter</div>"),
        _WRITE,
        _TRIED,
        SENDING,
    ),
    "a form that the page says it took": Scene(letter(_NOTICE.format("Thank you")), _WRITE, _SENT, SENDING),
    "a form that the page says it did not take": Scene(letter(_NOTICE.format("Not sent")), _WRITE, _TRIED, SENDING),
    "a run of checkboxes": Scene(
        "<form aria-label=Health>" + "".join(f"<p><label><input type=checkbox name={n}>{n}</label>" for n in "ABC"),
        ["[name=B]"],
        ['Made a choice in form "Health"'],
    ),
}


def answered(html, lasts=VERDICT):
    return Scene(html, ["#it"], ['Clicked "Try"'], lasts)


def unanswered(html):
    return Scene(html, ["#it"], ['Clicked "Try", and nothing happened'], VERDICT)


_DOWNLOAD = "Object.assign(document.createElement('a'), {href: window.URL.createObjectURL(new Blob(['1'])), download: 'a.csv'}).click()"

ANSWERS = {
    "a dead button": unanswered("<button id=it>Try</button>"),
    "a disabled button": unanswered("<form><button id=it disabled>Try</button></form>"),
    "a disabled button that the pointer passes": unanswered("<button id=it disabled style=pointer-events:none>Try"),
    "a download": answered(f'<button id=it onclick="{_DOWNLOAD}">Try</button>'),
    "a star that is filled": answered("<button id=it onclick=lastChild.setAttribute('fill','gold')>Try<svg/></button>"),
    "a button that copies": Scene("<button id=it>Copy link</button>", ["#it"], ['Clicked "Copy link"'], VERDICT),
    "a toggle": answered("<button id=it aria-pressed=false onclick=this.ariaPressed=true>Try</button>"),
    "a command under a question": answered("<p>Sure?<p><button id=it onclick=this.after(1)>Try</button><button>Cancel"),
    "a slow answer": answered("""<button id=it onclick="setTimeout(() => this.after('Done'), 1600)">Try""", 2.3),
    "a menu opened by CSS": answered("<div class=drop><button id=it>Try</button><ul><li>Item</ul></div>"),
}

SCENES = CLICKS | NAMES | FORMS | ANSWERS
