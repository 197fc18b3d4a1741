import type { Frame } from '../../browser/cdp/frame.ts';
import { fileAt } from '../../browser/cdp/stacks.ts';
import { type Declaration, declarationsOf } from '../../browser/cdp/styles.ts';
import type { Tab } from '../../browser/tab/tab.ts';
import { clip, oneLine } from '../../shared/marks.ts';
import { groupBy } from '../../shared/objects.ts';
import { SOURCE_MAP_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import { defineAction } from '../action.ts';
import { ref, words } from '../fields.ts';
import { content } from '../output.ts';
import { Cascade } from './cascade.ts';

const MAX_PROPERTIES = 40;
const MAX_VALUE = 200;
const ALWAYS = ['color', 'font-size'];
/** A reset for all elements says nothing of this one. */
const FOR_ALL = /(^| )\*$/;
/** These are long, and seldom the cause of anything. */
const ONLY_IF_ASKED = /^(-|transition|font-family|user-select)/;

/** As people write them: `color, fontSize; z-index`. */
const namesIn = (text: string): string[] =>
  (text.match(/[\w-]+/g) ?? []).map((name) =>
    name.startsWith('--') ? name : name.replace(/(?<=[a-z])[A-Z]/g, '-$&').toLowerCase(),
  );

const variablesIn = ({ value }: Declaration): string[] => value.match(/(?<=var\(\s{0,9})--[\w-]+/g) ?? [];

async function ruleText(
  tab: Tab,
  { rule, isDefault, source }: Declaration,
  inherited: boolean,
): Promise<string> {
  const place = isDefault ? undefined : await within(source(), SOURCE_MAP_MS, undefined);
  const file = place && `${fileAt(place.url, tab.page.url())}${'line' in place ? `:${place.line}` : ''}`;
  const origin = isDefault ? "the browser's style sheet" : clip(rule, MAX_VALUE);
  return `${inherited ? 'inherited from ' : ''}${origin}${file ? `, ${file}` : ''}`;
}

/** As it was written, and then what came of it. A shorthand's computed value spells out all that was not written. */
function propertyText(name: string, value: string, declaration: Declaration, wantsValue: boolean): string {
  const computed = clip(value, MAX_VALUE);
  if (declaration.isDefault) return `${name}: ${computed}`;
  const written = `${declaration.name}: ${clip(declaration.value, MAX_VALUE)}${declaration.important ? ' !important' : ''}`;
  const isTold = value === declaration.value || !value || !(wantsValue || declaration.value.includes('var('));
  if (isTold) return written;
  return `${written} → ${declaration.name === name ? '' : `${name}: `}${computed}`;
}

/**
 * The properties of a node, under the rules that set them. Without `asked`, it takes those that the page sets.
 * `isAside`: the node only bears on the one that is inspected, so what no rule sets is left out.
 */
async function styleLines(
  tab: Tab,
  frame: Frame,
  nodeId: number,
  asked?: string[],
  isAside = false,
): Promise<string[]> {
  const levels = await declarationsOf(frame, nodeId, tab.devtools.sourceMaps);
  const all = levels.flat();
  const known = [
    ...new Set([...ALWAYS, ...(asked ?? []), ...all.map(({ name }) => name), ...all.flatMap(variablesIn)]),
  ];
  const answers = await frame.call('propertiesOf', nodeId, known);
  const properties = new Map(
    known.map((name, index) => [name, answers[index] ?? { value: '', longhands: [] }]),
  );
  const cascade = new Cascade(levels, (name) => properties.get(name)?.longhands ?? []);
  const own = cascade.own.filter(({ name, rule }) => !ONLY_IF_ASKED.test(name) && !FOR_ALL.test(rule));
  const names = new Set(asked ?? [...own.map(({ name }) => name), ...ALWAYS]);
  // A theme's colours lie in variables. The loop also meets those that it adds.
  for (const name of names) {
    const setters = asked || /^(--|color$|background)/.test(name) ? cascade.settersOf(name) : [];
    for (const one of setters.flatMap(({ declaration }) => variablesIn(declaration))) names.add(one);
  }

  const shown = [...names].slice(0, MAX_PROPERTIES).flatMap((name) => {
    const { value = '', longhands = [] } = properties.get(name) ?? {};
    if (longhands.length === 0) return [Promise.resolve({ rule: 'no CSS property', text: name })];
    const isWhole = asked !== undefined || longhands.length === 1;
    // What overrides a part of a shorthand has a line of its own.
    const setters = cascade.settersOf(name).filter(({ declaration }) => isWhole || declaration.name === name);
    if (setters.length === 0)
      return isAside || (!asked && name !== 'color')
        ? []
        : [Promise.resolve({ rule: 'set by no rule', text: `${name}: ${value || 'unset'}` })];
    return setters.map(async ({ declaration, inherited }) => {
      const text = propertyText(name, value, declaration, isWhole);
      return { rule: await ruleText(tab, declaration, inherited), text };
    });
  });
  const lines = [...groupBy(await Promise.all(shown), ({ rule }) => rule)].map(([rule, texts]) =>
    oneLine(`${[...new Set(texts.map(({ text }) => text))].join('; ')} (${rule})`),
  );
  const more = names.size - MAX_PROPERTIES;
  return more > 0 ? [...lines, `(${more} more properties; name them in text)`] : lines;
}

export const inspect = defineAction({
  summary:
    "An element's tag, box and styles, or the properties named in text, each with its rule; and what covers or clips it",
  hint: 'its CSS',
  input: { ref, text: words.optional() },
  output: { content },
  effect: 'reads',
  needsDev: true,
  async run({ tab, element }, input) {
    const { frame, target } = element(input.ref);
    const { nodeId, tag, box, findings } = await frame.call('examine', target);
    const asked = input.text ? namesIn(input.text) : undefined;
    const lines = [oneLine(tag), `Box: ${box}`, ...(await styleLines(tab, frame, nodeId, asked))];
    for (const { text, nodeId: other, properties } of findings) {
      const styles = other === undefined ? [] : await styleLines(tab, frame, other, properties, true);
      lines.push(oneLine(text), ...styles.map((line) => `  ${line}`));
    }
    return { content: `${lines.join('\n')}\n` };
  },
});
