// Recognises secrets by their name, or by how random they look.

const SECRET_WORDS = new RegExp(
  "token|secret(?!ar)|passw(or)?d|passphrase|passcode|csrf|xsrf|nonce|credential|authoriz|authentic(at|ity)|" +
    "signature|sess(ion)?.?(id|key)|(api|access|private|auth|license|stream).?key|auth.?code|verif(ier|ication)|" +
    "saml(request|response)|(^| )(o?auth|bearer|jwt|otp|pass|pw|pwd|session|sig|sid|hmac|ssn|cvv|cvc)$",
);

const EVERYDAY_WORDS =
  /\b(session(?! ?(id|key))|pass\b|(credential|signature|authoriz|authentic|verif|tokeni[sz])\w*)/g;

/** @param {string} name of a parameter, attribute, meta tag or JSON key */
function namesSecret(name) {
  return SECRET_WORDS.test(nameWords(name));
}

/** Whether a name that `namesSecret` is also an everyday word. @param {string} name */
function isEverydayName(name) {
  return !namesSecret(nameWords(name).replace(EVERYDAY_WORDS, "x"));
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
