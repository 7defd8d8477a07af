// Tells the daemon which words of the address or the page were searched for, so that a study bundle can drop them.

/** @param {Recording} recording @param {Map<string, Typed>} searches @returns {() => void} call when they may differ */
function watchSearches(recording, searches) {
  /** @type {Set<string>} */
  const told = new Set();
  return () => {
    if (!addressRules.searchWords) return;
    // A page of results usually has its words in its search box, wherever they were typed.
    const boxes = [...document.querySelectorAll(TEXT_FIELD_SELECTOR)].filter((field) => contentOf(field));
    const shown = boxes.filter((field) => kindOf(field) === "search").map(contentOf);
    const values = [...[...searches.values()].flatMap(({ values }) => values), ...shown];
    if (!values.length) return;
    const quoted = new Set([...echoes.quotedSearches].map(keyOf));
    echoes.quotedSearches.clear();
    const parts = unescaped(pageAddress().slice(location.origin.length)).split(/[?&#=]/);
    const keys = parts.flatMap((part) => [part, ...part.split("/")]).flatMap((part) => [part, part.split(".")[0]]);
    const stored = new Set([...keys.map(keyOf), ...quoted].filter(Boolean));
    for (const words of values.map((value) => shorten(value, MAX_LABEL_LENGTH))) {
      if (told.has(words) || !stored.has(keyOf(words))) continue;
      told.add(words);
      recording.act({ kind: "search", words });
    }
  };
}
