// Holds the clicks that come before the background has said whether this page is recorded.
class EarlyClicks {
  /** @type {{time: number, label: string, element: Element}[] | undefined} */
  #held;

  /** @param {Lifetime} lifetime */
  constructor(lifetime) {
    lifetime.listen(window, "click", (event) => {
      const element = this.#held && !wasToldEarly(event) && controlAt(realTarget(event));
      if (element && !isPartOfField(realTarget(event)) && !isImplicitSubmit(event)) {
        this.#held?.push({ time: Date.now(), label: controlName(element), element });
      }
    });
  }

  hold() {
    this.#held ??= [];
  }

  /** @param {Recording | undefined} recording without one, they are dropped */
  release(recording) {
    for (const { time, label, element } of this.#held ?? []) {
      recording?.act({ kind: "click", time: Math.max(time, recording.began), target: { label } }, element);
    }
    this.#held = undefined;
  }

  /** The page is going with no answer yet, so the background decides. What a query may hold is not yet known. */
  sendUnasked() {
    const [first] = this.#held ?? [];
    if (!first || window !== top) return;
    const url = pageAddress().split(/[?#]/)[0];
    const common = { visit: newId(), offset: -new Date().getTimezoneOffset(), url };
    /** @type {Protocol.AnyAction[]} */
    const actions = [{ kind: "arrive", id: newId(), time: first.time, title: pageTitle(), ...common }];
    for (const { time, label, element } of this.#held ?? []) {
      actions.push({
        kind: "click",
        id: newId(),
        time,
        target: { label, heading: nearestHeading(element) },
        ...common,
      });
    }
    actions.push({ kind: "leave", id: newId(), time: Date.now(), duration: Math.round(performance.now()), ...common });
    sendActions({ type: "unasked", url: location.href, actions });
    this.#held = undefined;
  }
}
