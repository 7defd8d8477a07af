// Describes a snapshot by what it shares with an earlier one, in time linear in both.

/** @import { Bytes } from "./bytes.js" */

const WINDOW = 32;
const MULTIPLIER = 0x01000193;
const OUTGOING_WEIGHT = Number(BigInt.asIntN(32, BigInt(MULTIPLIER) ** BigInt(WINDOW)));

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * @param {Bytes} bytes
 * @param {number} start
 */
function hashWindow(bytes, start) {
  let hash = 0;
  for (let at = start; at < start + WINDOW; at++) hash = (Math.imul(hash, MULTIPLIER) + bytes[at]) | 0;
  return hash;
}

/**
 * Indexes consecutive windows of `base`, and returns a look-up from a hash to the first window that may have it.
 * @param {Bytes} base
 * @returns {(hash: number) => number}
 */
function indexWindows(base) {
  const bits = 33 - Math.clz32(base.length / WINDOW + 1);
  const starts = new Int32Array(2 ** bits);
  /** @param {number} hash */
  const slot = (hash) => Math.imul(hash, 0x9e3779b1) >>> (32 - bits);
  for (let start = base.length - (base.length % WINDOW) - WINDOW; start >= 0; start -= WINDOW) {
    starts[slot(hashWindow(base, start))] = start;
  }
  return (hash) => starts[slot(hash)];
}

/**
 * @param {Bytes} base
 * @param {number} from
 * @param {Bytes} next
 * @param {number} at
 */
function sharedLength(base, from, next, at) {
  const most = Math.min(base.length - from, next.length - at);
  let length = 0;
  while (length < most && base[from + length] === next[at + length]) length++;
  return length;
}

/** @param {number | undefined} byte */
const isInsideCharacter = (byte = 0) => (byte & 0xc0) === 0x80;

/**
 * @param {Bytes} base UTF-8.
 * @param {Bytes} next UTF-8.
 * @returns {Protocol.Patch["parts"]}
 */
export function patchParts(base, next) {
  const windowWith = indexWindows(base);
  /** @type {Protocol.Patch["parts"]} */
  const parts = [];
  let written = 0;
  let shift = 0;
  let at = 0;
  let hash = hashWindow(next, 0);
  while (at + WINDOW <= next.length) {
    // Pages repeat themselves, so carrying on from the last run usually beats the first window that looks the same.
    let from = at + shift;
    let length = sharedLength(base, from, next, at);
    if (length < WINDOW) length = sharedLength(base, (from = windowWith(hash)), next, at);
    if (length < WINDOW) {
      hash = (Math.imul(hash, MULTIPLIER) + next[at + WINDOW] - Math.imul(next[at], OUTGOING_WEIGHT)) | 0;
      at++;
      continue;
    }
    shift = from - at;
    let end = at + length;
    while (at > written && base[at + shift - 1] === next[at - 1]) at--;
    while (isInsideCharacter(next[at])) at++;
    while (isInsideCharacter(next[end])) end--;
    if (at > written) parts.push(decoder.decode(next.subarray(written, at)));
    parts.push([at + shift, end - at]);
    written = at = end;
    hash = hashWindow(next, at);
  }
  if (written < next.length) parts.push(decoder.decode(next.subarray(written)));
  return parts;
}
