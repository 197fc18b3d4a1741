/** Opening a page and reading it as data, with its frames, its forms and what it loads late. */
import { readFile } from 'node:fs/promises';
import { type Frame, unlessGone } from '../../browser/cdp/frame.ts';
import type { FormControl } from '../../injected/goal/forms.ts';
import { checkedVisit } from '../../session/visits.ts';
import type { PageContent, Section } from '../../shared/page-content.ts';
import { contentOfText, extended } from '../../shared/page-content.ts';
import { TabwardenError } from '../../shared/result.ts';
import { FRAME_ANSWER_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import { isPdf, readPdf, type SavedFile } from '../../snapshot/saved-file.ts';
import type { ActionContext } from '../action.ts';
import { inspect } from '../documents.ts';
import { url } from '../fields.ts';
import { parseInput } from '../input.ts';
import { visit } from '../navigation.ts';
import type { Operation } from './operation.ts';

const MAX_FRAMES = 10;
const MAX_FRAME_DEPTH = 3;
const MAX_FILE_BYTES = 20_000_000;
const TEXT_FILE = /\.(txt|md|csv|tsv|json|xml|ya?ml|log|rst)$/i;

export function loginRequired(url: string): TabwardenError {
  return new TabwardenError(
    'login_required',
    `${url} asks for a login. Log in once with \`tabwarden login\` and use that profile, or give a storageState file. HTTP authentication takes httpAuth.`,
  );
}

async function textOfFile(file: SavedFile): Promise<string | Section[]> {
  if (isPdf(file)) return readPdf(file);
  return TEXT_FILE.test(file.path) && file.bytes <= MAX_FILE_BYTES ? readFile(file.path, 'utf8') : '';
}

export const openUrl: Operation<'openUrl'> = {
  summary: 'Open a URL',
  effect: 'navigates',
  async run(context, input) {
    const { policy, tab } = context;
    // A page may have chosen the URL, so it gets the limits that a caller's has.
    const address = checkedVisit(policy, parseInput('navigate', { input: { url } }, input).url as string);
    const { isFile, saved } = await visit(context, tab, address);
    const failure = isFile ? undefined : tab.navigation.failure;
    if (failure?.status === 401 || failure?.netError === 'ERR_INVALID_AUTH_CREDENTIALS')
      throw loginRequired(address);
    if (!isFile) return {};
    const text = saved ? await textOfFile(saved) : '';
    if (text.length > 0) return { file: contentOfText(address, '', text) };
    throw new TabwardenError(
      'navigation_failed',
      `${address} is a file that is not text or a PDF. Give a page's URL.`,
    );
  },
};

async function contentOfFrame(context: ActionContext, frame: Frame, depth = 0): Promise<PageContent> {
  const content = await frame.call('pageContent');
  const inside = async (nodeId: number): Promise<PageContent | undefined> => {
    const child = await frame.child(nodeId);
    return child && contentOfFrame(context, child, depth + 1);
  };
  const nodeIds = depth < MAX_FRAME_DEPTH ? content.frames.slice(0, MAX_FRAMES) : [];
  const children = await Promise.all(
    nodeIds.map((nodeId) =>
      within(
        inside(nodeId).catch(() => undefined),
        FRAME_ANSWER_MS,
        undefined,
      ),
    ),
  );
  // A refused frame shows an error page, which is not the site's text.
  const loaded = ({ url }: PageContent): boolean =>
    /^(about|blob|data):/.test(url) || context.policy.checkUrl(url, 'resource').allowed;
  return children.reduce<PageContent>(
    (all, child) => (child && loaded(child) ? extended(all, child) : all),
    content,
  );
}

export const readContent: Operation<'readContent'> = {
  summary: 'Read the page and its frames',
  effect: 'reads',
  async run(context) {
    const { url, title, status, pdf } = await inspect(context, context.tab);
    const content = pdf
      ? contentOfText(url, title, pdf)
      : { ...(await contentOfFrame(context, context.tab.main)), title };
    return { page: content, status };
  },
};

export const revealMore: Operation<'revealMore'> = {
  summary: 'Open a tab or section that is not loaded yet; without one, scroll to what loads on sight',
  effect: 'interacts',
  async run({ tab, settle }, { opener }) {
    const { main } = tab;
    const before = await main.call('fingerprint');
    await (opener === undefined ? main.call('scrollThrough') : main.call('clickOpener', opener));
    await settle({ frame: true });
    return { changed: before !== (await unlessGone(main.call('fingerprint'))) };
  },
};

export const typeSearch: Operation<'typeSearch'> = {
  summary: "Type in the site's search box and press Enter",
  effect: 'interacts',
  async run({ tab }, { text }) {
    if (!(await tab.main.call('focusSearchBox'))) {
      throw new TabwardenError('not_actionable', 'The search box does not take the focus.');
    }
    await tab.bounded(tab.page.keyboard.insertText(text));
    await tab.bounded(tab.page.keyboard.press('Enter'));
    return {};
  },
};

export const listControls: Operation<'listControls'> = {
  summary: 'List the fields and buttons of the page and its frames',
  effect: 'reads',
  async run({ tab, refs }) {
    const inFrame = async (frame: Frame): Promise<FormControl[]> =>
      (await frame.call('formControls')).map((control) => ({
        ...control,
        ref: refs.show(control.ref),
        form: `${frame.number}.${control.form}`,
      }));
    const all = await Promise.all(
      tab.frames().map((frame) => (frame.parent ? inFrame(frame).catch(() => []) : inFrame(frame))),
    );
    return { controls: all.flat() };
  },
};

export const loginHosts: Operation<'loginHosts'> = {
  summary: 'List the hosts that the context may hold a login for',
  effect: 'reads',
  run: async ({ logins }) => ({ hosts: logins.hosts() }),
};
