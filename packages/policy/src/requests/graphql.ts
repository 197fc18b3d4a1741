import { createHash } from 'node:crypto';

const MAX_BODY = 1_000_000;
export const MAX_TOKENS = 50_000;
const FIELDS = new Set(['query', 'variables', 'operationName', 'extensions']);
/** Many servers let these in the URL win over the body. */
const OVERRIDING_PARAMETERS = /^(query|extensions|id|doc_?id|documentId|queryId|_method)($|\[)/i;
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** Whether a POST is GraphQL that can only read. Whatever a server might take in two ways is not. */
export async function isGraphqlQuery(url: string, contentType: string, body: string): Promise<boolean> {
  if (body.length > MAX_BODY) return false;
  if ([...new URL(url).searchParams.keys()].some((name) => OVERRIDING_PARAMETERS.test(name))) return false;
  const type = /^application\/(json|graphql\+json|graphql)\s*(;\s*charset="?utf-8"?\s*)?$/i.exec(
    contentType,
  )?.[1];
  if (!type) return false;
  const documents = type.toLowerCase() === 'graphql' ? [body] : documentsIn(body);
  if (documents.length === 0) return false;
  const { parse } = await import('graphql/language/parser.js');
  try {
    // A mutation anywhere in a document refuses it, so operationName has none to select.
    return documents.every((document) => {
      const kinds = parse(document, { noLocation: true, maxTokens: MAX_TOKENS })
        .definitions.filter((definition) => definition.kind !== 'FragmentDefinition')
        .map((definition) => (definition.kind === 'OperationDefinition' ? definition.operation : 'schema'));
      return kinds.length > 0 && kinds.every((kind) => kind === 'query');
    });
  } catch {
    return false;
  }
}

/** The documents of one request or a batch; none unless every part is plain GraphQL. */
function documentsIn(body: string): string[] {
  try {
    const parsed: unknown = JSON.parse(body);
    // Of a repeated key JSON.parse keeps the last and some servers the first. A repeat shows as a lost string.
    if (body.match(JSON_STRING)?.length !== JSON.stringify(parsed).match(JSON_STRING)?.length) return [];
    const requests = [parsed].flat() as Record<string, unknown>[];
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
  return (
    !persistedQuery || persistedQuery.sha256Hash === createHash('sha256').update(request.query).digest('hex')
  );
}
