// Building elements. Strings become text nodes, and nothing in the page is ever parsed as HTML.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function built(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const h = (tag, attributes = {}, ...children) => built(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace the children. If the focus was among them, it goes to the one with the same `data-key`. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement.dataset.key : null;
  element.replaceChildren(...present(children));
  if (focused) element.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

export function downloadJson(value, name) {
  h("a", { href: URL.createObjectURL(new Blob([JSON.stringify(value)], { type: "application/json" })), download: name }).click();
}

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
