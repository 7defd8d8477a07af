// Clicks, taps, and keys that act as clicks.

const CONTROL_SELECTOR =
  `a[href], area[href], button, summary, ${BUTTON_INPUT_SELECTOR}, [onclick], [role=button], [role=link], ` +
  "[role=tab], [role=menuitem], [role=treeitem]";
const LEAVING_LINK_SELECTOR = "a[href]:not([href='#'], [href^='javascript:' i])";
/** The browser answers these itself, with no change to the page that could be seen from here. */
const ANSWERED_SELECTOR =
  `${LEAVING_LINK_SELECTOR}, area, video, audio, canvas, form button:not([type=button i]), form input, ` +
  "[popovertarget], [commandfor]";
const ANSWER_TIME = 1000;

/** @param {Recording} recording */
function watchClicks(recording) {
  const { lifetime, presence, capturer } = recording;
  let pressed = { x: 0, y: 0, changes: 0 };
  lifetime.listen(window, "pointerdown keydown", ({ clientX: x = 0, clientY: y = 0 }) => {
    pressed = { x, y, changes: capturer.changes.ofAnyKind };
  });
  lifetime.listen(window, "click auxclick", (/** @type {MouseEvent} */ event) => {
    const target = realTarget(event);
    const control = around(target, CONTROL_SELECTOR);
    if (event.button > 1 || (event.button === 1 && !control) || isPartOfField(target)) return;
    const dragged = Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y) > 5;
    const selected = event.detail > 0 && (dragged || (event.detail > 1 && !control)) && getSelection()?.toString();
    if (selected) return;

    const isArea = !control && unshadowed(target).childElementCount > 3;
    const label = isArea ? "" : controlName(control ?? target);
    const click = recording.act({ kind: "click", target: { label } }, control ?? target);
    const [time, changes, selection] = [performance.now(), pressed.changes, getSelection()?.toString()];
    lifetime.after(click, ANSWER_TIME, () => {
      const byBrowser = around(target, ANSWERED_SELECTOR) && !event.defaultPrevented;
      const byPage = capturer.changes.ofAnyKind > changes || presence.lastScroll > time || !document.hasFocus();
      const hasSelected = ![selection, ""].includes(getSelection()?.toString());
      if (!byBrowser && !byPage && !hasSelected) recording.act({ kind: "unanswered", click });
    });
  });
}

/** Clicking a field, its label or a keypad is part of filling it in. @param {Element} element */
function isPartOfField(element) {
  const label = /** @type {HTMLLabelElement | undefined} */ (around(element, "label"));
  const field = around(element, FIELD_SELECTOR) ?? label?.control;
  return Boolean(keyboardOf(element) ?? (field && !field.matches(`button:not([role]), ${BUTTON_INPUT_SELECTOR}`)));
}
