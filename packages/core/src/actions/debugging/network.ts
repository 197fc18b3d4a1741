import { isUtf8 } from 'node:buffer';
import { mimes } from 'mrmime';
import * as z from 'zod';
import type { Body, Entry, Headers } from '../../browser/cdp/request-history.ts';
import { statusText } from '../../browser/tab/arrival.ts';
import type { Tab } from '../../browser/tab/tab.ts';
import { printable } from '../../shared/marks.ts';
import { invalid, TabwardenError } from '../../shared/result.ts';
import { type ActionContext, defineAction, type Outcome } from '../action.ts';
import { words } from '../fields.ts';
import { holding } from '../inspecting.ts';
import { content, ownId, request } from '../output.ts';
import { Credentials } from './credentials.ts';

const output = {
  requests: z
    .array(z.object({ id: z.number(), ...request.shape, resource_type: ownId }))
    .optional()
    .describe('the last 500'),
  total: z.number().optional().describe('whatever the filter'),
  content: content.optional().describe('with id, the headers and bodies'),
  path: ownId.optional().describe('a binary body of the answer'),
};

/** What the browser sends with every request, and the proxy's own. */
const ROUTINE =
  /^(:|sec-|proxy-connection|connection|keep-alive|host|user-agent|accept-(encoding|language)|priority|upgrade-insecure)/;

const withoutRoutine = (headers: Headers): Headers =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !ROUTINE.test(name)));

function find({ tabs }: ActionContext, id: number): { tab: Tab; entry: Entry } {
  for (const tab of tabs.all()) {
    const entry = tab.requests.list(true).entries.find((one) => one.id === id);
    if (entry) return { tab, entry };
  }
  throw invalid(`id: no request ${id} is kept. Call network without id to list them.`);
}

function checkAllowed({ receivers }: ActionContext, { request, pageUrl, concealed }: Entry): void {
  if (concealed)
    throw new TabwardenError(
      'action_not_allowed',
      'A person had taken over when this request was sent, so its headers and bodies are not shown.',
    );
  const site = receivers.loginAt(pageUrl) ?? receivers.loginOf(request.url);
  if (!site) return;
  throw new TabwardenError(
    'action_not_allowed',
    `Headers and bodies are not shown, since the browser is signed in at ${site} and they could hold that login. The operator can allow it with --allow-evaluate (allowEvaluate).`,
  );
}

async function exchangeOf(context: ActionContext, id: number): Promise<Outcome<typeof output>> {
  const { tab, entry } = find(context, id);
  checkAllowed(context, entry);
  const { request, wire, hop } = entry;
  const [sentBody, body] = await Promise.all([
    tab.requests.sentBodyOf(entry),
    tab.requests.bodyOf(entry),
    context.secrets.learn(),
  ]);
  const credentials = new Credentials();
  let path: string | undefined;

  async function part(
    first: string,
    headers: Headers,
    { bytes, note }: Body = {},
    isSent = false,
  ): Promise<string> {
    const lines = [first, ...credentials.headers(withoutRoutine(headers))];
    if (bytes && (!isUtf8(bytes) || bytes.includes(0))) {
      const type = headers['content-type']?.split(';')[0];
      const extension = Object.keys(mimes).find((one) => mimes[one] === type) ?? 'bin';
      const saved = await context.files.write(`${isSent ? 'request' : 'response'}-${id}.${extension}`, bytes);
      if (!isSent) path = saved;
      lines.push('', `(a binary body of ${bytes.length} bytes, saved as ${saved})`);
    } else if (bytes?.length) lines.push('', credentials.fields(bytes.toString(), isSent));
    if (note)
      lines.push(...(bytes?.length ? [] : ['']), `(${bytes ? 'the body is a part' : 'no body'}: ${note})`);
    return lines.join('\n');
  }

  const { method, url, status, error, mocked } = request;
  const outcome = [status && statusText(status), mocked && '(mocked)', error].filter(Boolean).join(' ');
  const parts = [
    await part(`${method} ${credentials.fields(url, true)}`, wire.sent[hop] ?? entry.sent, sentBody, true),
    await part(outcome || '(no answer yet)', wire.received[hop] ?? entry.received ?? {}, body),
  ];
  return { path, content: `${printable(credentials.everywhere(parts.join('\n\n')))}\n` };
}

export const network = defineAction({
  summary:
    "The requests and failed assets since the page loaded, or with all before too; text filters them. With id, that one's headers and bodies",
  hint: 'id gives bodies',
  input: {
    text: words.optional(),
    all: z.boolean().optional(),
    // A model that must fill in every field sends 0 for none.
    id: z.number().int().min(0).optional(),
  },
  output,
  effect: 'reads',
  async run(context, { text, all = false, id }) {
    if (id) return exchangeOf(context, id);
    const { entries, total } = context.tab.requests.list(all);
    const requests = entries.map((entry) => ({ id: entry.id, ...entry.request }));
    const lineOf = ({ id: _, ...one }: (typeof requests)[number]): string => Object.values(one).join(' ');
    return { requests: text ? await holding(requests, text, lineOf, context.secrets) : requests, total };
  },
});
