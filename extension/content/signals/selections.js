// Selecting and copying text.

/** @type {Protocol.MAX_TEXT_LENGTH} */
const MAX_TEXT_LENGTH = 10_000;
const CONTEXT_LENGTH = 40;
/** A key or a handle extends a selection bit by bit, and a third click widens what the second chose. */
const SELECTION_PAUSE = 450;
const TOUCH_HANDLE_TIME = 15_000;

/** @param {Recording} recording */
function watchSelections(recording) {
  const { lifetime, presence } = recording;
  /** @type {Element} */
  let origin = document.documentElement;
  let known = "";
  let byTouch = false;
  /** @type {(() => void) | undefined} */
  let unsent;
  const send = () => {
    unsent?.();
    unsent = undefined;
  };
  const notice = () => {
    const passage = selectedPassage(origin);
    if (!passage || passage.quote.text === known) return;
    known = passage.quote.text;
    const details = { time: Date.now(), target: {}, ...passage.quote };
    unsent = () => recording.act({ kind: "select", ...details }, passage.element);
    lifetime.after("select", SELECTION_PAUSE, send);
  };

  lifetime.listen(window, "mousedown keydown", (event) => {
    if (!(event.detail > 1 || event.shiftKey)) send();
    origin = realTarget(event);
    // What a script selected beforehand is not the visitor's doing.
    if (!event.repeat) known = selectedPassage(origin)?.quote.text ?? "";
  });
  lifetime.listen(window, "pointerdown", (event) => (byTouch = event.pointerType !== "mouse"));
  lifetime.listen(window, "mouseup keyup", notice);
  lifetime.listen(document, "selectionchange", () => byTouch && presence.actedWithin(TOUCH_HANDLE_TIME) && notice());
  lifetime.listen(window, "blur", send);
  recording.beforeEnd.push(send);
  lifetime.listen(window, "copy cut", (event) => {
    send();
    const field = around(realTarget(event), `${ENTRY_SELECTOR}, input`);
    // A button that copies does so from a field of its own making, and is told of as a click.
    if (field && controlAt(origin) && !isPartOfField(origin)) return;
    const passage = field ? { element: field, quote: { text: "" } } : selectedPassage(origin);
    const isVisitors = navigator.userActivation.isActive || presence.actedWithin(TOUCH_HANDLE_TIME);
    const target = field ? { label: fieldName(field) || "a field" } : {};
    if (passage && isVisitors) recording.act({ kind: "copy", target, ...passage.quote }, passage.element);
  });
}

/** What is selected outside fields. @param {Element} origin where selecting began, which may be in a shadow root */
function selectedPassage(origin) {
  const selection = getSelection();
  if (!selection?.rangeCount || document.designMode === "on") return undefined;
  const shadowRoots = lineage(origin).flatMap((element) => shadowRootOf(element) ?? []);
  const [ends] = selection.getComposedRanges({ shadowRoots });
  if (!ends || ends.collapsed) return undefined;
  const range = new Range();
  range.setStart(ends.startContainer, ends.startOffset);
  range.setEnd(ends.endContainer, ends.endOffset);

  const pieces = [...textsIn(range)];
  const whole = pieces.map(({ text }) => text).join("");
  const text = shorten(scrubText(masked(whole.replace(ICON_CHARACTERS, ""))), MAX_TEXT_LENGTH);
  const [first, last] = [pieces.find(({ text }) => text.trim())?.node, pieces.at(-1)?.node];
  if (!first || !last || !text) return undefined;
  const before = first === range.startContainer ? masked(coveredText(first).slice(0, range.startOffset)) : "";
  const after = last === range.endContainer ? masked(coveredText(last).slice(range.endOffset)) : "";
  // Cut off from the rest of its address, a secret would not be recognised.
  if ([first, last].some(({ data }) => scrubAddressesIn(data) !== data) && (before.trim() || after.trim())) {
    return { element: lineage(first)[0], quote: { text: scrubNode(first).includes(text) ? text : MASK } };
  }
  const prefix = before.slice(-CONTEXT_LENGTH).replace(/\s+/g, " ").toWellFormed();
  const suffix = after.slice(0, CONTEXT_LENGTH).replace(/\s+/g, " ").toWellFormed();
  return { element: lineage(first)[0], quote: { text, prefix, suffix } };
}

/** `Selection.toString` would take in editors' text too.
 * @param {Range} range @returns {Generator<{node: Text, text: string}>} */
function* textsIn(range) {
  const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  walker.currentNode = range.startContainer.childNodes[range.startOffset] ?? range.startContainer;
  let length = 0;
  /** @type {Text | undefined} */
  let last;
  /** @type {Map<Element, boolean>} */
  const verdicts = new Map();
  const isRead = (/** @type {Element} */ element) => {
    const isField = unshadowed(element).matches(ENTRY_SELECTOR);
    if (!verdicts.has(element)) verdicts.set(element, !isField && !isNoText(element) && isShown(element));
    return verdicts.get(element);
  };
  /** @type {Node | null} */
  let node = walker.currentNode;
  for (; node && length < MAX_TEXT_LENGTH && range.comparePoint(node, 0) <= 0; node = walker.nextNode()) {
    if (!(node instanceof Text) || !range.intersectsNode(node)) continue;
    const box = lineBoxOf(node);
    if (!box || !unshadowed(box).checkVisibility() || !isLegible(node) || !drawnLineage(node).every(isRead)) continue;
    const start = node === range.startContainer ? range.startOffset : 0;
    const part = coveredText(node).slice(start, node === range.endContainer ? range.endOffset : undefined);
    yield { node, text: last && standApart(last, node) ? ` ${part}` : part };
    [length, last] = [length + part.length, node];
  }
}
