// The looks of the tools' panels, and ways to refresh a control without disturbing whoever is using it.
const PANEL_STYLE = `
  .panel { position: absolute; right: 16px; bottom: 16px; display: flex; flex-direction: column; gap: 8px;
    box-sizing: border-box; width: min(420px, 100% - 32px); max-height: max(80%, min(100% - 32px, 340px));
    padding: 14px; overflow: auto; border-radius: 12px;
    border: 1px solid #8886; background: light-dark(#fff, #1f2326); color: light-dark(#1b1f23, #eceff1);
    box-shadow: 0 6px 30px #0005; pointer-events: auto; direction: ltr; }
  .line { display: flex; align-items: center; gap: 6px; }
  .line > :is(input, strong) { flex: 1; min-width: 0; }
  input, button, select { min-height: 30px; box-sizing: border-box; padding: 0 10px; border: 1px solid #8889;
    border-radius: 7px; background: light-dark(#fff, #1f2326); color: inherit; font: inherit; }
  button { cursor: pointer; white-space: nowrap; }
  .primary { margin-left: auto; border: 0; background: #0b6e5a; color: white; font-weight: 600; }
  p { margin: 0; font-size: 13px; overflow-wrap: anywhere; }
  p:empty { display: none; }
  [role="alert"], .trouble { color: light-dark(#b91c1c, #fca5a5); }`;
const MAX_NAME_LENGTH = 60;

/** @param {(Node | string)[]} parts */
function panelLine(...parts) {
  return made("div", { className: "line" }, ...parts);
}

/** A guess is selected, so that typing replaces it. @param {HTMLInputElement} input @param {string} text */
function showGuess(input, text) {
  if (input.value.toWellFormed() === text) return;
  input.value = text;
  if (input.matches(":focus")) input.select();
}

/** @param {HTMLSelectElement} select @param {string[][]} options each a value and its text @param {string} [chosen] */
function showOptions(select, options, chosen = "") {
  const shown = Array.from(select.options, ({ value, textContent }) => [value, textContent]);
  if (JSON.stringify(shown) !== JSON.stringify(options)) {
    select.replaceChildren(...options.map(([value, text]) => made("option", { value }, text)));
  }
  if (select.value !== chosen && options.some(([value]) => value === chosen)) select.value = chosen;
}

/** Those that stay are not moved, since that would take the focus from them.
 * @param {Element} parent @param {Element[]} children */
function showChildren(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, position) => {
    if (parent.children[position] !== child) parent.insertBefore(child, parent.children[position] ?? null);
  });
}
