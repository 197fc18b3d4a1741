/** Takes logins from the browser that the user works in, once they have allowed that in its own prompt. */
import { hostMatcher } from '@tabwarden/policy';
import { CdpConnection } from '../../browser/cdp/connection.ts';
import { type FrontProfile, readFrontProfile } from '../../browser/cdp/front-profile.ts';
import { askVersion, overCdp } from '../../browser/cdp/remote.ts';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import { CONSENT_MS, IMPORT_MS, LOCAL_STATE_MS } from '../../shared/time-limits.ts';
import { abortable } from '../../shared/waiting.ts';
import type { Item } from '../entries.ts';
import type { WantedHosts } from './hosts.ts';
import type { Offer } from './offers.ts';
import { frontProfileName } from './profile-name.ts';

interface Found {
  /** As the protocol gives them. */
  cookies: unknown[];
  items: Item[];
  /** The browser and its profile, in words. */
  from: string;
  /** What could not be taken, and how to get it. */
  notes: string[];
}

/** A browser that asks for consent has no `/json/version`, and takes its socket's path without the id. */
async function socketOf(endpoint: URL, signal: AbortSignal): Promise<URL> {
  if (endpoint.pathname !== '/' || endpoint.search) return endpoint;
  const web = new URL(endpoint.href.replace(/^ws/, 'http'));
  const { statusCode } = (await askVersion(web, signal)).resume();
  return statusCode === 404 ? new URL('/devtools/browser', web.href.replace(/^http/, 'ws')) : web;
}

/** Each attempt shows a prompt, so there is one. The handshake waits for the answer, and a refusal is a 403. */
async function connect({ browser, endpoint }: Offer, interrupt: AbortSignal): Promise<CdpConnection> {
  const late = AbortSignal.timeout(CONSENT_MS);
  const signal = AbortSignal.any([interrupt, late]);
  try {
    return new CdpConnection(await overCdp(await socketOf(endpoint, signal), signal));
  } catch (error) {
    if (late.aborted)
      throw new TabwardenError(
        'timeout',
        `Nobody answered the prompt of ${browser} within ${CONSENT_MS / 1000} s, so nothing was copied. Cancel it if it is still shown, run this again, and press Allow.`,
      );
    if (/response: 403$/.test(causeOf(error)))
      throw new TabwardenError(
        'approval_denied',
        `Remote debugging was not allowed in ${browser}, so nothing was copied. To copy the logins, run this again and press Allow.`,
      );
    // Only the host is named: the rest of a given URL may be its password.
    const cause = causeOf(error).replace(/\w+:\/\/\S+/g, endpoint.host);
    throw new TabwardenError(
      'browser_not_found',
      `${endpoint.host} did not answer as a browser does (${cause}), so nothing was copied. See that the browser runs, with remote debugging switched on at chrome://inspect/#remote-debugging.`,
    );
  }
}

async function read(offer: Offer, wanted: WantedHosts, signal: AbortSignal): Promise<FrontProfile> {
  const connection = await connect(offer, signal);
  try {
    const reading = readFrontProfile(connection, wanted.hasOrigin);
    return await abortable(reading, AbortSignal.any([signal, AbortSignal.timeout(IMPORT_MS)]));
  } catch (error) {
    const why = connection.open ? causeOf(error) : 'it closed the connection';
    throw new TabwardenError(
      'browser_crashed',
      `The logins in ${offer.browser} could not be read (${why}), so nothing was copied. Try again.`,
    );
  } finally {
    await connection.close();
  }
}

function notesOn({ stored, silent, elsewhere }: FrontProfile, { patterns }: WantedHosts): string[] {
  const open = [...stored.map(({ origin }) => origin), ...silent];
  const closed = patterns.filter((pattern) => !open.some((origin) => hostMatcher([pattern])(origin)));
  const withDatabases = stored.flatMap(({ origin, hasDatabases }) => (hasDatabases ? origin : []));
  const note = (about: string[], what: string, why: string): string[] =>
    about.length > 0 ? [`Not taken: ${what} of ${about.join(', ')}. ${why}`] : [];
  return [
    ...note(
      closed,
      'localStorage and IndexedDB',
      'No tab is open there. If the login needs localStorage, open one and import again.',
    ),
    ...note(
      silent,
      'localStorage and IndexedDB',
      'No tab gave it. Show the tab, close any dialog in it, and import again.',
    ),
    ...note(withDatabases, 'IndexedDB', 'If the login needs it, use tabwarden login.'),
    ...note(
      elsewhere,
      'any other login',
      "It is open in another profile or a private window. For another profile's, click that window and import again.",
    ),
  ];
}

/** `say` gets what the user must do or wait for meanwhile. */
export async function readOwnBrowser(
  offer: Offer,
  wanted: WantedHosts,
  say: (message: string) => void,
  signal: AbortSignal,
): Promise<Found> {
  const { browser, folder } = offer;
  say(
    `Press Allow when ${browser} asks "Allow remote debugging?", within ${CONSENT_MS / 1000} s. Only the logins of ${wanted.patterns.join(', ')} are copied, and nothing is changed there.`,
  );
  const front = await read(offer, wanted, signal);
  const waiting = `Waiting up to ${LOCAL_STATE_MS / 1000} s for ${browser} to note which of its profiles that was.`;
  const name = folder && (await frontProfileName(folder, () => say(waiting), signal));
  const profile = name ? `the profile "${name}"` : 'the profile';
  return {
    // The report names what is left out, and must not list every site that the user visits.
    cookies: front.cookies.filter(({ domain }) => wanted.getsCookie(domain) || wanted.sharesSite(domain)),
    items: front.stored.flatMap(({ origin, localStorage }) =>
      localStorage.map(([name, value]) => ({ origin, name, value })),
    ),
    from: `${browser}${folder ? ` (${folder})` : ''}, ${profile} whose window was last in front`,
    notes: notesOn(front, wanted),
  };
}
