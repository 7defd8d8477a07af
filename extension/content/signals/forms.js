// Filling in and submitting forms. Fields are named; what they hold stays in the page.

const PICKED_SELECTOR =
  "input:is([type=radio i], [type=checkbox i]), [role=radio], [role=checkbox], [role=switch], [role=option], " +
  "[role=menuitemradio], [role=menuitemcheckbox]";
/** Scripts can cause these events too, so they count only just after the visitor did something. */
const PROMPT_TIME = 2000;
/** A list or a date picker that the browser draws sends no events while it is open. */
const PICKER_TIME = 60_000;

/** @param {Recording} recording */
function watchForms(recording) {
  const { lifetime, presence } = recording;
  /** @type {{element: Element, name: string} | undefined} */
  let last;
  /** @type {WeakSet<Node>} */
  const heardRoots = new WeakSet();

  /** @param {Element} field @param {string} [name] for one that has none */
  function fill(field, name = "") {
    const isPicked = unshadowed(field).matches(PICKED_SELECTOR);
    const filled = isPicked ? groupOf(field) : { element: field, name: fieldName(field) || name };
    if (last?.element === filled.element && last.name === filled.name) return;
    last = filled;
    const form = formName(/** @type {HTMLInputElement} */ (field).form ?? around(field, "form, [role=form]"));
    recording.act({ kind: "fill", target: { label: filled.name }, form }, filled.element);
  }

  /** @param {SubmitEvent} event */
  function submit({ target }) {
    if (!(target instanceof Element) || !presence.actedWithin(PROMPT_TIME)) return;
    last = undefined;
    recording.act({ kind: "submit", target: {}, form: formName(target) }, target);
  }

  lifetime.listen(window, "input", (event) => {
    const field = realTarget(event);
    noteEntered(field);
    const isPicker = field.matches(":focus, :autofill") && !(event instanceof InputEvent && event.inputType);
    if (presence.actedWithin(isPicker ? PICKER_TIME : PROMPT_TIME)) fill(field);
  });
  // A page that takes the text itself gives no `input`.
  lifetime.listen(window, "paste beforeinput", (event) => {
    const field = realTarget(event);
    const isOpen = unshadowed(field).matches(":read-write") && !comesOfEnter(event);
    if (isOpen && presence.actedWithin(PROMPT_TIME)) fill(field);
  });
  lifetime.listen(window, "click", (event) => {
    const choice = around(realTarget(event), PICKED_SELECTOR);
    const keypad = keyboardOf(realTarget(event));
    if (keypad) fill(keypad, "a keypad");
    else if (choice && !(choice instanceof HTMLInputElement)) fill(choice);
  });
  lifetime.listen(window, "submit", submit);
  // A form's events do not leave its shadow root.
  lifetime.listen(window, "focusin pointerdown", (event) => {
    for (const root of lineage(realTarget(event)).flatMap((element) => shadowRootOf(element) ?? [])) {
      if (heardRoots.has(root)) continue;
      heardRoots.add(root);
      lifetime.listen(root, "submit", submit);
      lifetime.listen(root, "submit", (event) => recording.typing.hearSubmit(event));
      watchAddressForms(lifetime, root);
    }
  });
}
