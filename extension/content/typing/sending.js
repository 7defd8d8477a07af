// Decides whether what was typed has been sent. A press on a button is not enough, since the page may refuse it.

const SENDING_NAME =
  /^\W*(send|save|post|submit|publish|comment|commit|reply|create|update|confirm|place|sign|register)\b/i;
const LEADING_ON_NAME = new RegExp(
  String.raw`\b(p?review|next|continue|show changes|vorschau|weiter|aperçu|suivant|previa|siguiente|anteprima|` +
    String.raw`avanti)\b|просмотр|далее|预览|下一步|プレビュー|次へ`,
  "i",
);
/** Not "Close with comment" or "Reset password". */
const GIVING_UP_NAME =
  /\b(back|cancel|clear|reset|discard|close|edit|write|abbrechen|annuler|cancelar)\b(?! (with|and|&|(my )?password))/i;
/** A request that begins this soon after a gesture comes of it. */
const REQUEST_DELAY = 1000;

/**
 * Something done that may send a field: its form's `submit`, a press on a control that says `send`, a `link`, any
 * `other` control or Enter, or a press on a `plain` element.
 * It is `requested` once a request that followed it has ended.
 * @typedef {{kind: "submit" | "send" | "link" | "other" | "plain", time: number, event: Event, path: string,
 *   requested: boolean}} Gesture
 */

/** @param {Element | null} control */
function postpones(control) {
  return control !== null && (leadsOn(control) || isNamed(control, GIVING_UP_NAME));
}

/** To a preview or a next step. @param {Element} control */
const leadsOn = (control) => isNamed(control, LEADING_ON_NAME);

/** @param {Element} control @param {RegExp} name */
function isNamed(control, name) {
  return !saysSend(control) && name.test(wordsOn(control) || (unshadowed(control).getAttribute("aria-label") ?? ""));
}

/** @param {Element} control */
function saysSend(control) {
  return SENDING_NAME.test(wordsOn(control));
}

/** @param {Element} control */
function wordsOn(control) {
  const text = control instanceof HTMLInputElement ? control.value : (unshadowed(control).textContent ?? "");
  return /\p{L}/u.test(text) ? text.trim().slice(0, LABEL_LENGTH) : "";
}

/** @param {Element} control @param {Element | undefined} form the field's @returns {Gesture["kind"]} */
function kindOfPress(control, form) {
  // A form's submit button may yet be stopped, and is heard as its `submit`.
  const submits = form instanceof HTMLFormElement && Reflect.get(control, "type") === "submit";
  if (form === formOf(control) && saysSend(control) && !submits) return "send";
  return unshadowed(control).matches(LEAVING_LINK_SELECTOR) ? "link" : "other";
}

/** @param {Element} element @returns {Element | undefined} */
function formOf(element) {
  const owner = Reflect.get(element, "form");
  return owner instanceof HTMLFormElement ? owner : around(element, "form, [role=form], dialog, [role=dialog]");
}

/** @param {PerformanceEntry} entry */
const isScriptsRequest = (entry) => /fetch|xmlhttprequest/.test(Reflect.get(entry, "initiatorType"));

/** @param {Gesture} gesture @param {PerformanceEntry} entry */
function comesOf(gesture, entry) {
  const delay = entry.startTime - gesture.event.timeStamp;
  const isRefused = Reflect.get(entry, "responseStatus") >= FIRST_REFUSING_STATUS;
  return isScriptsRequest(entry) && !isRefused && delay >= 0 && delay < REQUEST_DELAY;
}

/** The entry's `sentAt`, if it has been sent. @param {TypedEntry} entry */
function whenSent({ field, form: owner, gesture, typed }) {
  if (!gesture || gesture.event.eventPhase !== Event.NONE) return undefined;
  const { kind, time, event, path, requested } = gesture;
  const form = owner && unshadowed(owner);
  const hasMoved = location.pathname + location.hash !== path;
  if (typed.kind === "search") {
    const isSearched = kind === "submit" || (kind === "send" && requested) || event.type === "keydown" || hasMoved;
    return isSearched ? 0 : undefined;
  }
  if (kind === "link") return undefined;

  const isEmptied = isRealField(field) && !contentOf(field).trim();
  const isGone = !unshadowed(field).checkVisibility();
  const isRefused = Boolean(form?.querySelector(":user-invalid, [aria-invalid=true]")) && !isGone;
  const isTaken = isEmptied || isGone || (requested && !isRefused);
  if (kind === "submit" && !event.defaultPrevented) return time;
  if (kind === "submit") return isTaken ? 0 : undefined;
  if (kind === "send") return isTaken ? time : undefined;
  // In a form with other fields, Enter and a button also make a tag or add a row.
  const isLone = (form?.querySelectorAll(TEXT_FIELD_SELECTOR).length ?? 0) < 2;
  return (isEmptied && (requested || isLone)) || (kind === "other" && hasMoved && requested) ? time : undefined;
}
