export const each = (all, html) => all.map(html).join('');

/** Calls `handle` with the element that matches, for events inside it. */
export function on(root, type, selector, handle) {
  root.addEventListener(type, (event) => {
    const element = event.target.closest(selector);
    if (element) handle(element, event);
  });
}

export function flip(element, name) {
  const isOn = element.getAttribute(name) !== 'true';
  element.setAttribute(name, isOn);
  return isOn;
}

export function only(element, all, name) {
  for (const other of all) other.setAttribute(name, other === element);
}
