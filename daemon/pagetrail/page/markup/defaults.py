"""The browser's own style sheet, as far as it bears on what is shown and roughly where."""

# Not a CSS property: the element is there, but what holds it draws something else.
UNDRAWN = "undrawn"
# Not a CSS font size: where none is set, fixed-width type is a little smaller than the rest.
MONOSPACE = "monospace"

_TAGS_BY_DECLARATIONS = {
    "display:none;": "head area base basefont datalist link meta noembed noframes param rp script style template title",
    "display:block;": (
        "html body address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption figure "
        "footer form frame frameset header hgroup hr legend main menu nav ol optgroup option p search section summary "
        "ul text foreignObject"
    ),
    f"display:block;font-size:{MONOSPACE};": "pre listing xmp plaintext",
    f"font-size:{MONOSPACE};": "code kbd samp tt",
    "display:block;font-size:2em;font-weight:bold;": "h1",
    "display:block;font-size:1.5em;font-weight:bold;": "h2",
    "display:block;font-size:1.17em;font-weight:bold;": "h3",
    "display:block;font-weight:bold;": "h4",
    "display:block;font-size:.83em;font-weight:bold;": "h5",
    "display:block;font-size:.67em;font-weight:bold;": "h6",
    "display:list-item;": "li",
    "display:table;": "table",
    "display:table-caption;": "caption",
    "display:table-column-group;": "colgroup",
    "display:table-column;": "col",
    "display:table-header-group;": "thead",
    "display:table-row-group;": "tbody",
    "display:table-footer-group;": "tfoot",
    "display:table-row;": "tr",
    "display:table-cell;": "td",
    "display:table-cell;font-weight:bold;": "th",
    "display:inline-block;font-size:13.3333px;font-weight:400;": "input select textarea button",
    "display:inline-block;": "marquee meter progress",
    "display:contents;": "slot",
    "display:ruby;": "ruby",
    "display:ruby-text;font-size:50%;": "rt",
    "display:math;": "math",
    "font-weight:bolder;": "b strong",
    "font-size:smaller;": "small sub sup",
    "text-decoration:line-through;": "del s strike",
    "font-size:larger;": "big",
}
BY_TAG = {tag: declarations for declarations, tags in _TAGS_BY_DECLARATIONS.items() for tag in tags.split()}

# Each selector is tried only on a page that has its tag, if it names one.
BY_SELECTOR = (
    ("", "[hidden]:not([hidden=until-found i], embed, svg, svg *), [popover]:not(dialog[open])", "display:none;"),
    ("", "[hidden=until-found i]", "content-visibility:hidden;"),
    ("input", "input[type=hidden i]", "display:none!important;"),
    ("table", ":is(table, thead, tbody, tfoot, tr) > form", "display:none!important;"),
    ("audio", "audio:not([controls])", "display:none!important;"),
    ("dialog", "dialog", "position:absolute;"),
    ("dialog", "dialog:not([open])", "display:none;"),
    ("details", "details > summary:first-of-type", "display:list-item;"),
    ("details", "details:not([open]) > :not(summary:first-of-type)", f"{UNDRAWN}:yes;"),
    ("select", "select:not([multiple], [size]) > *, select:is([size='0'], [size='1']) > *", f"{UNDRAWN}:yes;"),
    ("video", "video > *", "display:none!important;"),
    ("audio", "audio > *", "display:none!important;"),
    ("svg", "svg :is(title, desc, metadata, style, script)", f"display:inline;{UNDRAWN}:yes;"),
    ("math", "math *", "display:block math;"),
    ("math", "math[display=block i]", "display:block math;"),
    ("math", "semantics > :not(:first-child)", "display:none;"),
)
# Without a doctype, a table does not inherit its font.
TABLE_WITH_QUIRKS = "font-size:medium;font-weight:400;"
