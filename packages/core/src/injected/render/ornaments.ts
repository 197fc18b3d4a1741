/** Words for what a page draws without text: pictures, meters and the numbers of a list. */

import { clip } from '../../shared/marks.ts';
import { labelOf } from '../aria/names.ts';

const MAX_DESCRIPTION = 200;

export function pictureText(element: Element): string {
  const tag = element.localName;
  if (tag === 'progress' || tag === 'meter') {
    const { value, max } = element as HTMLProgressElement;
    return ` ${tag}:${value}/${max} `;
  }
  if (/^(meter|progressbar)$/.test(element.getAttribute('role') ?? '') && element.ariaValueNow) {
    const value = element.ariaValueText ?? `${element.ariaValueNow}/${element.ariaValueMax ?? 100}`;
    return ` ${clip(labelOf(element), MAX_DESCRIPTION)} ${element.role === 'meter' ? 'meter' : 'progress'}:${clip(value, 40)} `;
  }
  if (tag !== 'img' && tag !== 'svg' && element.getAttribute('role') !== 'img') return '';
  const description = labelOf(element);
  return description && ` image:${clip(description, MAX_DESCRIPTION)} `;
}

/** The number of each item seen, so that a long list is not counted again for every item. */
const itemNumbers = new WeakMap<Element, number>();

function count(item: HTMLLIElement, list: HTMLOListElement): number {
  const previous = item.previousElementSibling;
  const next = previous ? (itemNumbers.get(previous) ?? -1) + 1 : 0;
  const number = item.value || next || list.start + [...list.children].indexOf(item);
  itemNumbers.set(item, number);
  return number;
}

export function itemNumber(item: Element, style: CSSStyleDeclaration): string {
  const list = item.parentElement;
  if (!(list instanceof HTMLOListElement) || style.listStyleType !== 'decimal') return '';
  return `${count(item as HTMLLIElement, list)}. `;
}
