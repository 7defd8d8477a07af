// Ways to keep asynchronous work from overlapping.

/** Makes a line in which tasks run one at a time. A task that fails does not hold up the next. */
export function line() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {<Result>(task: () => Promise<Result>) => Promise<Result>} */
  const join = (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
  return join;
}

/**
 * Calls made while `task` runs share one further run.
 * @template Result
 * @param {() => Promise<Result>} task
 */
export function coalesced(task) {
  const join = line();
  /** @type {Promise<Result> | undefined} */
  let waiting;
  return () =>
    (waiting ??= join(() => {
      waiting = undefined;
      return task();
    }));
}

/** A list of listeners, with which a lower module tells higher ones of a change. */
export class Signal {
  /** @type {(() => unknown)[]} */
  #listeners = [];

  /** @param {() => unknown} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  emit() {
    for (const listener of this.#listeners) listener();
  }
}
