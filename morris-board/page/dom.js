// Builds elements. Text always goes in as text, never as markup.

/** @typedef {Record<string, string | number>} Attributes */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function byIdAs(id, kind) {
  const element = byId(id);
  if (!(element instanceof kind)) throw new Error(`#${id} is no ${kind.name}`);
  return element;
}

/**
 * A button that is only marked as disabled keeps the keyboard's focus.
 * @param {string} id
 * @param {boolean} enabled
 */
export const setEnabled = (id, enabled) => byId(id).setAttribute("aria-disabled", String(!enabled));

export function ignoreDisabledButtons() {
  /** @param {Event} event */
  const ignore = (event) => {
    const { target } = event;
    if (target instanceof Element && target.closest('[aria-disabled="true"]'))
      event.stopPropagation();
  };
  document.addEventListener("click", ignore, { capture: true });
}

/**
 * Listens to every element, present or future, that has a number as its `data-` attribute `name`.
 * @param {string} name
 * @param {(value: number, event: MouseEvent) => unknown} handler
 */
export function onClickOf(name, handler) {
  document.addEventListener("click", (event) => {
    const element = event.target instanceof Element && event.target.closest(`[data-${name}]`);
    if (element) handler(Number(element.getAttribute(`data-${name}`)), event);
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values A checkbox takes "on", and "none" empties a field.
 */
export function fillForm(form, values) {
  for (const field of form.querySelectorAll("input")) {
    const value = values[field.name];
    if (value === undefined) continue;
    if (field.type === "checkbox") field.checked = value === "on";
    else if (field.type === "radio") field.checked = field.value === value;
    else field.value = value === "none" ? "" : value;
  }
  for (const field of form.querySelectorAll("select"))
    field.value = values[field.name] ?? field.value;
}

/** On a phone the panels lie below the board. */
export const revealBoard = () => scrollTo(0, 0);

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Leaves equal text alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Fills an element only when `key` has changed, which keeps focus and running animations.
 * @param {string} id
 * @param {unknown} key
 * @param {() => (Node | string)[]} build
 */
export function refill(id, key, build) {
  const text = JSON.stringify(key);
  if (keys.get(id) === text) return false;
  keys.set(id, text);
  byId(id).replaceChildren(...build());
  return true;
}

/** @type {Map<string, string>} */
const keys = new Map();

/** @param {string} text */
export function sentence(text) {
  // Points and the name of the program keep their small letters.
  const opened = text.replace(/^(?![a-g]\d|morris)[a-z]/, (letter) => letter.toUpperCase());
  return opened.endsWith(".") ? opened : `${opened}.`;
}
