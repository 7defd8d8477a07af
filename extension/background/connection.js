// The only way to the daemon. A listener gets nothing but Hello until it has proved that it knows the secret.

import { randomHex, sha256, sign, utf8 } from "./bytes.js";
import { Setting } from "./database.js";
import { line } from "./tasks.js";

/** @type {Protocol.PROTOCOL} */
export const PROTOCOL = 1;
/** @type {Protocol.CLOCK_HEADER} */
const CLOCK_HEADER = "Pagetrail-Clock";
const HELLO_TIMEOUT = 10_000;
const REQUEST_TIMEOUT = 60_000;

/** @type {Partial<Record<number, Trouble>>} */
const TROUBLE_BY_STATUS = { 401: "away", 403: "disconnected", 426: "mismatch" };
const REFUSALS = [400, 404, 409, 413, 422];

const newIdentity = () => ({ visitor: randomHex(8), secret: randomHex(32), port: 0, disconnected: false });
const identity = new Setting("identity", newIdentity());
const inTurn = line();

/** Nothing can be delivered for now. */
export class ConnectionError extends Error {
  /**
   * @param {Trouble} trouble
   * @param {string} detail
   */
  constructor(trouble, detail = "") {
    super(detail);
    this.trouble = trouble;
  }
}

/** The daemon met a fault of its own, which this very request may have caused. */
export class Crashed extends ConnectionError {}

/** The daemon will never take this request as it is. */
export class Refused extends Error {}

/**
 * @param {number} port
 * @param {string} path
 * @param {{body?: object, token?: string, timeout: number}} options `body` is gzipped bytes, or else sent as JSON.
 */
async function exchange(port, path, { body, token, timeout }) {
  const gzipped = body instanceof Uint8Array;
  try {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method: body ? "POST" : "GET",
      body: gzipped ? /** @type {BodyInit} */ (body) : JSON.stringify(body, wellFormed),
      headers: {
        [CLOCK_HEADER]: `${Date.now()}`,
        ...(body && { "Content-Type": gzipped ? "application/gzip" : "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      cache: "no-store",
      credentials: "omit",
      redirect: "error",
      signal: AbortSignal.timeout(timeout),
    });
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    return { ok: response.ok, status: response.status, reply: isJson ? await response.json() : null };
  } catch {
    throw new ConnectionError("away");
  }
}

/** @type {(key: string, value: unknown) => unknown} */
const wellFormed = (_key, value) => (typeof value === "string" ? value.toWellFormed() : value);

/** A daemon that has just proved itself. Another program may take its port, so connect anew for each piece of work. */
export class Daemon {
  #token;

  /**
   * @param {number} port
   * @param {string} token
   */
  constructor(port, token) {
    this.port = port;
    this.#token = token;
  }

  /**
   * Gets `path`, or posts `body` to it, and returns the JSON reply.
   * @param {string} path
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async request(path, body) {
    const { ok, status, reply } = await exchange(this.port, path, {
      body,
      token: this.#token,
      timeout: REQUEST_TIMEOUT,
    });
    if (ok) return reply;
    if (REFUSALS.includes(status)) throw new Refused(reply?.error);
    if (status === 500) throw new Crashed("failing");
    if (status === 403) await identity.update((known) => ({ ...known, disconnected: true }));
    throw new ConnectionError(TROUBLE_BY_STATUS[status] ?? "failing", reply?.error);
  }
}

/** @param {Protocol.Pairing} pairing */
async function greet({ port, secret }) {
  const key = (await sha256(utf8(secret))).slice(0, 16);
  const nonce = randomHex(16);
  const { version } = chrome.runtime.getManifest();
  /** @type {Protocol.Hello} */
  const hello = { key, nonce, proof: await sign(secret, `extension:${nonce}`), protocol: PROTOCOL, version };
  const { status, reply } = await exchange(port, "/api/hello", { body: hello, timeout: HELLO_TIMEOUT });
  /** @type {Protocol.Welcome | null} */
  const welcome = reply;
  if (status === 401) throw new ConnectionError("unpaired");
  if (welcome?.proof !== (await sign(secret, `daemon:${port}:${nonce}`))) throw new ConnectionError("stranger");
  if (welcome.protocol !== PROTOCOL) throw new ConnectionError("mismatch", `The daemon is version ${welcome.version}.`);
  return new Daemon(port, `${key}.${await sign(secret, `token:${welcome.run}`)}`);
}

/** @param {Protocol.Pairing} pairing */
async function enrol(pairing) {
  const daemon = await greet(pairing);
  const known = await identity.get();
  try {
    await enrolAs(daemon, known.disconnected ? newIdentity() : known);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    // The daemon has this id without its key, as after a restore, and does not let this browser claim it.
    await enrolAs(daemon, newIdentity());
  }
  return connectAt(pairing.port);
}

/**
 * @param {Daemon} daemon
 * @param {{visitor: string, secret: string}} chosen
 */
async function enrolAs(daemon, { visitor, secret }) {
  // Stored before it is sent, so that a retry enrols the same visitor.
  await identity.update(() => ({ visitor, secret, port: daemon.port, disconnected: false }));
  /** @type {Protocol.Enrolment} */
  const enrolment = { visitor, secret, browser: browserName() };
  await daemon.request("/api/enrol", enrolment);
}

function browserName() {
  const names = { "Firefox/": "Firefox", "Edg/": "Edge", "OPR/": "Opera" };
  return Object.entries(names).find(([mark]) => navigator.userAgent.includes(mark))?.[1] ?? "Chromium";
}

/** @returns {Promise<Protocol.Pairing | undefined>} */
function folderPairing() {
  return fetch(chrome.runtime.getURL("pairing.json"), { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => undefined);
}

/** @param {number} port */
async function connectAt(port) {
  if (!port) throw new ConnectionError("unpaired");
  return greet({ port, secret: (await identity.get()).secret });
}

/**
 * Connects at the port that the paired folder names, enrolling if the daemon does not know this browser.
 * @param {Protocol.Pairing} pairing
 */
async function connectByFolder(pairing) {
  try {
    const daemon = await connectAt(pairing.port);
    await identity.update((known) => ({ ...known, port: pairing.port }));
    return daemon;
  } catch (error) {
    if (isUnpaired(error)) return enrol(pairing);
    throw error;
  }
}

/** @param {unknown} error */
const isUnpaired = (error) => error instanceof ConnectionError && error.trouble === "unpaired";

export function connect() {
  return inTurn(async () => {
    const { port, disconnected } = await identity.get();
    if (disconnected) throw new ConnectionError("disconnected");
    try {
      return await connectAt(port);
    } catch (error) {
      const pairing = await folderPairing();
      if (!pairing || (pairing.port === port && !isUnpaired(error))) throw error;
      return connectByFolder(pairing);
    }
  });
}

/**
 * Connects and makes one request. See `Daemon.request`.
 * @param {string} path
 * @param {object} [body]
 */
export const askDaemon = async (path, body) => (await connect()).request(path, body);

/** @param {Protocol.Pairing} pairing A code from `pagetrail pair`. */
export const pair = (pairing) => inTurn(() => enrol(pairing));

export const daemonPort = async () => (await identity.get()).port;
