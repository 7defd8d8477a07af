// Names a control that has nothing but an icon, by what its authors call the icon.

const ICON_NAME = /(?:^|[\s#])(?:[a-z]*-?icons?|fa|bi|mdi|ti|ph|ri|pi|bx|lucide|feather)[-_]+([a-z][a-z\d_-]*)/gi;
const ICON_STYLE = new RegExp(
  "^(solid|regular|light|brands|outlined?|fill(ed)?|round(ed)?|sharp|fw|xs|sm|md|lg|xl|small|medium|large|only|" +
    "btn|button|icon|wrap(per)?|container|root|$)(?![a-z])",
);
/** Tells only which of a set's drawings it is, or its size. */
const VARIANT = / ?\d+$| (outlined?|fill(ed)?|solid|alt)$/;
/** Words by which a control's class or id says what it does. */
const PURPOSE = /\b(close|dismiss|next|prev(ious)?|play|pause|delete|remove|edit|copy|share|expand|collapse|search)\b/;
/** What people call the icons that authors name by their shape, or draw with a character. */
const PLAIN_NAMES = Object.entries({
  close: /^(x|x (mark|lg)|xmark|times|cross|cross ?\d|[×✕✖⨯])$/i,
  more: /\b(kebab|ellipsis|dots|more (vert|horiz)|meatballs)|^(…|\.\.\.|[⋯⋮])$/,
  menu: /^(bars|three bars|(ham)?burger|☰|≡)( \d)?$/,
  next: /^[›>→❯]$/,
  previous: /^[‹<←❮]$/,
});

/** @param {string} name */
const plainName = (name) => PLAIN_NAMES.find(([, pattern]) => pattern.test(name))?.[0];

/** Such as "trash icon". @param {Element[]} parts the control, and what it draws
 * @param {string} text the character that it shows, if any */
function iconName(parts, text) {
  const name = firstText(parts.toReversed(), (part) => nameWords(ligatureOf(part)) || iconInMarkup(part));
  const markup = nameWords(`${attributeText(parts[0], "class")} ${attributeText(parts[0], "id")}`);
  const called = plainName(name) ?? (name.replace(VARIANT, "") || PURPOSE.exec(markup)?.[0] || plainName(text));
  return called ? `${called} icon` : "";
}

/** @param {Element} part */
function iconInMarkup(part) {
  const { localName } = unshadowed(part);
  const ownName = localName.endsWith("-icon") ? attributeText(part, "name") || attributeText(part, "icon") : "";
  const testName = /^(\w+)Icon$/.exec(attributeText(part, "data-testid"))?.[1] ?? "";
  const symbol = localName === "use" ? attributeText(part, "href") || attributeText(part, "xlink:href") : "";
  const inClasses = [...`${attributeText(part, "class")} ${symbol}`.matchAll(ICON_NAME)].map(([, name]) => name);
  const names = [ownName, attributeText(part, "data-icon"), testName, ...inClasses, symbol.split("#")[1] ?? ""];
  return names.map(nameWords).find((name) => !ICON_STYLE.test(name)) ?? "";
}
