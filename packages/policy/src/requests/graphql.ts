/** Tells a GraphQL request that only reads, and finds the mutations that another may run. */
import { createHash } from 'node:crypto';
import type { DocumentNode, SelectionSetNode } from 'graphql';
import { type Field, jsonFields } from './formats.ts';
import type { Content } from './request.ts';

const MAX_BODY = 1_000_000;
const MAX_TOKENS = 50_000;
const FIELDS = new Set(['query', 'variables', 'operationName', 'extensions']);
/** Many servers let these in the URL win over the body. */
const OVERRIDING_PARAMETERS = /^(query|extensions|id|doc_?id|documentId|queryId|_method)($|\[)/i;
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

const hashOf = (document: string): string => createHash('sha256').update(document).digest('hex');

/** What `read` makes of each document. Nothing for one that cannot be parsed, or is nested too deeply to read. */
async function readEach<T>(documents: string[], read: (tree: DocumentNode) => T): Promise<(T | undefined)[]> {
  const { parse } = await import('graphql/language/parser.js');
  return documents.map((document) => {
    try {
      return read(parse(document, { noLocation: true, maxTokens: MAX_TOKENS }));
    } catch {
      return undefined;
    }
  });
}

/** A mutation anywhere in a document refuses it, so operationName has none to select. */
function onlyReads({ definitions }: DocumentNode): boolean {
  const others = definitions.filter(({ kind }) => kind !== 'FragmentDefinition');
  return others.length > 0 && others.every((one) => 'operation' in one && one.operation === 'query');
}

/** Whether a POST is GraphQL that can only read. Whatever a server might take in two ways is not. */
export async function isGraphqlQuery(url: string, contentType: string, body: string): Promise<boolean> {
  if (body.length > MAX_BODY) return false;
  if ([...new URL(url).searchParams.keys()].some((name) => OVERRIDING_PARAMETERS.test(name))) return false;
  const type = /^application\/(json|graphql\+json|graphql)\s*(;\s*charset="?utf-8"?\s*)?$/i.exec(
    contentType,
  )?.[1];
  if (!type) return false;
  const documents = type.toLowerCase() === 'graphql' ? [body] : documentsIn(body);
  return documents.length > 0 && (await readEach(documents, onlyReads)).every(Boolean);
}

/** The documents of one request or a batch; none unless every part is plain GraphQL. */
function documentsIn(body: string): string[] {
  try {
    const json: unknown = JSON.parse(body);
    // Of a repeated key JSON.parse keeps the last and some servers the first. A repeat shows as a lost string.
    if (body.match(JSON_STRING)?.length !== JSON.stringify(json).match(JSON_STRING)?.length) return [];
    const requests = [json].flat() as Record<string, unknown>[];
    return requests.every(isPlainRequest) ? requests.map(({ query }) => query as string) : [];
  } catch {
    return [];
  }
}

function isPlainRequest(request: Record<string, unknown>): boolean {
  if (typeof request.query !== 'string' || !Object.keys(request).every((key) => FIELDS.has(key)))
    return false;
  const extensions = (request.extensions ?? {}) as { persistedQuery?: { sha256Hash?: string } };
  if (typeof extensions !== 'object') return false;
  // A server may run the stored document that the hash names and ignore the text.
  const { persistedQuery } = extensions;
  return !persistedQuery || persistedQuery.sha256Hash === hashOf(request.query);
}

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
  const hashes = [...documents].map(hashOf);
  const namesStored = ({ name, key, value }: Field): boolean =>
    STORED.test(name) ||
    (key === 'sha256Hash' && !hashes.includes(value)) ||
    (documents.size === 0 && BESIDE_A_DOCUMENT.test(name));

  const mutating = [...documents].filter((text) => text.includes('mutation'));
  const fields = await readEach(mutating, topLevelFields);
  const names = new Set(fields.flatMap((some) => some ?? []));
  // Not every possible field counts here: a link in a comment may well end in "?id=7".
  const stored = withInner([...stated, ...jsonFields(body)]).some(namesStored);
  return { names: [...names], hidden: hidden || fields.includes(undefined) || stored };
}
