// Compares one text with one field's typing, and gives the spans that a judge takes for echoes.

/** How many characters of the neighbouring texts are read with a text. */
const ECHO_REACH = 40;

/** @param {Drawn} drawn @param {Memory} memory @param {Judge} judge @returns {Span[]} */
function echoSpans(drawn, { typed, likeness, familiar }, judge) {
  const own = wordsOf(drawn.text);
  const signs = typed.kind === "secret" ? signSpans(drawn.text, typed.values) : [];
  if (!own.length) return signs;
  const mayGoOn = likeness.holds(own[0].key) || likeness.holds(own[own.length - 1].key);
  const [before, after] = (mayGoOn && drawn.around?.()) || ["", ""];
  const line = before + drawn.text + after;
  const [first, last] = [before.length + own[0].start, before.length + own[own.length - 1].end];
  const spans = [...signs];
  for (const run of likeness.runsIn(before || after ? wordsOf(line) : own)) {
    if (run.end <= first || run.start >= last) continue;
    /** @type {Setting} */
    const setting = {
      fills: run.start <= first && run.end >= last,
      isVerbatim: typed.values.some((value) => value.trim() === line.slice(run.start, run.end)),
      ends: run.end >= last,
      before: line.slice(Math.max(run.start - ECHO_REACH, 0), run.start),
      after: line.slice(run.end, run.end + ECHO_REACH),
      rest: drawn.text.trim().length - (run.end - run.start),
      isPrompt: isPromptAt(typed, drawn.time) || isPromptAt(typed, drawn.firstTime()),
      isFamiliar: () => hasWords(familiar, line.slice(run.start, run.end)),
      place: drawn.place(),
    };
    if (!judge(run, setting, typed.kind, likeness)) continue;
    const [start, end] = typed.kind === "secret" ? withSymbols(line, run, typed.values) : [run.start, run.end];
    spans.push([start - before.length, end - before.length]);
  }
  return spans;
}

/** A password may be all signs. @param {string} text @param {string[]} values @returns {Span[]} */
function signSpans(text, values) {
  const found = values.filter((value) => value.length > SIZES.word && text.includes(value) && !keyOf(value));
  return found.map((value) => [text.indexOf(value), text.lastIndexOf(value) + value.length]);
}

/** A password may begin and end with signs. @param {string} line @param {Run} run @param {string[]} values */
function withSymbols(line, { start, end }, values) {
  const isTyped = (sign = "") => /[^\s\p{L}\p{N}]/u.test(sign) && values.some((value) => value.includes(sign));
  while (isTyped(line[start - 1])) start--;
  while (isTyped(line[end])) end++;
  return [start, end];
}

/** @param {string} text @param {string} words */
function hasWords(text, words) {
  const escaped = words.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  return new RegExp(`(?<![a-z])${escaped}(?![a-z])`, "i").test(text);
}
