// Filling in forms. Fields are named; what they hold stays in the page.

/** Scripts can cause these events too, so they count only just after the visitor did something. */
const PROMPT_TIME = 2000;
/** A list or a date picker that the browser draws sends no events while it is open. */
const PICKER_TIME = 60_000;

/** @param {Recording} recording
 * @returns {{fill: (field: Element) => void, picking: Picking}} `fill` notes that a field was filled in */
function watchForms(recording) {
  const { lifetime, presence } = recording;
  /** @type {Question & {time: number} | undefined} */
  let last;
  let isTypingOn = false;
  /** @type {WeakSet<Node>} */
  const heardRoots = new WeakSet();
  const submits = new Submits(recording, () => (last = undefined));
  const picking = new Picking(lifetime, (question) => tell(question, question.element, { isPicked: true }));

  /** @param {Element} field @param {string} [name] for one that has none */
  function fill(field, name = "") {
    if (isMenuToggle(field)) return;
    const isPicked = unshadowed(field).matches(`${PICKED_SELECTOR}, [role=listbox]`) || isUnmarkedOption(field);
    tell(isPicked ? questionOf(field) : questionOfEntry(field, name), field, { isPicked });
  }

  /** @param {Question} filled @param {Element} field @param {{isPicked: boolean}} manner */
  function tell(filled, field, { isPicked }) {
    // After a click elsewhere, a pick in the same table or list is a new deed.
    const isNew = last && isPicked && recording.clicks.latest > last.time;
    // An editor may rename a field once it is no longer empty.
    const isSame = last?.name === filled.name || (!isPicked && isTypingOn);
    isTypingOn = !isPicked;
    if (last?.element === filled.element && isSame && !isNew) return;
    last = { ...filled, time: performance.now() };
    picking.noteFilled(filled.element);
    // The part of the page around a choice could tell which it was.
    const form = markedForm(field) ?? formAround(filled.element);
    if (form || !isPicked) submits.noteFilled(filled.element, form);
    recording.act({ kind: "fill", target: { label: filled.name }, form: formName(form) }, filled.element);
  }

  /** A link is heard by its click. A page may take a native choice itself, so that no `input` comes.
   * @param {Event} event */
  function choose(event) {
    const target = realTarget(event);
    const choice = linkedChoiceAt(target) ? undefined : choiceAt(labelledAt(target) ?? target);
    const isEarly = choice instanceof HTMLInputElement && choice.type !== "range" && event.type === "pointerdown";
    const picksByKey = event instanceof KeyboardEvent && event.key === "Enter" && target.ariaExpanded === "true";
    const opener = openers.latest;
    if (choice) {
      if (!isEarly && !around(choice, DISABLED_SELECTOR)) fill(choice);
    } else if (opener && (valueListAround(target) || (picksByKey && opener === target && opensValues(opener)))) {
      tell(questionOfEntry(opener), opener, { isPicked: false });
    }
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
    const keypad = keyboardOf(realTarget(event));
    if (keypad) fill(keypad, "a keypad");
    else choose(event);
  });
  // A list may take a choice, and close, before there is a click.
  lifetime.listen(window, "pointerdown", (event) => {
    if (event.button === 0 && event.pointerType === "mouse") choose(event);
  });
  lifetime.listen(window, "keydown", (event) => ["Enter", " "].includes(event.key) && choose(event));
  lifetime.listen(window, "pointerdown keydown", ({ key = "Enter" }) => (isTypingOn &&= key !== "Enter"));
  lifetime.listen(window, "submit", (event) => submits.hearSubmit(event));
  // A form's events do not leave its shadow root.
  lifetime.listen(window, "focusin pointerdown", (event) => {
    for (const root of lineage(realTarget(event)).flatMap((element) => shadowRootOf(element) ?? [])) {
      if (heardRoots.has(root)) continue;
      heardRoots.add(root);
      lifetime.listen(root, "submit", (event) => {
        // One that is only slotted here is heard in its own tree.
        if (unshadowed(event.target).getRootNode() !== root) return;
        submits.hearSubmit(event);
        recording.typing.hearSubmit(event);
      });
      watchAddressForms(lifetime, root);
    }
  });
  return { fill, picking };
}
