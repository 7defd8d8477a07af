// Recognises secrets by their name or their shape.

const REDACTED = "redacted";

const SECRET_WORDS = new RegExp(
  "token|secret(?!ar)|passw(or)?d|passphrase|passcode|csrf|xsrf|nonce|credential|authoriz|authentic(at|ity)|" +
    "signature|sess(ion)?.?(id|key)|(api|access|private|auth|license|stream).?key|auth.?code|verif(ier|ication)|" +
    "saml(request|response)|(^| )(o?auth|bearer|jwt|otp|pass|pw|pwd|session|sig|sid|hmac|ssn|cvv|cvc)$",
);

/** JSON Web Tokens, and the keys whose makers mark them with a prefix. */
const MARKED_TOKENS = new RegExp(
  String.raw`\beyJ[\w-]{8,}(?:\.[\w-]*){0,4}|\b(?:[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|` +
    String.raw`sk-(?:proj|ant)-|ya29\.|AIza|AKIA)[\w-]{12,}`,
  "g",
);

/** @param {string} name of a parameter, attribute, meta tag or JSON key */
function namesSecret(name) {
  return SECRET_WORDS.test(nameWords(name));
}

/** `resetToken` and `user[reset_token]` as lower-case words. @param {string} name */
function nameWords(name) {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, " ")
    .trim();
}

/** Whether text is base64 of random bytes, whose case and digits alternate far more than a slug's do.
 * @param {string} text @param {number} shortest */
function looksRandom(text, shortest) {
  if (text.length < shortest || !/^[\w+/=.~-]+$/.test(text)) return false;
  const changes = text.match(/[a-z][A-Z\d]|\d[a-zA-Z]|[A-Z]\d/g)?.length ?? 0;
  return changes >= text.length / 7 && /[a-z]/.test(text) && /[A-Z]/.test(text);
}

/** A 32-bit FNV-1a hash: enough to tell texts apart, and too short to give a secret away. @param {string} text */
function digest(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
