import { proxy } from './proxy.ts';
import { rules } from './rules.ts';
import { httpAuth, secrets } from './secrets.ts';
import {
  choice,
  count,
  countOrAuto,
  host,
  type Kind,
  list,
  locale,
  matching,
  nameOrPath,
  oneOf,
  path,
  range,
  seconds,
  text,
  timezone,
  toggle,
  url,
  urlPattern,
} from './values.ts';

export interface Setting<T = unknown> {
  kind: Kind<T>;
  summary: string;
  default?: T;
  /** The default in words, where the value alone would not explain it. */
  defaultText?: string;
  /** Its flag, where that is not the key with dashes; `false` for a setting that has no flag or variable. */
  flag?: string | false;
  /** Another key that means the same. */
  alias?: string;
  /** A switch that means the reverse. */
  opposite?: string;
}

const TOOLS = ['browser', 'browse_for', 'screenshot_page', 'submit_form', 'act_for'];

function off(summary: string): Setting<boolean> {
  return { kind: toggle, summary, default: false };
}

const policy = {
  allowHosts: {
    flag: 'allow-host',
    // An empty list must not fall back to the default, which allows more.
    kind: list(host, { mayBeEmpty: false }),
    summary:
      'Hosts that may be visited: `example.com` (exactly, on any port), `*.example.com`, `example.com:8443` or `*`. A full origin such as `http://localhost:3000` grants just that origin, even if it is http or loopback',
    default: ['*'],
    defaultText: 'any public https host, until the agent is signed in somewhere',
  },
  otherHosts: {
    kind: choice('decision', ['ask', 'deny']),
    summary: 'What becomes of a visit to a host off the list: `ask` the operator, or `deny`',
    default: 'ask' as const,
    defaultText: '`deny` with `--allow-host`, otherwise `ask`',
  },
  allowResourceHosts: {
    flag: 'allow-resource-host',
    kind: list(host),
    summary: 'Hosts that pages may load from, but that are not visited',
    default: [],
  },
  allowAddresses: {
    flag: 'allow-address',
    kind: list(range),
    summary: 'CIDR ranges that allowed hosts may resolve to, such as those of a VPN or of fake-IP DNS',
    default: [],
  },
  allowHttp: off('Lift the https rule. The allowlist still holds'),
  allowPrivate: off('Lift the rule against private and loopback addresses. The allowlist still holds'),
  dev: off(
    'Debug an application on this machine: allow `localhost`, `*.localhost`, `127.0.0.1` and `[::1]` on any port, and add `inspect` and `mock`',
  ),
  readOnly: off('Let no request that writes leave the browser, and remove `evaluate` and `upload_file`'),
  allowPost: {
    alias: 'allowPosts',
    kind: list(url('https', 'http', 'wss', 'ws')),
    summary: 'URL prefixes that read by POST or WebSocket, such as a search API, and so pass when read-only',
    default: [],
  },
  denyActions: {
    flag: 'deny-action',
    kind: list(text('action')),
    summary: 'Actions to remove from the `browser` tool; `screenshot` also refuses `screenshot_page`',
    default: [],
    defaultText: '`evaluate` when secrets are set',
  },
  allowEvaluate: off(
    'Keep `evaluate` on signed-in sites, and although secrets are set. A script can then read a login',
  ),
  maxChars: { kind: count(500, 1_000_000), summary: "Cap on a result's text, in characters", default: 8000 },
} satisfies Record<string, Setting>;

const operator = {
  rules: {
    flag: 'rule',
    kind: rules,
    summary: 'Rules for requests, such as `deny POST https://example.com/admin/*`. The first match decides',
    default: [],
  },
  writes: {
    kind: choice('decision', ['allow', 'ask', 'deny']),
    summary: 'What becomes of a write that no rule matches: `allow`, `ask` or `deny`',
    default: 'allow' as const,
  },
  approvalTimeout: {
    kind: seconds(86_400),
    summary: 'Seconds that a request waits for approval',
    default: 300,
  },
  auditLog: { kind: path('file'), summary: 'A file to append calls, writes and refusals to, as JSON lines' },
  auditValues: off('Put the values of each write in the audit log, with secrets redacted'),
  consolePort: {
    kind: count(0, 65_535),
    summary: "Serve the operator's console on this port of loopback. 0 takes a free one",
  },
} satisfies Record<string, Setting>;

const logins = {
  profile: {
    kind: nameOrPath('name or folder'),
    summary: 'The profile that keeps logins',
    defaultText: '`default` for the stdio server, otherwise none',
  },
  isolated: off('Use no profile'),
  encryptProfile: off("Encrypt the profile with a key that is kept in the system's keychain"),
  storageState: { kind: path('file'), summary: 'A Playwright `storageState` file to start logged in from' },
  secrets: {
    flag: false,
    kind: secrets,
    summary:
      '`{"NAME": {"env": "VARIABLE", "hosts": ["portal.example.com"]}}`. The agent types `{{secret:NAME}}`, which is filled in on those hosts only. With `"totp": true` the variable holds a seed, and the current code is typed',
    default: {},
  },
  httpAuth: {
    flag: false,
    kind: httpAuth,
    summary:
      '`[{"hosts": ["staging.example.com"], "username": "ann", "env": "VARIABLE"}]`. Answers HTTP Basic and Digest, to those hosts only',
    default: [],
  },
  outputDir: {
    kind: path('folder'),
    summary: 'Where downloads, screenshots and PDFs are written',
    defaultText: 'a private temporary folder',
  },
  record: {
    kind: path('flow.json'),
    summary: "Write the session's successful steps to this file, as a flow",
  },
  uploadDirs: {
    flag: 'upload-dir',
    kind: list(path('folder')),
    summary: 'Where files may be uploaded from. Hidden files never are',
    defaultText: 'the output folder. With `--allow-host` also the working folder, unless it is `/` or home',
  },
} satisfies Record<string, Setting>;

const browser = {
  headless: { kind: toggle, opposite: 'headed', summary: 'Run without a window', default: true },
  executablePath: {
    kind: nameOrPath('file'),
    summary: 'The browser to run',
    defaultText: "an installed Chrome, Edge or Chromium, then Playwright's",
  },
  noSandbox: {
    ...off('Run the browser without its sandbox, on a system that forbids it'),
    opposite: 'sandbox',
    defaultText: 'the sandbox is on, except as root',
  },
  proxy: {
    kind: proxy,
    summary:
      'An upstream proxy for the requests that the policy allows. `env` follows `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`',
  },
  proxyResolves: off(
    'Hand the proxy names, not checked addresses. Keeping private addresses out is then its job',
  ),
  caFiles: {
    flag: 'ca-file',
    alias: 'caFile',
    kind: list(path('file')),
    summary: 'More root certificates to trust, beside those of `NODE_EXTRA_CA_CERTS`',
    default: [],
  },
  locale: {
    kind: locale,
    summary: 'The language that sites are told, such as `de-DE`',
    defaultText: "the browser's",
  },
  timezone: {
    kind: timezone,
    summary: 'The time zone of pages, such as `Europe/Berlin`',
    defaultText: "the browser's",
  },
  userAgent: {
    kind: matching('text', /^[ -~]+$/, 'one line of ASCII'),
    summary: 'The `User-Agent` that sites are told',
    defaultText: "the browser's",
  },
  browserEndpoint: {
    kind: url('ws', 'wss', 'http', 'https'),
    summary: 'A remote Playwright server or CDP browser to drive',
  },
  elementTimeout: { kind: seconds(600), summary: 'Seconds to wait for an element', default: 8 },
  navigationTimeout: { kind: seconds(600), summary: 'Seconds for a navigation or a wait', default: 30 },
  idleTimeout: {
    kind: seconds(604_800),
    summary: 'Seconds after which an unused session ends',
    defaultText: "`900`, and never for the stdio client's own session",
  },
} satisfies Record<string, Setting>;

const goals = {
  model: { kind: text('name'), summary: 'An OpenAI-compatible model that plans goals' },
  modelUrl: { kind: url('https', 'http'), summary: "The base URL of that model's API" },
  allowWrites: off('Offer the goal tools that write: `submit_form` and, with a model, `act_for`'),
  follow: {
    kind: list(urlPattern),
    summary:
      'Links that a goal may open with the logins, such as `https://portal.example.com/help/*`. It opens others signed out',
    default: [],
  },
  reuseContext: off('Run all goals in one browser context, not in a fresh one each'),
  maxPages: { kind: count(1, 100), summary: 'Pages that one goal may open', default: 8 },
  maxFetches: {
    kind: countOrAuto(0, 1000),
    summary: 'Pages whose HTML one goal may fetch without showing them',
    default: 'auto' as const,
    defaultText: '`auto`: 40, none of them with the logins. `0` with `--max-pages`',
  },
  embeddingModel: {
    kind: path('name or folder', /^([.~/\\]|[a-z]:)|\\|\/.*\//i),
    summary: 'Has no effect, and is accepted so that older settings open. Give `browse_for` keywords',
  },
  maxFindings: { kind: count(200, 100_000), summary: 'Cap on `findings`, in characters', default: 4000 },
  maxSteps: { kind: count(1, 200), summary: 'Steps that a model may take for one goal', default: 20 },
  maxTokens: {
    kind: count(1, 100_000_000),
    summary: 'Tokens a model may use for one goal',
    default: 200_000,
  },
  concurrency: { kind: count(1, 100), summary: 'Goals that run at once. The rest queue', default: 4 },
} satisfies Record<string, Setting>;

const server = {
  port: {
    kind: count(0, 65_535),
    summary: 'Serve Streamable HTTP at `/mcp` on this port. 0 takes a free one',
    defaultText: 'stdio',
  },
  host: {
    kind: text('address'),
    summary: 'The address to listen on. Off loopback it needs `TABWARDEN_TOKEN`',
    default: '127.0.0.1',
  },
  maxSessions: { kind: count(1, 1000), summary: 'Browser sessions that may be open at once', default: 32 },
  clientTimeout: {
    kind: count(5, 3600),
    summary:
      'Seconds after which the MCP client gives up on a call. Every call answers before that, with what is known. A goal needs 25',
    default: 60,
  },
  serverNames: {
    flag: 'server-name',
    kind: list(matching('name', /^[\w.-]+$/, 'a host name, without a scheme or port')),
    summary:
      'Names that clients reach the server by. `Host` must be one of them, `localhost` or an IP address',
    default: [],
  },
  replica: {
    kind: matching('name', /^[\w-]{1,24}$/, 'at most 24 letters, digits, - and _'),
    summary: 'A name that starts every session id and handle, for a load balancer to route by',
  },
  tools: {
    kind: list(oneOf('tool', TOOLS), { mayBeEmpty: false }),
    summary: `The tools to offer, from ${TOOLS.map((tool) => `\`${tool}\``).join(', ')}`,
    default: ['browser', 'browse_for'],
    defaultText: '`browser,browse_for`, and those that `--allow-writes` adds',
  },
} satisfies Record<string, Setting>;

/** Every setting. Flags, variables, file keys, `Settings`, help and docs/settings.md all come from here. */
export const table = { ...policy, ...operator, ...logins, ...browser, ...goals, ...server };
export type Key = keyof typeof table;

export interface Group {
  title: string;
  settings: Record<string, Setting>;
  /** Only `tabwarden-mcp` has flags for these. */
  serverOnly?: true;
}

export const groups: Group[] = [
  { title: 'Policy', settings: policy },
  { title: 'Rules and approval', settings: operator },
  { title: 'Logins and files', settings: logins },
  { title: 'Browser', settings: browser },
  { title: 'Goals', settings: goals },
  { title: 'Server', settings: server, serverOnly: true },
];
