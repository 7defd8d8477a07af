"""Pages that draw what is typed, each with what must stay in it and what must be captured."""

from typing import NamedTuple

CARD = "4000123456789017"


class Mirror(NamedTuple):
    """A page whose field `#f` is given `typed`, after which `presses` are clicked."""

    html: str
    typed: str
    withheld: tuple[str, ...]
    kept: tuple[str, ...] = ()
    presses: tuple[str, ...] = ()


def drawing(field, script, out="<p id=o></p>"):
    return f"<form onsubmit='return false'>{field}</form>{out}<script>f.oninput = () => {{ {script} }}</script>"


MIRRORS = {
    "a card in fours": Mirror(
        drawing("<input id=f autocomplete=cc-number>", "o.textContent = f.value.replace(/(.{4})(?=.)/g, '$1 ')"),
        CARD[:14],
        ("4000", "5678"),
    ),
    "the last four digits": Mirror(
        drawing("<input id=f aria-label='Card number'>", "o.textContent = 'Visa ending in ' + f.value.slice(-4)"),
        CARD,
        ("9017",),
        ("Visa ending in",),
    ),
    "a security code": Mirror(
        drawing("<label>CVC <input id=f></label>", "o.firstChild.data = f.value", "<p id=o>***</p><p>Room 737 fans"),
        "737",
        (">737<",),
        ("Room 737 fans",),
    ),
    "a digit to a box": Mirror(
        drawing(
            "<input id=f autocomplete=one-time-code>",
            "[...o.children].forEach((box, at) => (box.textContent = f.value[at] ?? ''))",
            "<nav><a>4</a></nav><div id=o>" + "<div></div>" * 6 + "</div>",
        ),
        "482913",
        tuple(f"<div>{digit}<" for digit in "482913"),
        ("<a>4</a>",),
    ),
    "a box to a digit": Mirror(
        """<div id=b><input id=f maxlength=1><input maxlength=1><input maxlength=1><input maxlength=1></div><p id=o></p>
        <script>b.oninput = ({target}) => { target.nextSibling?.focus();
          o.textContent = `Checking ${[...b.children].map((box) => box.value).join("")} now` }</script>""",
        "5813",
        ("5813",),
        ("Checking",),
    ),
    "keys taken with no field": Mirror(
        """<div id=f tabindex=0>PIN</div><p id=o></p><script>f.onkeydown = ({key}) =>
          o.append(Object.assign(document.createElement("kbd"), {textContent: key}))</script>""",
        "5813",
        ("<kbd>5", "<kbd>3"),
    ),
    "a keypad": Mirror(
        "<div id=f>PIN</div><p id=o></p><div onclick='o.append(event.target.textContent)'>"
        + "".join(f"<button id=k{digit}>{digit}</button>" for digit in range(10)),
        "",
        ("581", " 8 "),
        presses=("#k5", "#k8", "#k1"),
    ),
    "a keyboard": Mirror(
        "<div id=f>Password</div><p id=o></p><div onclick='o.textContent += event.target.textContent'>"
        + "".join(f"<button id=k{letter}>{letter}</button>" for letter in "qwertyuiopasdfghjklzxcvbnm"),
        "",
        ("vixe", " x "),
        presses=("#kv", "#ki", "#kx", "#ke"),
    ),
    "a password of signs": Mirror(
        drawing("<input id=f type=password>", "o.innerText = `Use ${f.value}`"), "#$%^*", ("$%",)
    ),
    "a mirror one key behind": Mirror(
        drawing("<input id=f>", "o.textContent = `Draft ${f.value.slice(0, -1)} is open`"), "Zoë qu", ("zoë",)
    ),
    "a slow mirror": Mirror(
        drawing("<input id=f name=cvc>", "o.textContent = `Code ${f.value.slice(0, -1)} so far`"), "737", ("73",)
    ),
    "a Markdown preview": Mirror(
        drawing(
            "<textarea id=f></textarea>",
            r"""o.innerHTML = f.value.replace(/^# (.*)/, (_, h) => `<h2 id="user-${h.toLowerCase().replaceAll(' ', '-')}">${h}</h2>`)
              .replace(/\*\*(.*?)\*\*/g, '<b>$1</b>').replace(/\[(.*?)]\((.*?)\)/g, '<a href="$2">$1</a>').replaceAll("'", '’')""",
            "<h2>Preview</h2><div id=o></div>",
        ),
        "# Zebra plans\nI'm **quitting** on [Friday](/notes/resignation) morning",
        ("zebra", "plans", "quitting", "friday", "resignation", "morning"),
        ("Preview",),
    ),
    "a preview fetched when asked for": Mirror(
        """<form><textarea id=f></textarea><button type=button id=p>Preview</button></form><div id=o></div>
        <script>p.onclick = async () => { await fetch("/x"); f.hidden = true; o.innerHTML = `<p>${f.value}</p>` }</script>""",
        "resigning",
        ("resigning",),
        presses=("#p",),
    ),
    "a sentence around it": Mirror(
        drawing("<input id=f>", "o.textContent = `Your card will say: ${f.value.toUpperCase().slice(0, 24)}…`"),
        "Get well soon, Zoë, from the card club",
        ("well", "soon", "zoë"),
        ("Your card will say:",),
    ),
    "a first name": Mirror(
        drawing("<input id=f name=name>", "o.textContent = `Welcome aboard, ${f.value.split(' ')[0]}, to the club`"),
        "Orla Finch",
        ("orla",),
        ("Welcome aboard,", "to the club"),
    ),
    "a slug, the title and the address": Mirror(
        drawing(
            "<input id=f>",
            """const slug = f.value.toLowerCase().replaceAll(' ', '-');
            o.innerHTML = `<a href="/to/${slug}?t=${encodeURIComponent(f.value)}" title="${f.value}">shop.test/${slug}</a>`;
            document.title = f.value + ' - Editor'; history.replaceState(null, '', '/draft/' + slug)""",
        ),
        "Okapi Rescue",
        ("okap", "rescue"),
        ("- Editor",),
    ),
    "suggestions": Mirror(
        drawing(
            "<input id=f aria-label=Street>",
            "o.innerHTML = ['12 Harbour Lane, Leith', '12 Harbour Quay, Oban'].map((s) => `<li onclick=''>${s}`).join('')",
            "<ul id=o></ul>",
        ),
        "12 harb",
        ("harbour", "leith", "oban"),
        presses=("#o li",),
    ),
    "suggestions under a search box": Mirror(
        drawing(
            "<input id=f type=search>",
            "o.innerHTML = `<div role=option>${f.value} lawyer</div>`; n.textContent = `No results for “${f.value}”`",
            "<div id=o role=listbox></div><p id=n></p>",
        ),
        "divorce",
        ("divorce", "lawyer"),
        ("No results for",),
    ),
    "a code in attributes": Mirror(
        drawing(
            "<input id=f autocomplete=one-time-code>",
            "o.innerHTML = [...f.value].map((digit) => `<span data-char=${digit}>${digit}</span>`).join('')",
        ),
        "582914",
        tuple(f"'{digit}'" for digit in "582914"),
    ),
    "suggestions that are links": Mirror(
        drawing(
            "<input id=f type=search>",
            "o.innerHTML = `<a href='/s?q=${f.value}+lawyer'><b>${f.value}</b> lawyer</a>`; n.innerHTML = `Keine Treffer zu <b>${f.value}</b>`",
            "<div id=o></div><p id=n></p>",
        ),
        "divorce",
        ("divorce", "lawyer"),
        ("Keine Treffer zu",),
    ),
    "a suggestion that was chosen": Mirror(
        """<input id=f><div role=option id=p>First</div><p id=o></p>
        <script>p.onclick = () => (o.textContent = "Deliver to " + (f.value = "14 Larkspur Road, Leeds"))</script>""",
        "14 larks",
        ("larks", "leeds"),
        ("Deliver to",),
        ("#p",),
    ),
    "a price filter": Mirror(
        drawing(
            "<label>Max price <input id=f type=number></label>",
            "o.innerHTML = '<li>Floor lamp <span>$100.00</span><li>Wall lamp, 100 cm'",
            "<ul id=o></ul>",
        ),
        "100",
        (),
        ("Floor lamp <span>$100.00", "Wall lamp, 100 cm"),
    ),
    "results with no markup to say so": Mirror(
        drawing(
            "<input id=f type=search>",
            "o.innerHTML = '<div>Best <b>trail</b> shoes</div><div>A trail map</div>'",
            "<div id=o></div>",
        ),
        "trail",
        (),
        ("Best <b>trail</b> shoes", "A trail map"),
    ),
    "a late, deleted draft": Mirror(
        """<input id=f><p id=o></p><button id=p>Later</button><script>let draft; f.oninput = () => (draft = f.value);
        p.onclick = () => { f.value = "x"; setTimeout(() => (o.textContent = "Saved on this device: " + draft), 50) }</script>""",
        "my landlord is awful",
        ("landlord",),
        presses=("#p",),
    ),
    "an editor that takes the keys itself": Mirror(
        """<div id=f contenteditable><p><br></p></div><x-preview id=o></x-preview><script>const root = o.attachShadow({mode: "closed"});
        let text = ""; f.addEventListener("beforeinput", (event) => { event.preventDefault();
          root.innerHTML = `<p>${(f.firstChild.textContent = text += event.data)}</p>` })</script>""",
        "marmoset",
        ("marmo",),
    ),
    "a preview in a frame": Mirror(
        drawing(
            "<textarea id=f></textarea>",
            "o.contentDocument.querySelector('p').textContent = f.value",
            "<iframe id=o srcdoc='<h2>Live view</h2><p></p>'></iframe>",
        ),
        "wombat notes",
        ("wombat",),
        ("Live view</h2><p>•••",),
    ),
    "Chinese": Mirror(
        drawing("<input id=f>", "o.textContent = `您好，${f.value}先生`"), "王小明", ("小明",), ("您好",)
    ),
    "a refused form": Mirror(
        """<form id=m><input id=f name=nick><button id=p>Send</button></form><p id=o></p>
        <script>m.onsubmit = (event) => { event.preventDefault(); o.textContent = `${f.value} is taken` }</script>""",
        "quokka77",
        ("quokka",),
        ("is taken",),
        ("#p",),
    ),
    "the review step of a form": Mirror(
        """<form id=m><input id=f name=name><button id=p>Next</button></form>
        <script>m.onsubmit = (event) => { event.preventDefault(); m.outerHTML = `<dl><dt>Name<dd>${f.value}</dl>` }</script>""",
        "Orla Finch",
        ("orla", "finch"),
        presses=("#p",),
    ),
    "a code, after it is sent": Mirror(
        """<form id=m><input id=f autocomplete=one-time-code><button id=p>Send</button></form><script>m.onsubmit = async (event) => {
          event.preventDefault(); await fetch("/x"); m.outerHTML = `<p>The code ${f.value} was accepted</p>` }</script>""",
        "482913",
        ("482913",),
        ("was accepted",),
        ("#p",),
    ),
    "a posted comment": Mirror(
        """<form id=m><textarea id=f></textarea><button id=p>Comment</button></form><p id=o></p><ol id=t></ol><script>
        f.oninput = () => (o.textContent = f.value);
        m.onsubmit = (event) => { event.preventDefault(); t.innerHTML = `<li>${f.value}</li>`; o.textContent = f.value = "" }</script>""",
        "These fit me well",
        (),
        ("<li>These fit me well",),
        ("#p",),
    ),
    "a comment posted from its preview": Mirror(
        """<form id=m><textarea id=f></textarea><button type=button id=v>Preview</button><button id=p value=close>Close with comment</button></form>
        <script>let text; v.onclick = () => (f.outerHTML = `<div id=d>${(text = f.value)}</div>`);
        m.onsubmit = (event) => { event.preventDefault(); d.remove(); m.insertAdjacentHTML("afterend", `<p>${text}</p>`) }</script>""",
        "These fit me well",
        (),
        ("<p>These fit me well",),
        ("#v", "#p"),
    ),
    "an item added with Enter": Mirror(
        """<input id=f onkeyup="if (event.key === 'Enter') { o.innerHTML = `<li>${value}`; value = '' }"><ul id=o></ul>""",
        "Buy oat milk\n",
        (),
        ("<li>Buy oat milk",),
    ),
    "a message sent by an icon": Mirror(
        """<textarea id=f></textarea><div id=p>➤</div><p id=o></p><script>p.onclick = () => { o.textContent = f.value; f.value = "" }</script>""",
        "How tall is Everest",
        (),
        ("How tall is Everest",),
        ("#p",),
    ),
    "a draft on the application's next page": Mirror(
        """<input id=f><a id=p href=/basket>Basket</a><p id=o></p><script>p.onclick = async (event) => { event.preventDefault();
          await fetch("/x"); history.pushState(null, "", p.href); o.textContent = "Unsaved engraving: " + f.value }</script>""",
        "Forever Maximiliana",
        ("maximiliana",),
        ("Unsaved engraving:",),
        ("#p",),
    ),
    "the page that a code lets in to": Mirror(
        drawing(
            "<input id=f autocomplete=one-time-code>",
            "if (f.value.length === 6) o.innerHTML = '<p>You have 4 orders</p><a>1</a><a>2</a><a>3</a><a>4</a><b>£9</b>'",
            "<div id=o></div>",
        ),
        "482937",
        (),
        ("You have 4 orders", "<a>2</a><a>3</a><a>4</a><b>£9"),
    ),
    "a name saved by a plain button": Mirror(
        """<div><input id=f><button id=p>Save</button></div><h2 id=o></h2>
        <script>p.onclick = async () => { await fetch("/x", {method: "POST"}); o.textContent = f.value }</script>""",
        "Holiday list",
        (),
        ("Holiday list",),
        ("#p",),
    ),
    "the results of a search": Mirror(
        drawing(
            "<input id=f placeholder='Search the shop'>",
            "o.innerHTML = `<li><a href='/p/trail'><mark>Trail</mark> shoes</a><li>Trail<li>Best for trail running`",
            "<ul id=o></ul>",
        ),
        "trail",
        (),
        ("<mark>Trail</mark> shoes", "<li>Trail</li>", "Best for trail running", "/p/trail"),
    ),
    "rows that an unnamed box filters": Mirror(
        """<input id=f><ul id=o></ul><script>(f.oninput = () => (o.innerHTML = ["Apple", "Apple pie", "Pear"]
          .filter((row) => row.toLowerCase().includes(f.value)).map((row) => `<li title="${row}">${row}`).join("")))()</script>""",
        "apple",
        (),
        ("title='Apple'>Apple<", ">Apple pie<"),
    ),
    "the page's own words": Mirror(
        """<p>Fully waterproof boots</p><input id=f aria-label=Note><a id=p href=#>More</a><div id=o></div>
        <script>p.onclick = () => (o.innerHTML = "<h2>Waterproof socks</h2><p>They are waterproof in any weather")</script>""",
        "waterproof",
        (),
        ("Fully waterproof boots", "Waterproof socks", "They are waterproof in any weather"),
        ("#p",),
    ),
    "a price beside a quantity": Mirror(
        drawing("<input id=f type=number>", "o.textContent = `Total $${f.value}.50`"), "2", (), ("Total $2.50",)
    ),
}
