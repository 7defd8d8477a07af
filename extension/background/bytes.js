// Hashing and compression.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const encoder = new TextEncoder();

/** @param {string} text */
export const utf8 = (text) => encoder.encode(text);

/** @param {ArrayBuffer} buffer */
const hex = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {number} byteCount */
export const randomHex = (byteCount) => hex(crypto.getRandomValues(new Uint8Array(byteCount)).buffer);

/** @param {Bytes} bytes */
export const sha256 = async (bytes) => hex(await crypto.subtle.digest("SHA-256", bytes));

/**
 * @param {string} secret
 * @param {string} text
 */
export async function sign(secret, text) {
  const key = await crypto.subtle.importKey("raw", utf8(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return hex(await crypto.subtle.sign("HMAC", key, utf8(text)));
}

/**
 * @param {Bytes} bytes
 * @param {CompressionStream | DecompressionStream} stream
 */
async function through(bytes, stream) {
  return new Uint8Array(await new Response(new Response(bytes).body?.pipeThrough(stream)).arrayBuffer());
}

/** @param {Bytes} bytes */
export const gzip = (bytes) => through(bytes, new CompressionStream("gzip"));

/** @param {Bytes} bytes */
export const gunzip = (bytes) => through(bytes, new DecompressionStream("gzip"));
