import type { Settings } from '../../config/settings.ts';
import { OWN_SCHEMES } from '../../shared/url.ts';

export const WEBRTC_HANDLING = 'disable_non_proxied_udp';

/** Without these WebRTC sends UDP past any proxy. Chrome reads the first, the headless shell the second. */
export const WEBRTC_FLAGS = [
  `--webrtc-ip-handling-policy=${WEBRTC_HANDLING}`,
  `--force-webrtc-ip-handling-policy=${WEBRTC_HANDLING}`,
];

/** Features with which the browser posts on a page's behalf, where request interception cannot see it. */
export const POSTING_FEATURES = [
  'Reporting',
  'NetworkErrorLogging',
  'BackgroundFetch',
  'DeviceBoundSessions',
  'FedCm',
];

const CONTAINMENT = [
  // Each context names its own proxy. What belongs to none, Chromium's own traffic, gets one that cannot exist.
  '--proxy-server=http://nowhere.invalid',
  '--proxy-bypass-list=<-loopback>',
  // Only the proxy resolves names, so a page cannot send data out as a DNS query.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ...WEBRTC_FLAGS,
  '--disable-quic',
  '--disable-auto-reload',
  // A page restored from this cache makes no request for the guard to judge.
  '--disable-back-forward-cache',
];

const NO_SERVICES = [
  '--disable-background-networking',
  '--disable-breakpad',
  '--disable-component-extensions-with-background-pages',
  '--disable-component-update',
  '--disable-default-apps',
  '--disable-domain-reliability',
  '--disable-edgeupdater',
  '--disable-extensions',
  '--disable-field-trial-config',
  '--disable-stack-profiler',
  '--disable-sync',
  '--disable-updater-scheduler',
  '--metrics-recording-only',
  '--no-service-autorun',
  '--optimization-guide-performance-class=8',
];

const UNATTENDED = [
  '--disable-hang-monitor',
  '--disable-infobars',
  '--disable-popup-blocking',
  '--disable-prompt-on-repost',
  '--disable-search-engine-choice-screen',
  '--no-default-browser-check',
  '--no-first-run',
  '--no-startup-window',
  '--password-store=basic',
  '--use-mock-keychain',
  // On Windows the browser would restart itself and lose the pipe.
  '--do-not-de-elevate',
  '--edge-skip-compat-layer-relaunch',
];

const DRIVABLE = [
  '--allow-pre-commit-input',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding',
  '--disable-ipc-flooding-protection',
  '--disable-dev-shm-usage',
  '--enable-unsafe-swiftshader',
  '--force-color-profile=srgb',
];

const HEADLESS = [
  '--headless',
  '--hide-scrollbars',
  '--mute-audio',
  '--deny-permission-prompts',
  // Sites give a touch layout to a browser that reports no mouse.
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
];

const DISABLED_FEATURES = [
  ...POSTING_FEATURES,
  // Services that call the browser's maker.
  'AimEnabled',
  'AutofillServerCommunication',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  'Translate',
  'msEdgeUpdateLaunchServicesPreferredVersion',
  'msForceBrowserSignIn',
  // The policy judged the URL that was asked for, not its https twin.
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  // Parts of the window that each cost a renderer process, for every context.
  'PreloadTopChromeWebUI',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxPopup',
  // A spare process serves one context only, and starting the next competes with the page that is loading.
  'SpareRendererForSitePerProcess',
  // A new frame and compositor for every page of a site cost a tenth of the time to open it.
  'RenderDocument',
  // On macOS, Chrome copies itself as it starts, and the copy of one that is killed stays until the next boot.
  'MacAppCodeSignClone',
  // Playwright depends on these being off.
  'AvoidCorsURLLoaderRestartOnRedirect',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'PaintHolding',
  'TcpPortRandomizationWin',
  'ThirdPartyStoragePartitioning',
];

const FEATURES_FLAG = `--disable-features=${DISABLED_FEATURES.join(',')}`;

/** What a Playwright server is asked to start its browser with. */
export const SERVER_FLAGS = [...WEBRTC_FLAGS, FEATURES_FLAG];

export interface LaunchSettings extends Settings {
  /** A person drives the browser, and no agent. */
  forPerson?: boolean;
}

export function browserFlags({
  headless,
  noSandbox,
  locale,
  userAgent,
  forPerson,
}: LaunchSettings): string[] {
  const sandbox = !noSandbox && process.getuid?.() !== 0;
  return [
    ...CONTAINMENT,
    ...NO_SERVICES,
    ...UNATTENDED,
    ...DRIVABLE,
    ...(headless ? HEADLESS : []),
    ...(sandbox ? [] : ['--no-sandbox']),
    // A context sets these for its tabs. The flags also reach service workers and a popup's first request.
    ...(locale ? [`--accept-lang=${locale}`] : []),
    ...(userAgent ? [`--user-agent=${userAgent}`] : []),
    // The pipe alone sets navigator.webdriver, and large sign-in providers then refuse the person.
    ...(forPerson ? ['--disable-blink-features=AutomationControlled'] : []),
    FEATURES_FLAG,
    '--enable-features=CDPScreenshotNewSurface',
  ];
}

/** What has no flag. Contexts inherit these from the profile. */
export const PREFERENCES = {
  // No preconnects or speculative loads: a prefetched page would be shown without a request to judge.
  net: { network_prediction_options: 2 },
  // Chromium hands any other scheme to another program, or asks in a dialog that swallows the tab's input.
  policy: { url_blocklist: ['*'], url_allowlist: OWN_SCHEMES.map((scheme) => `${scheme}:*`) },
  // Its dialog swallows the tab's input too.
  hardware: { screen_capture_enabled: false },
  // A sign-in inside another site's frame needs its cookies, which Debian's Chromium and private windows block.
  profile: { cookie_controls_mode: 0 },
  alternate_error_pages: { enabled: false },
  safebrowsing: { enabled: false },
};
