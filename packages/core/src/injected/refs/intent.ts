/** What a control's name says about its effect on the record around it. The words are English only. */

const PAGING = /\b(next|prev|previous|back|forward|older|newer|more|skip|continue)\b|^[<>‹›«»←→]+$/i;
const REMOVING =
  /\b(delete|remove|archive|trash|discard|dismiss|reject|approve|revoke|drop|destroy)\b|^[×✕✖x]$/i;

/** It moves on to other records, and belongs to none of them. */
export const turnsThePage = (name: string): boolean => PAGING.test(name) && !REMOVING.test(name);

/** It takes its record away, so what then stands in that place is another. */
export const removes = (name: string): boolean => REMOVING.test(name);

/** Whether a new name keeps the verb and has another object, as "Open Ann" and "Open Bob" do. */
export function namesAnother(before: string, now: string): boolean {
  const [[verb, ...old], [same, ...words]] = [before.split(' '), now.split(' ')];
  if (verb !== same || verb?.endsWith(':') || old.every((word) => words.includes(word))) return false;
  const added = words.filter((word) => !old.includes(word));
  return added.some((word) => removes(before) || /\p{Lu}|\d|\w[.@]\w/u.test(word));
}
