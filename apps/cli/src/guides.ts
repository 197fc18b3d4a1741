/** What each command's help says beyond its own summary and flags. A command that is not here has just those. */
import type { CommandSyntax, Guide } from '@tabwarden/command-line';

const VISITING = { allowHosts: true, profile: true, headless: true } as const;
const NAMED_PROFILE = 'The profile that keeps the logins. Default: default';

export const GENERAL_GUIDE: Guide = {
  settings: {
    allowHosts: 'Hosts that may be visited. Default: any public https host',
    profile: 'The profile that keeps logins',
    readOnly: 'Let no request that writes leave the browser',
    dev: 'Allow localhost, to debug an application',
  },
  example: 'navigate example.com --allow-host example.com',
};

const COMMANDS: Record<string, Guide> = {
  browse: {
    settings: { ...VISITING, follow: true, maxPages: true, maxFindings: true, model: true, modelUrl: true },
    example: 'browse docs.python.org "How do I read a CSV file?" --keywords "csv, reader"',
  },
  act: {
    brief: 'Have a model do something on a site',
    details: ["It needs --model and --model-url. The model's key is read from TABWARDEN_MODEL_API_KEY."],
    settings: { model: true, modelUrl: true, ...VISITING, writes: true, maxSteps: true, maxTokens: true },
    example:
      'act shop.example.com "Put a blue mug in the cart" --model qwen3 --model-url http://localhost:11434/v1',
  },
  run: {
    brief: 'Run a recorded flow, once or for every row of a CSV file',
    details: [
      'Record a flow by giving --record to the command that opens a session. Run again with the same report, it does only the rows that failed or were not begun.',
    ],
    settings: { ...VISITING, outputDir: true, uploadDirs: true, auditLog: true },
    example: 'run claim.json --each claims.csv --profile work --allow-host portal.example.com',
  },
  parameterize: {
    brief: 'Make a flow that was recorded for one row into one for every row',
    example: 'parameterize claim.json --each claims.csv',
  },
  export: { example: 'export claim.json > claim.spec.ts' },
  sessions: { brief: 'List the open sessions', example: 'sessions --json' },
  close: { example: 'close --session work' },
  config: {
    brief: 'Print how to give the MCP server to a client',
    settings: { allowHosts: true, profile: true, readOnly: true, dev: true },
    example: 'config claude-code --allow-host docs.example.com --read-only',
  },
  login: {
    brief: 'Sign in by hand in a window, and keep the logins in a profile',
    settings: { profile: NAMED_PROFILE, allowHosts: true, encryptProfile: true, executablePath: true },
    example: 'login portal.example.com --profile work',
  },
  logins: {
    brief: "List, keep or forget a profile's signed-in sites",
    settings: { profile: NAMED_PROFILE },
    example: 'logins forget example.com --profile work',
  },
  learn: {
    brief: 'Open a site, and print settings with the hosts that it needed',
    settings: { profile: true, executablePath: true },
    example: 'learn portal.example.com > settings.json',
  },
  import: {
    brief: 'Copy logins from your running Chrome (import chrome), or a file',
    details: [
      "From a browser: <source> is chrome, edge or chromium, a channel such as chrome-beta, or a user data folder. Switch on remote debugging at chrome://inspect/#remote-debugging, and press Allow when the browser asks. It gives the cookies of the browser's profile that was last in front, and the localStorage of the hosts that are open in a tab. Nothing is changed there.",
      "From a file: <source> is a storageState file, a cookies.txt or a cookie extension's JSON. It may also be the URL of a browser that was started with --remote-debugging-port.",
    ],
    settings: {
      allowHosts:
        'Required. The hosts whose logins are copied, such as example.com or *.example.com, but not *',
      profile: 'Required. The profile to add them to',
      encryptProfile: true,
      browserEndpoint: 'The address of the browser, if import chrome does not find it',
    },
    example: 'import chrome --profile work --allow-host portal.example.com',
  },
  check: {
    brief: 'Say what the policy and the rules decide for a URL, and why',
    settings: { allowHosts: true, readOnly: true, rules: true, writes: true },
    example: 'check POST https://example.com/orders --allow-host example.com --read-only',
  },
  audit: { details: ['The setting --audit-log writes such a file.'], example: 'audit audit.jsonl --writes' },
  consoles: { details: ['The setting --console-port starts a console.'], example: 'consoles' },
  doctor: {
    settings: { executablePath: true, browserEndpoint: true, noSandbox: true, proxy: true, caFiles: true },
    example: 'doctor --proxy env',
  },
  screenshot: {
    brief: "Save a picture of a page, or of the session's window",
    details: ['--out and --part go with a URL, and the other flags without one.'],
    settings: { outputDir: true, ...VISITING },
    example: 'screenshot example.com --out page.jpg',
  },
};

const ACTION_EXAMPLES: Record<string, string> = {
  navigate: 'example.com --allow-host example.com',
  snapshot: '--interactive',
  read: '--full-page',
  find: '"opening hours"',
  extract: 'e7 --pages 5 --filename orders.csv',
  click: '--target Edit --within "Ann Lee"',
  type: 'e2 "blue mug" --submit',
  fill: 'e2 "Ann Lee"',
  select: 'e4 Travel',
  press_key: 'Escape',
  hover: 'e3',
  drag: 'e3 e8',
  scroll: '600',
  handle_dialog: '--accept',
  upload_file: 'receipt.pdf --ref e5',
  download: 'e9',
  wait_for: '--text Saved',
  ask_operator: '"Please enter the code from your phone"',
  evaluate: 'document.title',
  pdf_save: 'invoice.pdf',
  resize: '390 844',
  console: 'error',
  network: '/api/',
  inspect: 'e3 color',
  emulate: '"iPhone 15" --color-scheme dark',
  mock: '"/api/orders*" --status 500',
  tabs: 'tab_2',
  new_tab: 'example.com',
  close_tab: 'tab_2',
  batch: `'[{"action": "fill", "ref": "e2", "text": "Ann"}, {"action": "click", "target": "Save"}]'`,
};

const ACTION_SETTINGS: Record<string, Guide['settings']> = {
  navigate: { ...VISITING, readOnly: true, dev: true, record: true, navigationTimeout: true },
  snapshot: { maxChars: true },
  read: { maxChars: true },
  extract: { outputDir: true },
  upload_file: { uploadDirs: true },
  download: { outputDir: true },
  ask_operator: { consolePort: true },
  evaluate: { allowEvaluate: true },
  pdf_save: { outputDir: true },
  inspect: { dev: true },
  mock: { dev: true },
};

function actionGuide(name: string, { flags = {} }: CommandSyntax): Guide {
  return {
    details: ['It acts in a session, whose first command fixes the settings until tabwarden close.'],
    settings: { ...ACTION_SETTINGS[name], ...('target' in flags && { elementTimeout: true }) },
    example: `${name} ${ACTION_EXAMPLES[name] ?? ''}`.trim(),
  };
}

export function withGuides(commands: Record<string, CommandSyntax>): Record<string, CommandSyntax> {
  return Object.fromEntries(
    Object.entries(commands).map(([name, command]) => [
      name,
      { ...command, ...(command.group ? actionGuide(name, command) : COMMANDS[name]) },
    ]),
  );
}
