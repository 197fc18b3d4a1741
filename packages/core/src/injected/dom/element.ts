/** Methods of elements, called by their prototype: on a form, a field of the same name takes a method's place. */
const { prototype } = Element;

export const matches = (element: Element, selector: string): boolean =>
  prototype.matches.call(element, selector);

export const attribute = (element: Element, name: string): string | null =>
  prototype.getAttribute.call(element, name);

export const hasAttribute = (element: Element, name: string): boolean =>
  prototype.hasAttribute.call(element, name);

export const hasAttributes = (element: Element): boolean => prototype.hasAttributes.call(element);

export const query = (element: Element, selector: string): Element | null =>
  prototype.querySelector.call(element, selector);
