/** Finds the GraphQL mutations that a request may run. */
import { createHash } from 'node:crypto';
import type { DocumentNode, SelectionSetNode } from 'graphql';
import type { Content } from './content.ts';
import { type Field, jsonFields } from './formats.ts';
import { MAX_TOKENS } from './graphql.ts';

export interface Mutations {
  /** The top-level fields of every mutation in its documents. */
  names: string[];
  /** It may run one that cannot be seen: a stored document, or one that cannot be parsed. */
  hidden: boolean;
}

/** These name a document that the server has stored. */
const STORED = /^(id|doc_?id|documentId|queryId|operationId)$/i;
/** Without a document beside them, so do these. */
const BESIDE_A_DOCUMENT = /^(operationName|variables|extensions)$/i;

/** Aliases and fragments do not hide a field. */
function topLevelFields({ definitions }: DocumentNode): string[] {
  const spread = new Set<string>();
  const fieldsOf = ({ selections }: SelectionSetNode): string[] =>
    selections.flatMap((selection) => {
      if (selection.kind === 'Field') return selection.name.value;
      if (selection.kind === 'InlineFragment') return fieldsOf(selection.selectionSet);
      const name = selection.name.value;
      if (spread.has(name)) return [];
      spread.add(name);
      return definitions.flatMap((fragment) =>
        fragment.kind === 'FragmentDefinition' && fragment.name.value === name
          ? fieldsOf(fragment.selectionSet)
          : [],
      );
    });
  return definitions
    .flatMap((operation) =>
      operation.kind === 'OperationDefinition' && operation.operation === 'mutation'
        ? fieldsOf(operation.selectionSet)
        : [],
    )
    .filter((name) => name !== '__typename');
}

/** An upload, and a request by GET, hold JSON inside a field. */
function withInner(fields: Field[]): Field[] {
  const outer = fields.filter(({ name }) => name === 'operations' || name === 'extensions');
  return [...fields, ...outer.flatMap(({ value }) => jsonFields(value))];
}

export async function mutationsIn({ body = '', stated, possible, hidden }: Content): Promise<Mutations> {
  const inFields = withInner(possible)
    .filter(({ name }) => /^query(\[|$)/i.test(name))
    .map(({ value }) => value);
  const isBare = /^[\s,]*(#|(mutation|query|fragment|subscription)[\s,{(@#])/.test(body);
  const documents = new Set(isBare ? [...inFields, body] : inFields);
  const hashes = [...documents].map((text) => createHash('sha256').update(text).digest('hex'));
  const namesStored = ({ name, key, value }: Field): boolean =>
    STORED.test(name) ||
    (key === 'sha256Hash' && !hashes.includes(value)) ||
    (documents.size === 0 && BESIDE_A_DOCUMENT.test(name));

  const { parse } = await import('graphql/language/parser.js');
  const names = new Set<string>();
  let unparsed = false;
  for (const text of documents) {
    if (!text.includes('mutation')) continue;
    try {
      for (const name of topLevelFields(parse(text, { noLocation: true, maxTokens: MAX_TOKENS })))
        names.add(name);
    } catch {
      unparsed = true;
    }
  }
  // Not every possible field counts here: a link in a comment may well end in "?id=7".
  const stored = withInner([...stated, ...jsonFields(body)]).some(namesStored);
  return { names: [...names], hidden: hidden || unparsed || stored };
}
