// The extension's IndexedDB. Unlike chrome.storage.local, it is out of the content scripts' reach.

/** @typedef {Record<typeof STORES[number], IDBObjectStore>} Stores */

const STORES = /** @type {const} */ (["settings", "entries", "bodies", "visits"]);

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("pagetrail", 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("settings");
    request.result.createObjectStore("entries", { keyPath: "key", autoIncrement: true }).createIndex("kind", "kind");
    request.result.createObjectStore("bodies");
    request.result.createObjectStore("visits", { keyPath: "id" });
  };
  try {
    const database = await answer(request);
    database.onclose = () => (opened = undefined);
    return database;
  } catch (error) {
    opened = undefined;
    throw error;
  }
}

/**
 * Does all of `work` or none of it. `work` may wait only for requests to the stores.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Result | Promise<Result>} work
 * @returns {Promise<Result>}
 */
export async function transact(mode, work) {
  const transaction = (await (opened ??= open())).transaction([...STORES], mode);
  const stores = /** @type {Stores} */ (
    Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]))
  );
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = (async () => work(stores))();
  working.catch(() => transaction.error ?? transaction.abort());
  return (await Promise.all([working, committed]))[0];
}

/**
 * A stored value with a copy in memory.
 * @template Value
 */
export class Setting {
  #name;
  #initial;
  /** @type {Value | undefined} */
  #value;

  /**
   * @param {string} name
   * @param {Value} initial
   */
  constructor(name, initial) {
    this.#name = name;
    this.#initial = initial;
  }

  /** @returns {Promise<Value>} */
  async get() {
    return (this.#value ??= await transact("readonly", ({ settings }) => this.#read(settings)));
  }

  /** @param {(value: Value) => Value} change */
  async update(change) {
    return (this.#value = await transact("readwrite", async ({ settings }) => {
      const value = change(await this.#read(settings));
      settings.put(value, this.#name);
      return value;
    }));
  }

  /**
   * @param {IDBObjectStore} settings
   * @returns {Promise<Value>}
   */
  async #read(settings) {
    return (await answer(settings.get(this.#name))) ?? this.#initial;
  }
}
