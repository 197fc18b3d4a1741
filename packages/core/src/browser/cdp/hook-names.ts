/**
 * Every place where we read, withhold or answer what Playwright and the browser say to each other. None of that
 * is promised by Playwright, so hooks/hooks.test.ts must have a test for each name.
 */
export const HOOK_NAMES = [
  'forget-detached-sessions',
  'own-targets',
  'own-frames',
  'release-targets',
  'proxy-contexts',
  'skip-foreign-targets',
  'judge-requests',
  'note-request-documents',
  'end-cancelled-requests',
  'end-requests-of-left-pages',
  'end-requests-of-removed-frames',
  'end-requests-of-closed-tabs',
  'note-supplied-pages',
  'judge-arrivals',
  'repeat-close',
  'note-playwright-sessions',
  'withhold-network-events',
  'mute-console',
  'mute-exceptions',
  'mute-requested-navigations',
  'enable-network-for-interception',
  'note-script-calls',
  'forget-requests',
  'find-own-sessions',
  'hide-storage-page',
  'supply-storage-page',
  'tap-responses',
  'answer-challenges',
] as const;

export type HookName = (typeof HOOK_NAMES)[number];
