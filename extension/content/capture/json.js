// Writes a finished walk as a Protocol.Snapshot's JSON, in parts that are each quick to make.

const PART_LENGTH = 65_536;
const PART_ITEMS = 8192;

/** @param {Walk} walk @returns {Generator<string>} */
function* snapshotJson(walk) {
  const { url, title, window, baseUrl, trimmed, layout } = walk;
  const head = { protocol: PROTOCOL, url, title, window, base_url: baseUrl, trimmed };
  yield* withXml(head, walk.xml);
  yield ',"inner":[';
  for (const [index, { xml, ...tree }] of walk.inner.entries()) {
    if (index) yield ",";
    yield* withXml(tree, xml);
    yield "}";
  }
  yield "]";
  const { x, y, width, height, style, styles } = layout;
  for (const [name, items] of Object.entries({ x, y, width, height, style, styles, slots: walk.slots })) {
    yield `,"${name}":[`;
    for (let start = 0; start < items.length; start += PART_ITEMS) {
      yield (start ? "," : "") + JSON.stringify(items.slice(start, start + PART_ITEMS)).slice(1, -1);
    }
    yield "]";
  }
  yield "}";
}

/** An object with `xml` as its last member, left open. @param {object} members @param {string[]} xml */
function* withXml(members, xml) {
  yield `${JSON.stringify(members).slice(0, -1)},"xml":"`;
  for (const text of xml) {
    for (let start = 0; start < text.length; start += PART_LENGTH) {
      yield JSON.stringify(text.slice(start, start + PART_LENGTH)).slice(1, -1);
    }
  }
  yield '"';
}

/** Captures this frame without a pause, for a browser that nobody is using.
 * @param {Map<Element, Protocol.Snapshot>} frames */
function captureAtOnce(frames) {
  const walk = new Walk((frame) => frames.get(frame));
  for (const steps = walk.steps(); !steps.next().done;);
  return [...snapshotJson(walk)].join("");
}
