// Hears what a page does beyond its own content: requests, and setting out for another address or a download.

const MOST_REQUESTS = 100;
/** A page reports a click to its analytics whether or not it answers it. */
const REPORTING_ADDRESS = /^[^?]*\b(analytics|collect|telemetry|beacon|sentry|posthog|mixpanel|amplitude|rum)\b/;

/** Times are those of `performance.now`. */
class Effects {
  lastDeparture = -Infinity;
  /** Told of each. @type {(() => void)[]} */
  listeners = [];
  /** A request is heard of only once it has ended. @type {PerformanceResourceTiming[]} */
  #requests = [];
  #observer = new PerformanceObserver((list) => this.#note(list.getEntries()));

  /** @param {Lifetime} lifetime */
  constructor(lifetime) {
    this.#observer.observe({ type: "resource" });
    const navigation = Reflect.get(window, "navigation");
    if (!(navigation instanceof EventTarget)) return;
    lifetime.listen(navigation, "navigate", ({ navigationType }) => {
      if (navigationType === "traverse") return;
      this.lastDeparture = performance.now();
      this.#tell();
    });
  }

  /** The requests that began just after something was done. @param {number} time */
  requestsAfter(time) {
    return this.#requests.filter(({ startTime }) => startTime >= time && startTime - time < REQUEST_DELAY);
  }

  stop() {
    this.#observer.disconnect();
  }

  /** @param {PerformanceEntryList} entries */
  #note(entries) {
    const resources = /** @type {PerformanceResourceTiming[]} */ ([...entries]);
    const requests = resources.filter((entry) => isScriptsRequest(entry) && !REPORTING_ADDRESS.test(entry.name));
    this.#requests = [...this.#requests, ...requests].slice(-MOST_REQUESTS);
    if (requests.length) this.#tell();
  }

  #tell() {
    for (const listener of this.listeners) listener();
  }
}
