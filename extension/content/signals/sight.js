// Finds what shows in the window by asking what is on top at many points, which is right under bars and dialogs too.

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/**
 * The points lie on a Fibonacci lattice: no two share a row or a column, so thin bars are measured fairly.
 * @param {Captured} captured @param {number} points @returns {Generator<void, Sight>}
 */
function* measureSight(captured, points) {
  const [width, height] = [innerWidth, innerHeight];
  /** @type {Map<Element | null, number>} */
  const hits = new Map();
  for (let point = 0.5; point < points; point++) {
    const element = elementAt(((point * GOLDEN) % 1) * width, (point / points) * height);
    hits.set(element, (hits.get(element) ?? 0) + (width * height) / points);
    yield;
  }
  /** @type {Map<number, number>} */
  const areas = new Map();
  for (const [element, area] of hits) {
    for (const [number, share] of sharesOf(element, captured))
      areas.set(number, (areas.get(number) ?? 0) + share * area);
    yield;
  }
  return { snapshot: captured.id, elements: [...areas.keys()], areas: [...areas.values()].map(Math.round) };
}

/** A frame's area is shared among what shows in it.
 * @param {Element | null} element @param {Captured} captured @returns {[number, number][]} */
function sharesOf(element, captured) {
  const frame = element && captured.frames.get(element);
  const inner = frame && childFrames.shownIn(element)?.sight;
  if (inner && inner.snapshot === frame.id) {
    const total = inner.areas.reduce((sum, area) => sum + area, 0);
    return inner.elements.map((number, position) => [frame.start + number, inner.areas[position] / (total || 1)]);
  }
  const number = numberAround(element, captured);
  return number === undefined ? [] : [[number, 1]];
}

/** @param {Element | null} element @param {Captured} captured */
function numberAround(element, { numbers }) {
  const known = element && numbers.has(element) ? element : lineage(element).find((outer) => numbers.has(outer));
  return known && numbers.get(known);
}
