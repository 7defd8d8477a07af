// Takes secrets out of addresses. The rest stays exactly as written, because records are known by their addresses.

const SEARCH_PARAMETER =
  /^(q|s|k|kw|nkw|wd|query|terms?|(field )?keywords?|search ?(query|terms?|text|words?|string|for|key)?)$/;
const PERSONAL_PARAMETER = /(^| )(e ?mail|phone|user ?name|login hint|card ?number)$/;
/** These name a product, a region or a sort order as often as a secret. */
const AMBIGUOUS_PARAMETER = /(^| )(code|key|state|ticket|hash|pin|invite|invitation|reset|confirm|verify|magic)$/;
const ID_PARAMETER = /(id|sku|asin|isbn|product|item|list|slug|commit|sha|rev)s?$|^[pv]$/;
const SIGN_IN_STEP = new RegExp(
  "^((password|pw|e?mail|account|user|accept|access|api)s?[-_]?)?" +
    "(reset|recover|forgot|verify|verification|confirm(ation)?|activat(e|ion)|invit(e|ation)|magic|unsubscribe|" +
    "token|secret|password|o?auth2?|sso|callback|log-?in|sign-?in|session|webhook|otp)s?" +
    "([-_]?(password|link|e?mail|account|token|code))?(\\.\\w+)?$",
  "i",
);

/** Most links: a few lower-case words, and perhaps a place in the page. Nothing in one can be a secret. */
const PLAIN_ADDRESS = /^(?:\.{0,2}\/)*(?:[a-z]{1,15}[-./]){0,8}[a-z]{0,15}(?:#[a-z][a-z.-]{0,30})?$/;

const addressRules = {
  searchWords: true,
  /** Whether the visitor gave a form this value. @type {(name: string, value: string) => boolean} */
  wasEntered: () => false,
};

/** @param {string} address absolute or relative @param {number} [nesting] @returns {string} */
function scrubAddress(address, nesting = 0) {
  if (PLAIN_ADDRESS.test(address) && addressRules.searchWords) return address;
  const opaque = /^\s*(data:[\w/+.-]*|javascript:|blob:|otpauth(-migration)?:|mailto:)/i.exec(address);
  if (opaque) return opaque[1];
  const [, origin, path, query, fragment] = /** @type {RegExpExecArray} */ (
    /^((?:[^/?#]*\/\/[^/?#]*)?)([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(address)
  );
  const signingIn = path.split("/").some((step) => SIGN_IN_STEP.test(step));
  let scrubbed = scrubPath(path);
  if (query) scrubbed += `?${scrubParameters(query.slice(1), signingIn, nesting)}`;
  if (fragment) scrubbed += `#${scrubFragment(fragment.slice(1), signingIn, nesting)}`;
  scrubbed = origin.replace(/\/\/.*@/s, "//") + withoutEmail(scrubbed, digested);
  const spans = spansOf(TOKEN_SHAPES, scrubbed);
  return spans.length ? masked(covered(scrubbed, spans), REDACTED) : scrubbed;
}

/** Different pages keep different addresses. @param {string} secret */
const digested = (secret) => `${REDACTED}-${digest(secret)}`;

/** @param {string} path */
function scrubPath(path) {
  let signingIn = false;
  const steps = path
    .replace(/;\w*sess\w*=[^/;]*/gi, "")
    .split("/")
    .map((step, position, all) => {
      if (step && !addressRules.searchWords && all[position - 1] === "search") return REDACTED;
      if (SIGN_IN_STEP.test(step)) {
        signingIn = true;
        return step;
      }
      const isFile = /\.[a-z]\w{1,4}$/.test(step);
      const isWords = step.length < 8 || /^([A-Z]?[a-z]{1,15}([-_.]|$)|\d{1,4}([-_.]|$))+$/.test(step);
      const secret = !isFile && (signingIn ? !isWords : looksRandom(step, 32));
      return secret && !step.startsWith(REDACTED) ? digested(step) : step;
    });
  return steps.join("/");
}

/** @param {string} fragment @param {boolean} signingIn @param {number} nesting */
function scrubFragment(fragment, signingIn, nesting) {
  if (/^[^/?]*=/.test(fragment)) return scrubParameters(fragment, signingIn, nesting);
  if (/[/?]/.test(fragment)) return nesting < 3 ? scrubAddress(fragment, nesting + 1) : "";
  return looksRandom(fragment, signingIn ? 8 : 22) || /^[\da-f]{32,}$/.test(fragment) ? "" : fragment;
}

/** @param {string} parameters @param {boolean} signingIn @param {number} nesting */
function scrubParameters(parameters, signingIn, nesting) {
  const isGrant = signingIn || (/(^|&)code=/.test(parameters) && /(^|&)state=[^&]{6}/.test(parameters));
  const scrubbed = parameters.split("&").map((parameter) => {
    const name = parameter.slice(0, parameter.indexOf("=") + 1);
    const value = decodeParameter(parameter.slice(name.length));
    if (isSecretParameter(decodeParameter(name.slice(0, -1)), value, isGrant)) return name;
    if (!/[/?=]/.test(value)) return parameter;
    const inner = nesting < 3 ? scrubText(scrubAddress(value, nesting + 1), nesting + 1) : "";
    return inner === value ? parameter : name + encodeURIComponent(inner.toWellFormed());
  });
  return scrubbed.join("&");
}

/** @param {string} name @param {string} value @param {boolean} isGrant */
function isSecretParameter(name, value, isGrant) {
  const words = nameWords(name);
  if (SECRET_WORDS.test(words) || PERSONAL_PARAMETER.test(words) || addressRules.wasEntered(name, value)) return true;
  if (SEARCH_PARAMETER.test(words)) return !addressRules.searchWords;
  if (AMBIGUOUS_PARAMETER.test(words) && !/^(product|item|sku|style|sort|category)/.test(words)) {
    return isGrant || (value.length > 12 && !/^[a-z]+([ _-][a-z]+)+$/i.test(value)) || looksRandom(value, 8);
  }
  if (/^[^\s@/]+@[^\s@/.]+\.[^\s@/]+$/.test(value)) return true;
  if (isGrant && /^(?=.*\d)[\w.~-]{16,}$/.test(value)) return true;
  return !ID_PARAMETER.test(words) && (looksRandom(value, 24) || /^[\da-f]{32,}$/i.test(value));
}

/** @param {string} text */
function decodeParameter(text) {
  return /[%+]/.test(text) ? (new URLSearchParams(`=${text}`).get("") ?? "") : text;
}

/** As it reads, if it is written for an address or for JSON. @param {string} text */
function unescaped(text) {
  if (!/[%\\]/.test(text)) return text;
  for (let round = 0; round < 3 && /%[\da-f]{2}/i.test(text); round++) {
    text = text.replace(/(%[\da-f]{2})+/gi, decodeParameter);
  }
  return text.replace(/\\u([\da-f]{4})|\\[nrt]/gi, (_, code) => (code ? String.fromCharCode(parseInt(code, 16)) : " "));
}
