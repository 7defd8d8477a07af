// Finds secrets whose shape alone gives them away.

/** The prefixes with which makers mark their keys. */
const TOKEN_PREFIXES =
  String.raw`[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt|oas)-|xox[abeprs]-|xapp-|` +
  String.raw`sk-(?:proj|ant|svcacct|admin|or)-|ya29\.|GOCSPX-|pypi-AgE|shp(?:at|ca|pa|ss)_|do[por]_v1_|dckr_pat_|` +
  String.raw`lin_api_|sq0(?:atp|csp)-|hv[sb]\.|AGE-SECRET-KEY-|ATATT|PMAK-|glsa_|figd_|tskey-|sntry[su]_`;
const MARKED_TOKENS = new RegExp(
  [
    String.raw`eyJ[\w-]{8,}(?:\.[\w-]*){0,4}`,
    String.raw`(?:${TOKEN_PREFIXES})(?=[\w-]{0,99}[\dA-Z])[\w-]{12,}`,
    // These prefixes also begin ordinary names, so the rest must fit too.
    String.raw`(?:npm_|hf_|sk-|gsk_|r8_|sbp_|ntn_|secret_|pplx-|xai-|key-|dapi)[A-Za-z\d]{32,}`,
    String.raw`AIza[\w-]{30,}|(?:AKIA|ASIA)[A-Z\d]{16}\b|SG\.[\w-]{16,}\.[\w-]{16,}|\d{8,10}:AA[\w-]{33}`,
  ]
    .map((shape) => String.raw`\b(?:${shape})`)
    .join("|"),
  "g",
);
/** By network: 16 digits in fours, American Express, and Diners Club, which ungrouped could be a product's code. */
const CARD_NUMBER = new RegExp(
  String.raw`(?<![\w/=+]|\d[.-]|\b0,)(?:(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d\d(?:[\s–-]{0,3}\d{4}){3}|` +
    String.raw`3[47]\d\d(?:[\s–-]{0,3}\d){11}|3[068]\d\d[\s-]\d{6}[\s-]\d{4})(?!\w|[.-]\d)`,
  "g",
);
const KEY_BEGINS = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----/;
/** In each shape, the secret is the last group that took part, or else the whole. These can stand in an address. */
const TOKEN_SHAPES = [
  MARKED_TOKENS,
  /hooks\.slack\.com\/services\/([\w/]{20,})|discord(?:app)?\.com\/api\/webhooks\/\d+\/([\w-]{20,})/gd,
];
const SECRET_SHAPES = [
  ...TOKEN_SHAPES,
  // A key's lines follow at once, unlike the prose of a page that explains keys.
  new RegExp(
    String.raw`${KEY_BEGINS.source}((?:(?:\s|\\+[rn])*(?:[A-Z][\w-]+: [^\n]{0,80}\n|[A-Za-z\d+/=]{16,}))+` +
      String.raw`(?:(?:\s|\\+[rn])*[A-Za-z\d+/=]{1,15}(?=(?:\s|\\+[rn])*(?:-----|$))){0,2})`,
    "gd",
  ),
  /\botpauth(?:-migration)?:(\/\/[^\s"'<>]+)/gid,
  // The key of an authenticator, in base 32.
  /\b(?=[A-Z]{0,40}[2-7])(?=[2-7]{0,8}[A-Z])(?:[A-Z2-7]{8}){4,13}\b/g,
  /\b(?:[Ss]ecret|[Kk]ey|[Cc]ode)\W{1,9}((?=[A-Z ]{0,30}[2-7])(?:[A-Z2-7]{4} ?){3,15}[A-Z2-7]{4})\b/gd,
  /:\/\/[^\s:/@]{0,100}:([^\s/@]{1,200})@/gd,
  /\b(?:bearer|authorization: (?:basic|token)) ((?=\S{0,99}\d)[\w.~+/|!:-]{12,}=*)/gid,
];
/** A quick test that spares most texts the shapes: each has a long unbroken run, digits, or an address. */
const MAY_HAVE_SHAPE = /\b(?:[\w+/=-]{16}|\d{4}[\s–-]{1,3}\d{4}|eyJ|[Bb]earer |[A-Z2-7]{4} [A-Z2-7]{4} )|:\/\//;
/** Texts that may be part of a secret that markup has parted: some of its groups, or a piece of a token. */
const MAY_BE_GROUPS = /^(?:\d{4}$|(?!19|20)\d{4,6}\b|(?:[A-Z2-7]{4} ){3})|\b(?!19|20)\d{4}[ –-]{0,2}$/;
const MAY_BE_PIECE = /^(?=[\w-]{0,40}(?:\d[A-Za-z]|[A-Za-z]\d))[\w-]{6}|_\w{0,40}\d\w{0,40}$/;
const KEY_LINE = /^\s*(?:[A-Za-z\d+/=]{16,}\s*)*[A-Za-z\d+/=]*\s*(?:-----END.*)?$/s;
const MOST_KEY_NODES = 600;
const PIECE_REACH = 40;

/** @param {string} text @returns {Span[]} */
function secretSpans(text) {
  if (!MAY_HAVE_SHAPE.test(text)) return [];
  const cards = spansOf([CARD_NUMBER], text).filter((span) => hasCheckDigit(text.slice(...span)));
  return [...cards, ...spansOf(SECRET_SHAPES, text)];
}

/** @param {RegExp[]} shapes @param {string} text */
function spansOf(shapes, text) {
  /** @type {Span[]} */
  const spans = [];
  // Unlike `matchAll`, this does not copy the expression.
  for (const shape of shapes) {
    for (let match; (match = shape.exec(text));) {
      spans.push(match.indices?.findLast(Boolean) ?? [match.index, shape.lastIndex]);
    }
  }
  return spans;
}

/** Also finds the node's part of a secret that goes on in its neighbours. @param {Text} node @returns {Span[]} */
function secretSpansIn(node) {
  const text = node.data;
  const spans = secretSpans(text);
  const trimmed = text.trim();
  if (/^(?:[A-Za-z\d+/]{16}|[A-Za-z\d+/]*=)/.test(trimmed) && continuesKey(node)) return [[0, text.length]];
  /** @param {[string, string]} neighbours */
  const addWith = ([before, after]) => {
    const shift = before.length;
    for (const [start, end] of secretSpans(before + text + after)) spans.push([start - shift, end - shift]);
  };
  if (MAY_BE_PIECE.test(text)) addWith(wordsAround(node));
  if (MAY_BE_GROUPS.test(trimmed)) addWith(textAround(node, PIECE_REACH, (other) => cellOf(other) === cellOf(node)));
  return spans;
}

/** The numbers in a table's or a list's neighbouring cells are not one. @param {Text} node */
const cellOf = ({ parentElement }) => parentElement && unshadowed(parentElement).closest("td, li");

/** Whether only a private key's lines, and perhaps their numbers, stand between its first line and this one.
 * @param {Text} node */
function continuesKey(node) {
  if (!KEY_LINE.test(node.data)) return false;
  for (const { data } of textsBeside(node, "previousNode", MOST_KEY_NODES)) {
    if (KEY_BEGINS.test(data) || /^\s*BEGIN [A-Z ]*PRIVATE KEY/.test(data)) return !data.includes("-----END");
    if (data.includes("-----END") || !(KEY_LINE.test(data) || /^\s*(-+\s*$|[A-Z][\w-]+: )/.test(data))) break;
  }
  return false;
}

/** Luhn's check. @param {string} number */
function hasCheckDigit(number) {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const doubled = digits.map((digit, place) => (place % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit));
  return doubled.reduce((sum, digit) => sum + digit) % 10 === 0;
}

/** As it stands in an address too. A picture `logo@2x.png`, a package `lib@1.2.min.js` and `@name@host` are none. */
const EMAIL_ADDRESS = new RegExp(
  String.raw`(?<![\p{L}\p{N}._%+@-])[\p{L}\p{N}._%+-]{1,200}?(?<!%40)(?:@|%(?:25)*40)(?!\d(?:\.\d+)?x\.|v?\d+\.\d)` +
    String.raw`(?:[\p{L}\p{N}-]{1,63}(?:\.|%2E)){1,8}(?!(?:png|jpe?g|gif|svg|webp|avif|m?js|css|html?)\b)\p{L}{2,24}`,
  "giu",
);

/** @param {string} text @param {(address: string) => string} [replacement] */
function withoutEmail(text, replacement = () => REDACTED) {
  return /@|%(25)*40/.test(text) ? text.replace(EMAIL_ADDRESS, replacement) : text;
}
