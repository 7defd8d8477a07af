// Keeps what the visitor does on a canvas from the page's scripts and from the recording.

/** The listener hears each event with the element that it concerns, and never one that a script made.
 * @param {Canvas} canvas @param {(event: Event, element: Element | null) => void} listener */
function takeOwnInput({ host, root }, listener) {
  let isOwnPress = false;
  recorder.hearFirst = (event) => {
    if (event.type === "pointerdown") isOwnPress = event.target === host;
    const pointed = event instanceof MouseEvent && (event.type !== "click" || event.detail > 0) ? event : undefined;
    // A press belongs to where it began: a selection of the page's text may end on a label.
    if (!(pointed ? isOwnPress : event.target === host)) return;
    event.stopImmediatePropagation();
    listener(event, pointed ? root.elementFromPoint(pointed.clientX, pointed.clientY) : root.activeElement);
  };
}
