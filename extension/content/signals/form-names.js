// Finds the form that a field or a button belongs to, with or without a <form>, and names it.

const BUTTON_SELECTOR = `button, ${BUTTON_INPUT_SELECTOR}, [role=button], [type=submit]`;
const DIALOG_SELECTOR = "dialog, [role=dialog], [role=alertdialog]";
const SECTION_SELECTOR = `section, article, aside, header, footer, nav, main, body, ${DIALOG_SELECTOR}`;
const AGREEING_NAME = /^(ok|done|apply)$/i;
/** Such a button does not say which form it is. */
const ANY_FORMS_ACTION = /^(save|submit|send|go|ok|apply|run|confirm|update|done)( (changes|draft))?$/i;
const LOOSE_FORM_DEPTH = 6;
/** As a multiple of the size of the form's text. */
const TITLE_SIZE = 1.2;
/** A heading is a form's if it is so few levels up, with no more than an introduction between them. */
const FORM_HEADING = { depth: 3, longestIntroduction: 300 };

/** A form keeps its first name, though its button or its heading may change. @type {WeakMap<Element, string>} */
const formNames = new WeakMap();

/** @param {Element} element */
function markedForm(element) {
  const owner = Reflect.get(element, "form");
  return owner instanceof HTMLFormElement ? owner : around(element, "form, [role=form]");
}

/** Without a <form>, it is the least part of the page that has a button for the field. @param {Element} field */
function formAround(field) {
  const marked = markedForm(field);
  if (marked || field.matches(SECTION_SELECTOR)) return marked;
  const isWrapper = (/** @type {Element} */ outer) =>
    shadowRootOf(outer) || (unshadowed(outer).childElementCount === 1 && !outer.matches(SECTION_SELECTOR));
  const levels = lineage(field).filter((outer) => outer !== field && !isWrapper(outer));
  for (const outer of levels.slice(0, LOOSE_FORM_DEPTH)) {
    if (mainButton(outer)) return outer;
    if (outer.matches(SECTION_SELECTOR) || outer.querySelector(HEADING_SELECTOR)) break;
  }
  const dialog = around(field, DIALOG_SELECTOR);
  return dialog && mainButton(dialog) ? dialog : undefined;
}

/** The one that sends it: by its words, by its type, or as the only one. @param {Element} form */
function mainButton(form) {
  const isOwn = (/** @type {Element} */ button) =>
    (markedForm(button) ?? form) === form && !postpones(button) && (submitsForm(button) || !isFieldsButton(button));
  const components = allIn(form, "*").filter(({ localName }) => `${localName}`.endsWith("-button"));
  const buttons = [...new Set([...allIn(form, BUTTON_SELECTOR), ...components])].filter(
    (button) => wordsOn(button) && isOwn(button) && button.checkVisibility(),
  );
  const submitting = form instanceof HTMLFormElement ? buttons.filter(submitsForm) : [];
  const agreeing = buttons.findLast((button) => saysSend(button) || AGREEING_NAME.test(wordsOn(button)));
  return submitting.find(saysSend) ?? agreeing ?? submitting[0] ?? (buttons.length === 1 ? buttons[0] : undefined);
}

/** One that answers a question, or asks for a file. @param {Element} button */
const isFieldsButton = (button) => button.matches("[aria-pressed], :has(input[type=file i])");

/** A dialog often has its form's button in a footer, outside the form. @param {Element} form */
function sendingButton(form) {
  const [own, dialog] = [mainButton(form), around(form, DIALOG_SELECTOR)];
  return own && (saysSend(own) || submitsForm(own)) ? own : ((dialog && mainButton(dialog)) ?? own);
}

/** @param {Element} button */
const submitsForm = (button) => /^(submit|image)$/.test(Reflect.get(button, "type")) && Boolean(markedForm(button));

/** Where this is empty, the form goes by its block's name. @param {Element | undefined} form */
function formName(form) {
  if (!form) return "";
  if (!formNames.has(form)) {
    formNames.set(form, ariaName(form) || ownTitle(form) || dialogTitle(form) || nameFromUse(form));
  }
  return formNames.get(form) ?? "";
}

/** A heading after the first field is that of a part. @param {Element} form */
function ownTitle(form) {
  const title = allIn(form, `${HEADING_SELECTOR}, :scope > fieldset:only-of-type > legend`).find(isSeenTitle);
  const field = allIn(form, `${TEXT_FIELD_SELECTOR}, select`).find((each) => each.checkVisibility());
  const isOwn = title && !title.matches(":has(label)") && (!field || comesBefore(title, field));
  return isOwn ? headingText(title) : "";
}

/** One for screen readers alone may head any small part. @param {Element} title */
const isSeenTitle = (title) => title.checkVisibility() && isShown(title);

/** @param {Element} form */
function dialogTitle(form) {
  const dialog = around(form, DIALOG_SELECTOR);
  const title = dialog && unshadowed(dialog).querySelector(`${HEADING_SELECTOR}, [class*=title i]`);
  return dialog ? ariaName(dialog) || (title ? headingText(title) : "") : "";
}

/** @param {Element} form */
function nameFromUse(form) {
  if (isSearchForm(form)) return "Search";
  const button = mainButton(form);
  const action = button && (markedForm(form) || saysSend(button)) ? controlName(button) : "";
  const heading = () => nearestHeading(form) || firstText(mainHeadingsAbove(form), headingText);
  return titleByLook(form) || headingAbove(form) || (ANY_FORMS_ACTION.test(action) && heading()) || action;
}

/** Large words that it begins with, though they are no heading in the markup. @param {Element} form */
function titleByLook(form) {
  const first = unshadowed(form).firstElementChild;
  if (!first || !isSeenTitle(first) || first.matches(`label, :has(label), ${USED_SELECTOR}, :has(${USED_SELECTOR})`)) {
    return "";
  }
  const [own, usual] = [first, form].map((each) => parseFloat(getComputedStyle(each).fontSize));
  return own >= TITLE_SIZE * usual ? headingText(first) : "";
}

/** @param {Element} form */
function mainHeadingsAbove(form) {
  const headings = [...document.querySelectorAll("h1:not(header *, nav *)")];
  return headings.filter((heading) => isSeenTitle(heading) && comesBefore(heading, form)).reverse();
}

/** @param {Element} form */
function isSearchForm(form) {
  const fields = allIn(form, TEXT_FIELD_SELECTOR);
  return fields.length === 1 && kindOf(fields[0]) === "search";
}

/** @param {Element} form */
function headingAbove(form) {
  let passed = 0;
  for (const outer of lineage(form).slice(0, FORM_HEADING.depth)) {
    if (unshadowed(outer).matches(SECTION_SELECTOR)) break;
    for (let node = unshadowed(outer).previousElementSibling; node; node = node.previousElementSibling) {
      if (node instanceof HTMLFormElement || node.matches(SECTION_SELECTOR)) return "";
      if (!isSeenTitle(node)) continue;
      // A heading that is a link is a logo, or another page's title.
      const isLink = node.querySelector(":scope > a[href]:not([href^='#'])") !== null;
      if (node.matches(HEADING_SELECTOR)) return isLink ? "" : headingText(node);
      passed += shorten(node.textContent ?? "", Infinity).length;
      if (passed > FORM_HEADING.longestIntroduction || node.querySelector(`form, ${HEADING_SELECTOR}`)) return "";
    }
  }
  return "";
}
