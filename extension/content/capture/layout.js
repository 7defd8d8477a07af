// Measures elements. This is most of a capture's cost, so it reads only what blocks and templates use.

/** Inline elements that have a box of their own. */
const BOXED_TAGS = new Set("img svg video canvas iframe embed object audio input select textarea button".split(" "));
const EMPHASIS_TAGS = new Set(["b", "strong", "font", "big"]);
/** Tells running text from boxes where nothing is drawn. */
const PHRASE_TAGS = new Set(
  "a abbr b bdi big cite code data em font i kbd label mark q s small span strong sub sup time tt u var".split(" "),
);
const SEEN = { opacityProperty: true, visibilityProperty: true, contentVisibilityAuto: true };
const SEEN_ONCE_NEAR = { opacityProperty: true, visibilityProperty: true };
const UNMEASURED = -1;

/**
 * What an element passes to its children. Nothing inside a `concealed` element shows, and a `fixed` one is placed
 * as if the page were not scrolled.
 * @typedef {{concealed: boolean, fixed: boolean, inline: boolean, fontSize: string, fontWeight: string}} Surroundings
 */

/** @type {Surroundings} */
const PAGE_SURROUNDINGS = { concealed: false, fixed: false, inline: false, fontSize: "16px", fontWeight: "400" };
/** @type {Surroundings} */
const CONCEALED = { ...PAGE_SURROUNDINGS, concealed: true };

/** The layout columns of a snapshot. */
class Layout {
  /** @type {number[]} */ x = [];
  /** @type {number[]} */ y = [];
  /** @type {number[]} */ width = [];
  /** @type {number[]} */ height = [];
  /** @type {number[]} */ style = [];
  /** @type {Protocol.Style[]} */ styles = [];
  /** Where the latest element is. */
  left = 0;
  top = 0;
  /** @type {Map<string, [number, string, string, string, boolean][]>} */
  #stylesBySize = new Map();
  #scrollX = 0;
  #scrollY = 0;

  /** The page may have scrolled since the last slice of work. */
  resume() {
    this.#scrollX = scrollX;
    this.#scrollY = scrollY;
  }

  /**
   * Adds an element's row, and returns its children's surroundings.
   * @param {Element} element @param {Element} safe the same, unshadowed
   * @param {string} tag @param {Surroundings} around @param {boolean} inText whether words run up to it
   * @param {boolean} hasOwnWeight an option has not, since the picked one may be bold
   * @param {boolean} isPlain a field or an option is not, since its marks may show what was entered
   */
  measure(element, safe, tag, around, inText, hasOwnWeight, isPlain) {
    if (around.concealed) return this.#conceal(PHRASE_TAGS.has(tag) ? "inline" : "block");
    const computed = getComputedStyle(element);
    const display = computed.display;
    if (display === "none" || display === "") return this.#conceal("none");
    const drawn = safe.checkVisibility(SEEN);
    const boxless = display === "contents";
    // Measuring what `content-visibility` has put off would make the browser lay it out.
    const shown = drawn || (boxless ? computed.visibility === "visible" : safe.checkVisibility(SEEN_ONCE_NEAR));
    if (!shown && computed.visibility === "visible") return this.#conceal(display);

    const inline = display === "inline" && !BOXED_TAGS.has(tag);
    const flowing = inline && (inText || tag === "br");
    const position = display === "inline" || boxless ? "static" : computed.position;
    let { fixed, fontSize, fontWeight } = around;
    fixed ||= position === "fixed";
    if (!flowing || EMPHASIS_TAGS.has(tag)) ({ fontSize, fontWeight } = computed);
    if (!hasOwnWeight) fontWeight = around.fontWeight;
    let isLarge = false;
    if (flowing || (inline && around.inline) || !drawn) {
      this.#place(this.left, this.top, shown ? UNMEASURED : 0, 0);
    } else {
      const box = safe.getBoundingClientRect();
      if (isTuckedAway(box, computed, position, tag)) return this.#conceal(display);
      const left = fixed ? box.x : box.x + this.#scrollX;
      const top = fixed ? box.y : box.y + this.#scrollY;
      this.#place(pixels(left), pixels(top), pixels(box.width), pixels(box.height));
      isLarge = !inline && Math.min(box.width, box.height) >= SMALLEST_PICTURE && !BOXED_TAGS.has(tag);
    }
    const marks = isPlain ? marksOf(element, safe, computed, isLarge) : undefined;
    this.style.push(this.#styleNumber(shown, display, position, fontSize, fontWeight, marks));
    return {
      concealed: tag === "svg" && !safe.querySelector("text, foreignObject"),
      fixed,
      inline,
      fontSize,
      fontWeight,
    };
  }

  /** Adds the rows of a frame whose corner is at `left`, `top`.
   * @param {Protocol.Snapshot} frame @param {number} left @param {number} top @param {boolean} frameShown */
  *addFrame(frame, left, top, frameShown) {
    const styleNumbers = frame.styles.map(({ shown, display, position, font_size, font_weight, ...marks }) => {
      const own = Object.keys(marks).length ? marks : undefined;
      return this.#styleNumber(shown && frameShown, display, position, `${font_size}px`, `${font_weight}`, own);
    });
    for (const [row, style] of frame.style.entries()) {
      this.#place((left += frame.x[row]), (top += frame.y[row]), frame.width[row], frame.height[row]);
      this.style.push(styleNumbers[style]);
      if (row % 2048 === 2047) yield;
    }
  }

  /** @param {string} display */
  #conceal(display) {
    this.#place(this.left, this.top, 0, 0);
    this.style.push(this.#styleNumber(false, display, "static", CONCEALED.fontSize, CONCEALED.fontWeight));
    return CONCEALED;
  }

  /** @param {number} left @param {number} top @param {number} width @param {number} height */
  #place(left, top, width, height) {
    this.x.push(left - this.left);
    this.y.push(top - this.top);
    this.width.push(width);
    this.height.push(height);
    this.left = left;
    this.top = top;
  }

  /** @param {boolean} shown @param {string} display @param {string} position
   * @param {string} fontSize @param {string} fontWeight @param {Marks} [marks] */
  #styleNumber(shown, display, position, fontSize, fontWeight, marks) {
    // Joining all five into one key would be slower than searching the few styles of a font size.
    const key = marks ? fontSize + JSON.stringify(marks) : fontSize;
    const alike = this.#stylesBySize.get(key) ?? [];
    let number = alike.find(
      (style) => style[1] === display && style[2] === position && style[3] === fontWeight && style[4] === shown,
    )?.[0];
    if (number === undefined) {
      const font = { font_size: parseFloat(fontSize) || 0, font_weight: parseInt(fontWeight) || 400 };
      number = this.styles.push({ shown, display, position, ...font, ...marks }) - 1;
      this.#stylesBySize.set(key, [...alike, [number, display, position, fontWeight, shown]]);
    }
    return number;
  }
}

/** @param {number} length */
function pixels(length) {
  return Math.round(Math.max(-1e8, Math.min(length, 1e8))) | 0;
}

/**
 * Collapsed panels, drawers outside the window, and text meant only for screen readers.
 * @param {DOMRect} box @param {CSSStyleDeclaration} computed @param {string} position @param {string} tag
 */
function isTuckedAway(box, computed, position, tag) {
  if (box.width <= 1 || box.height <= 1) {
    const clips = computed.overflow !== "visible" && computed.display !== "inline";
    // The root's and the body's overflow belong to the window.
    if (clips && tag !== "html" && tag !== "body" && tag !== "hr") return true;
    return position === "absolute" && computed.clip !== "auto";
  }
  if (position === "fixed") return box.right <= 0 || box.bottom <= 0 || box.x >= innerWidth;
  if (position !== "absolute" || (box.right > 0 && box.bottom > 0)) return false;
  return (box.right <= 0 && parseFloat(computed.left) < -900) || (box.bottom <= 0 && parseFloat(computed.top) < -900);
}
