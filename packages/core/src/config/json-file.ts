/** Reads a JSON file that a person may have edited. */
import { readFileSync, statSync } from 'node:fs';
import { parse, type StringNode, type ValueNode } from '@humanwhocodes/momoa';
import { causeOf, type TabwardenError } from '../shared/result.ts';

const MAX_BYTES = 100_000_000;

/** `JSON.parse` keeps only the last value of such a key. */
function repeatedKeyIn(node: ValueNode): StringNode | undefined {
  const children = node.type === 'Object' ? node.members : node.type === 'Array' ? node.elements : [];
  const seen = new Set<string>();
  for (const child of children) {
    if (child.type === 'Member' && child.name.type === 'String') {
      if (seen.has(child.name.value)) return child.name;
      seen.add(child.name.value);
    }
    const inner = repeatedKeyIn(child.value);
    if (inner) return inner;
  }
  return undefined;
}

/** `refusal` gets the end of a sentence that starts with the file's name. */
export function readJsonFile(file: string, refusal: (problem: string) => TabwardenError): unknown {
  let content: unknown;
  let repeated: StringNode | undefined;
  try {
    if (statSync(file).size > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES / 1e6} MB`);
    const text = new TextDecoder().decode(readFileSync(file));
    content = JSON.parse(text);
    repeated = repeatedKeyIn(parse(text).body);
  } catch (error) {
    const problem = error instanceof SyntaxError ? 'is not valid JSON in UTF-8' : 'cannot be read';
    throw refusal(`${problem}: ${causeOf(error)}`);
  }
  if (!repeated) return content;
  const key = JSON.stringify(repeated.value.slice(0, 80));
  throw refusal(`repeats the key ${key} in line ${repeated.loc.start.line}. Merge the two, or keep one.`);
}
