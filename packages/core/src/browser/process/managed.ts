/** An administrator's policy outranks our flags and preferences. A browser in which one undoes a guard is refused. */
import { isDeepStrictEqual } from 'node:util';
import { causeOf, TabwardenError } from '../../shared/result.ts';
import { POLICIES_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import type { CdpConnection } from '../cdp/connection.ts';
import { mayHavePolicies, type Preferences, readPreferences } from '../cdp/preferences.ts';
import { PREFERENCES, WEBRTC_HANDLING } from './flags.ts';
import { UNMANAGED_BROWSER } from './start-failure.ts';

interface Conflict {
  policy: string;
  /** The preference that the policy sets. */
  preference: string;
  /** Without it, every value does harm. */
  isHarmless?(value: unknown): boolean;
  harm: string;
}

const WEBRTC_HARM = 'lets WebRTC send packets past the allowlist';

/** Proxy policies are absent, since a context's own proxy outranks them. So are extensions, which stay switched off. */
const CONFLICTS: Conflict[] = [
  {
    policy: 'WebRtcIPHandling',
    preference: 'webrtc.ip_handling_policy',
    isHarmless: (handling) => handling === WEBRTC_HANDLING,
    harm: WEBRTC_HARM,
  },
  {
    policy: 'WebRtcIPHandlingUrl',
    preference: 'webrtc.ip_handling_url',
    isHarmless: (rules) => Array.isArray(rules) && rules.every((rule) => rule?.handling === WEBRTC_HANDLING),
    harm: WEBRTC_HARM,
  },
  {
    policy: 'URLBlocklist (or DisabledSchemes)',
    preference: 'policy.url_blocklist',
    harm: 'replaces the list that keeps a link such as mailto: from starting a program',
  },
  {
    policy: 'URLAllowlist',
    preference: 'policy.url_allowlist',
    harm: 'replaces the list of schemes that may load, so that pages are blocked',
  },
  {
    policy: 'NetworkPredictionOptions',
    preference: 'net.network_prediction_options',
    isHarmless: (option) => option === PREFERENCES.net.network_prediction_options,
    harm: 'lets a page be loaded ahead and shown without being judged',
  },
  {
    policy: 'DeveloperToolsAvailabilityBlocklist',
    preference: 'devtools.availability_blocklist',
    isHarmless: (urls) => isDeepStrictEqual(urls, []),
    harm: 'takes some pages out of our sight',
  },
];

function conflictsIn(preferences: Preferences): string[] {
  const found = CONFLICTS.flatMap(({ policy, preference, isHarmless, harm }) => {
    const { managed, value } = preferences(preference) ?? {};
    return managed && !isHarmless?.(value) ? `${policy} ${harm}` : [];
  });
  // Windows and macOS apply that policy before there are any preferences, so it shows only in that ours are missing.
  const isOurs = isDeepStrictEqual(
    preferences('policy.url_blocklist')?.value,
    PREFERENCES.policy.url_blocklist,
  );
  if (found.length > 0 || isOurs) return found;
  return ['UserDataDir, most likely, makes it ignore the folder that holds the settings of our guards'];
}

async function conflictsOf(connection: CdpConnection): Promise<string[]> {
  if (!(await mayHavePolicies(connection))) return [];
  return readPreferences(connection).then(conflictsIn, (error) => {
    if (!connection.open) throw error;
    const likely = /createTarget/.test(String(error))
      ? 'IncognitoModeAvailability'
      : 'DeveloperToolsAvailability or DeveloperToolsAvailabilityAllowlist';
    return [`${likely}, most likely, keeps it from being driven (${causeOf(error)})`];
  });
}

/** For a browser that has just started, before anything else attaches to its pages. */
export async function refuseIfManaged(connection: CdpConnection): Promise<void> {
  const conflicts = await within(conflictsOf(connection), POLICIES_MS, undefined);
  if (!conflicts) throw new Error('it did not say which policies it has');
  if (conflicts.length === 0) return;
  throw new TabwardenError(
    'browser_not_found',
    `This browser cannot be used under its administrator's policy: ${conflicts.join('; ')}. Its page chrome://policy lists what is set. Ask for that to be lifted, or ${UNMANAGED_BROWSER}.`,
  );
}
