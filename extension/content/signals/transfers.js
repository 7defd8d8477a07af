// Finds pairs of lists in which a pick moves from one to the other, so that either would show it.

const OPEN_LIST_SELECTOR = "select:is([multiple], [size]), [role=listbox]";
const PAIR_DEPTH = 5;

class Transfers {
  /** The lists near one that was used, with how many options each had. @type {Map<Element, number>} */
  #sizes = new Map();

  /** @param {Element} pressed */
  note(pressed) {
    const list = around(pressed, OPEN_LIST_SELECTOR);
    if (!list || this.#sizes.has(list)) return;
    const near = lineage(list).slice(1, 1 + PAIR_DEPTH).map((outer) => allIn(outer, OPEN_LIST_SELECTOR));
    this.#sizes = new Map(near.find(({ length }) => length > 1)?.map((each) => [each, sizeOfList(each)]));
  }

  /** The lists between which something has moved. */
  find() {
    const changes = [...this.#sizes].map(([list, size]) => ({ list, growth: sizeOfList(list) - size }));
    const hasMoved = changes.some(({ growth }) => growth > 0) && changes.some(({ growth }) => growth < 0);
    return hasMoved ? changes.filter(({ growth }) => growth).map(({ list }) => list) : [];
  }
}

/** @param {Element} list */
const sizeOfList = (list) => allIn(list, `option, ${LISTED_SELECTOR}`).length;
