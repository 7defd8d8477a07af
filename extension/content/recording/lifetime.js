// Listeners, timers and long work that all end together.

const SLICE = 3;

class Lifetime {
  #controller = new AbortController();
  /** @type {Map<string, number>} */
  #timers = new Map();

  get ended() {
    return this.#controller.signal.aborted;
  }

  /** Hears the browser's events before the page can stop them, and none that a script made.
   * @param {EventTarget} target @param {string} types @param {(event: any) => void} listener */
  listen(target, types, listener) {
    const options = { capture: true, passive: true, signal: this.#controller.signal };
    for (const type of types.split(" ")) {
      target.addEventListener(type, (event) => event.isTrusted && listener(event), options);
    }
  }

  /** Replaces the timer of that name. @param {string} name @param {number} delay @param {() => void} job */
  after(name, delay, job) {
    this.cancel(name);
    if (!this.ended)
      this.#timers.set(
        name,
        setTimeout(() => (this.#timers.delete(name), job()), delay),
      );
  }

  /** @param {string} name */
  cancel(name) {
    clearTimeout(this.#timers.get(name));
    this.#timers.delete(name);
  }

  /** @param {string} name */
  awaits(name) {
    return this.#timers.has(name);
  }

  /** Timers stop while the tab is hidden. */
  cancelAll() {
    for (const name of this.#timers.keys()) this.cancel(name);
  }

  end() {
    this.#controller.abort();
    this.cancelAll();
  }
}

/** Long work, done a few milliseconds at a time. */
class SlicedWork {
  /** The milliseconds that it has taken so far. */
  cost = 0;
  done = false;
  #lifetime;
  #name;
  #steps;
  #resume;
  #fail;

  /** @param {Lifetime} lifetime @param {string} name @param {Iterator<void>} steps @param {() => void} [resume]
   * @param {(error: unknown) => void} [fail] hears of an error, which ends the work */
  constructor(lifetime, name, steps, resume, fail) {
    this.#lifetime = lifetime;
    this.#name = name;
    this.#steps = steps;
    this.#resume = resume;
    this.#fail = fail;
  }

  run(budget = SLICE) {
    const start = performance.now();
    try {
      this.#resume?.();
      while (!this.done && performance.now() - start < budget) this.done = Boolean(this.#steps.next().done);
    } catch (error) {
      if (!this.#fail) throw error;
      this.done = true;
      this.#fail(error);
    }
    this.cost += performance.now() - start;
    if (this.done || document.hidden) this.#lifetime.cancel(this.#name);
    else this.#lifetime.after(this.#name, 0, () => this.run());
    return this;
  }
}
