// Generated from table.ts. Update it with: npx vitest run reference -u

/** Checked settings with their defaults. Paths are absolute and timeouts are in seconds. */
export type Settings = {
  /** Hosts that may be visited: `example.com` (exactly, on any port), `*.example.com`, `example.com:8443` or `*`. A full origin such as `http://localhost:3000` grants just that origin, even if it is http or loopback. */
  allowHosts: string[];
  /** What becomes of a visit to a host off the list: `ask` the operator, or `deny`. */
  otherHosts: 'ask' | 'deny';
  /** Hosts that pages may load from, but that are not visited. */
  allowResourceHosts: string[];
  /** CIDR ranges that allowed hosts may resolve to, such as those of a VPN or of fake-IP DNS. */
  allowAddresses: string[];
  /** Lift the https rule. The allowlist still holds. */
  allowHttp: boolean;
  /** Lift the rule against private and loopback addresses. The allowlist still holds. */
  allowPrivate: boolean;
  /** Debug an application on this machine: allow `localhost`, `*.localhost`, `127.0.0.1` and `[::1]` on any port, and add `inspect` and `mock`. */
  dev: boolean;
  /** Let no request that writes leave the browser, and remove `evaluate` and `upload_file`. */
  readOnly: boolean;
  /** URL prefixes that read by POST or WebSocket, such as a search API, and so pass when read-only. */
  allowPost: string[];
  /** Actions to remove from the `browser` tool; `screenshot` also refuses `screenshot_page`. */
  denyActions: string[];
  /** Keep `evaluate` on signed-in sites, and although secrets are set. A script can then read a login. */
  allowEvaluate: boolean;
  /** Cap on a result's text, in characters. */
  maxChars: number;
  /** Rules for requests, such as `deny POST https://example.com/admin/*`. The first match decides. */
  rules: string[];
  /** What becomes of a write that no rule matches: `allow`, `ask` or `deny`. */
  writes: 'allow' | 'ask' | 'deny';
  /** Seconds that a request waits for approval. */
  approvalTimeout: number;
  /** A file to append calls, writes and refusals to, as JSON lines. */
  auditLog?: string;
  /** Put the values of each write in the audit log, with secrets redacted. */
  auditValues: boolean;
  /** Serve the operator's console on this port of loopback. 0 takes a free one. */
  consolePort?: number;
  /** The profile that keeps logins. */
  profile?: string;
  /** Use no profile. */
  isolated: boolean;
  /** Encrypt the profile with a key that is kept in the system's keychain. */
  encryptProfile: boolean;
  /** A Playwright `storageState` file to start logged in from. */
  storageState?: string;
  /** `{"NAME": {"env": "VARIABLE", "hosts": ["portal.example.com"]}}`. The agent types `{{secret:NAME}}`, which is filled in on those hosts only. With `"totp": true` the variable holds a seed, and the current code is typed. */
  secrets: Record<string, { env: string; hosts: string[]; totp?: boolean }>;
  /** `[{"hosts": ["staging.example.com"], "username": "ann", "env": "VARIABLE"}]`. Answers HTTP Basic and Digest, to those hosts only. */
  httpAuth: { hosts: string[]; username: string; env: string }[];
  /** Where downloads, screenshots and PDFs are written. */
  outputDir?: string;
  /** Write the session's successful steps to this file, as a flow. */
  record?: string;
  /** Where files may be uploaded from. Hidden files never are. */
  uploadDirs?: string[];
  /** Run without a window. */
  headless: boolean;
  /** The browser to run. */
  executablePath?: string;
  /** Run the browser without its sandbox, on a system that forbids it. */
  noSandbox: boolean;
  /** An upstream proxy for the requests that the policy allows. `env` follows `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. */
  proxy?: string;
  /** Hand the proxy names, not checked addresses. Keeping private addresses out is then its job. */
  proxyResolves: boolean;
  /** More root certificates to trust, beside those of `NODE_EXTRA_CA_CERTS`. */
  caFiles: string[];
  /** The language that sites are told, such as `de-DE`. */
  locale?: string;
  /** The time zone of pages, such as `Europe/Berlin`. */
  timezone?: string;
  /** The `User-Agent` that sites are told. */
  userAgent?: string;
  /** A remote Playwright server or CDP browser to drive. */
  browserEndpoint?: string;
  /** Seconds to wait for an element. */
  elementTimeout: number;
  /** Seconds for a navigation or a wait. */
  navigationTimeout: number;
  /** Seconds after which an unused session ends. */
  idleTimeout?: number;
  /** An OpenAI-compatible model that plans goals. */
  model?: string;
  /** The base URL of that model's API. */
  modelUrl?: string;
  /** Offer the goal tools that write: `submit_form` and, with a model, `act_for`. */
  allowWrites: boolean;
  /** Links that a goal may open with the logins, such as `https://portal.example.com/help/*`. It opens others signed out. */
  follow: string[];
  /** Run all goals in one browser context, not in a fresh one each. */
  reuseContext: boolean;
  /** Pages that one goal may open. */
  maxPages: number;
  /** Pages whose HTML one goal may fetch without showing them. */
  maxFetches: number | 'auto';
  /** Has no effect, and is accepted so that older settings open. Give `browse_for` keywords. */
  embeddingModel?: string;
  /** Cap on `findings`, in characters. */
  maxFindings: number;
  /** Steps that a model may take for one goal. */
  maxSteps: number;
  /** Tokens a model may use for one goal. */
  maxTokens: number;
  /** Goals that run at once. The rest queue. */
  concurrency: number;
  /** Serve Streamable HTTP at `/mcp` on this port. 0 takes a free one. */
  port?: number;
  /** The address to listen on. Off loopback it needs `TABWARDEN_TOKEN`. */
  host: string;
  /** Browser sessions that may be open at once. */
  maxSessions: number;
  /** Seconds after which the MCP client gives up on a call. Every call answers before that, with what is known. A goal needs 25. */
  clientTimeout: number;
  /** Names that clients reach the server by. `Host` must be one of them, `localhost` or an IP address. */
  serverNames: string[];
  /** A name that starts every session id and handle, for a load balancer to route by. */
  replica?: string;
  /** The tools to offer, from `browser`, `browse_for`, `screenshot_page`, `submit_form`, `act_for`. */
  tools: string[];
  /** Whether `allowHosts` was given. Without it, a caller is bound to the site where it is signed in. */
  hasAllowlist: boolean;
};

type Given<Value> = Value extends string[] ? readonly string[] : Value;

/** Settings as a program gives them; see docs/settings.md. */
export type Options = { [Key in Exclude<keyof Settings, 'hasAllowlist'>]?: Given<Settings[Key]> } & {
  /** The same as `allowPost`. */
  allowPosts?: Given<Settings['allowPost']>;
  /** The reverse of `headless`. */
  headed?: boolean;
  /** The reverse of `noSandbox`. */
  sandbox?: boolean;
  /** The same as `caFiles`. */
  caFile?: Given<Settings['caFiles']>;
};
