// What was typed before this page was loaded, and that it may draw all the same.

/** A page whose loading began this soon after a press is what the press led to. */
const LED_TO = 1000;
/** A page's words are looked through for a search made no longer ago than this. */
const RECENT_SEARCH = 15_000;
const BRIEF_DRAFT = 300;

class Inheritance {
  /** What is unsent, and may be shown by this page, as by a form's preview. @type {Typed[]} */
  carried = [];
  /** The keys of what was left unsent. @type {Set<string>} */
  #drafts = new Set();

  /** What of it counts in this page, if any.
   * @param {Typed} typed @returns {Typed | undefined} */
  take(typed) {
    const { kind, values, spells, sentAt, postponedAt = 0 } = typed;
    /** @type {Typed} */
    const inherited = { ...typed, spells: [[0, 0]] };
    // The name on a card is also the name on the order, and in the site's header.
    if (kind === "secret" && /^\p{L}+( [\p{L}.'-]+){1,2}$/u.test(values[0] ?? "")) return undefined;
    if (kind === "secret" || (kind === "search" && !addressRules.searchWords)) return inherited;
    const isRecent = performance.timeOrigin - spells[spells.length - 1][1] < RECENT_SEARCH;
    if (kind === "search") return isRecent ? { ...inherited, isSearched: true } : undefined;
    // A server may put a form's values into the address to which it redirects.
    for (const value of values) enteredValues.add(value);
    if (sentAt !== undefined) return undefined;
    for (const value of values) this.#drafts.add(draftKey(value));
    // A long text that is being edited is mostly the site's own, which its other pages show.
    const isShownAbout = typed.isMirrored && !typed.isTried && values.every(({ length }) => length <= BRIEF_DRAFT);
    const isPreviewed = Math.abs(performance.timeOrigin - postponedAt) < LED_TO;
    if (!isShownAbout && !isPreviewed) return undefined;
    // A preview is a prompt answer. Of a long text, or a quantity, single words would still say too little.
    const isName = values.every((value) => /\p{L}{3}/u.test(value)) && new Likeness(values).isBrief;
    if (isPreviewed && isName) inherited.spells = [[0, Date.now() + PROMPT_ANSWER]];
    this.carried.push(inherited);
    return inherited;
  }

  /** Whether a field has been given back what was left unsent. @param {string} value */
  isDraft(value) {
    return this.#drafts.size > 0 && this.#drafts.has(draftKey(value));
  }
}

/** @param {string} value */
const draftKey = (value) => keyOf(value.trim().slice(-LABEL_LENGTH));

/** A search that was made elsewhere, as in the address bar. @returns {Typed} */
function searchInAddress() {
  const values = [...location.href.matchAll(/[?&#]([^?&#=]+)=([^&#]*)/g)].flatMap(([, name, value]) =>
    SEARCH_PARAMETER.test(nameWords(name)) ? decodeParameter(value) : [],
  );
  const steps = /\/search\/([^/?#]+)/.exec(location.href)?.slice(1).map(unescaped) ?? [];
  const telling = [...values, ...steps].filter((value) => /\p{L}/u.test(value));
  return { id: "address", kind: "search", values: telling, spells: [[0, 0]], ...(!telling.length && { sentAt: 0 }) };
}
