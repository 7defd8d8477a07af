// Writes one snapshot's tags and text, without secrets and within its size limit.

/** Leaves room under Protocol.MAX_SNAPSHOT_BYTES for the layout. */
const MAX_XML_BYTES = 48 * 1024 * 1024;
const MAX_NODE_LENGTH = 1_000_000;
const MAX_ATTRIBUTES = 256;

/** @typedef {{name: string, start: string, end: string, isCode: boolean, isPhrase: boolean, mayHost: boolean}} Tag */

class Tags {
  /** Whether anything was left out or cut short. */
  cut = false;
  #bytes = 0;
  /** @type {Map<string, Tag>} */
  #tags = new Map();
  /** @type {Map<string, {start: string, rule: AttributeRule}>} */
  #attributes = new Map();

  get full() {
    return this.#bytes > MAX_XML_BYTES;
  }

  /** @param {string} name */
  named(name) {
    let tag = this.#tags.get(name);
    if (!tag) {
      tag = {
        name,
        start: `<${xmlName(name)}`,
        end: `</${xmlName(name)}>`,
        isCode: CODE_TAGS.has(name),
        isPhrase: PHRASE_TAGS.has(name),
        mayHost: SHADOW_HOSTS.has(name) || name.includes("-"),
      };
      this.#tags.set(name, tag);
    }
    return tag;
  }

  /** @param {Tag} tag @param {Element} element @param {Element} source has its attributes
   * @param {string[]} names @param {boolean} isField */
  start(tag, element, source, names, isField) {
    const safe = unshadowed(element);
    let xml = tag.start;
    for (let index = 0; index < names.length && index < MAX_ATTRIBUTES; index++) {
      const name = names[index];
      if (name === "xmlns" || names.indexOf(name) < index) continue;
      const attribute = this.#attribute(name);
      const written = this.#withinLimit(source.getAttribute(name) ?? "");
      const value = echoes.any ? echoes.attribute(element, name, written) : written;
      const kept = isField ? fieldAttribute(name, value, safe) : attribute.rule(value, safe);
      if (kept !== null) xml += `${attribute.start}${xmlAttribute(kept)}'`;
    }
    this.#bytes += tag.end.length;
    return this.#counted(`${xml}>`);
  }

  /** @param {string} text already scrubbed */
  text(text) {
    return this.#counted(xmlText(this.#withinLimit(text)));
  }

  /** Whether there is room for a frame's XML. @param {string[]} texts */
  fit(texts) {
    for (const text of texts) this.#counted(text);
    return !this.full;
  }

  /** @param {string} text */
  #withinLimit(text) {
    if (text.length <= MAX_NODE_LENGTH && !this.full) return text;
    this.cut = true;
    return this.full ? "" : text.slice(0, MAX_NODE_LENGTH);
  }

  /** As JSON in UTF-8, a character takes at most three bytes. Long texts are worth a closer look.
   * @param {string} xml */
  #counted(xml) {
    this.#bytes += xml.length < 200 || /[^ !#-[\]-~]/.test(xml) ? 3 * xml.length : xml.length;
    return xml;
  }

  /** @param {string} name */
  #attribute(name) {
    let attribute = this.#attributes.get(name);
    if (!attribute) {
      attribute = { start: ` ${xmlName(name)}='`, rule: attributeRule(name) };
      this.#attributes.set(name, attribute);
    }
    return attribute;
  }
}
