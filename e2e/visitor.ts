import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { type OnElicit, type Reply, startMcp } from '../testing/mcp.ts';

type Server = Awaited<ReturnType<typeof startMcp>>;

/** A user of the built server who knows only what its results say. `evaluate` is denied to it. */
export class Visitor {
  calls = 0;
  tokens = 0;
  /** Every result's text so far. */
  transcript = '';
  private seen: string[] = [];

  private constructor(
    private mcp: Server,
    private readonly connect: () => Promise<Server>,
    readonly folder: string,
  ) {}

  /** `password` can be typed as `{{secret:PASSWORD}}`. */
  static async arrive(
    origin: string,
    password = 'unused',
    more: { settings?: object; env?: Record<string, string>; onElicit?: OnElicit } = {},
  ): Promise<Visitor> {
    const folder = await mkdtemp(join(tmpdir(), 'tabwarden-e2e-'));
    const settings = {
      allowHosts: [origin],
      denyActions: ['evaluate'],
      profile: './profile',
      outputDir: './output',
      uploadDirs: ['.'],
      secrets: { PASSWORD: { env: 'APP_PASSWORD', hosts: [origin] } },
      ...more.settings,
    };
    const config = join(folder, 'settings.json');
    await writeFile(config, JSON.stringify(settings));
    const connect = (): Promise<Server> =>
      startMcp(['--config', config], {
        env: { APP_PASSWORD: password, ...more.env },
        isolated: false,
        onElicit: more.onElicit,
      });
    return new Visitor(await connect(), connect, folder);
  }

  get pid(): number {
    return this.mcp.pid;
  }

  /** Throws if the call fails. */
  async do(action: string, input: Record<string, unknown> = {}): Promise<Reply> {
    const reply = await this.attempt(action, input);
    if (!reply.ok) throw new Error(reply.raw);
    return reply;
  }

  async attempt(action: string, input: Record<string, unknown> = {}): Promise<Reply> {
    const reply = await this.mcp.browser({ action, ...input });
    this.calls++;
    this.tokens += countTokens(reply.raw);
    this.transcript += `> ${action} ${JSON.stringify(input)}\n${reply.raw}\n`;
    this.seen = reply.content.includes('\nPage: ') ? [reply.content] : [reply.content, ...this.seen];
    return reply;
  }

  /** The ref of what was most recently shown with this name, or as `role: name`. */
  ref(name: string | RegExp): string {
    const source =
      typeof name === 'string' ? `${name.replace(/[^\w ]/g, '\\$&')}(?=$| [=(|[]|\\])` : name.source;
    const pattern = new RegExp(`\\[(e\\d+)\\] (?:\\w+: )?${source}|\\[${source}\\]\\((e\\d+)\\)`, 'm');
    for (const text of this.seen) {
      const [, own, inline] = pattern.exec(text) ?? [];
      if (own ?? inline) return (own ?? inline) as string;
    }
    throw new Error(`Nothing named ${name} has been shown.`);
  }

  click(name: string | RegExp): Promise<Reply> {
    return this.do('click', { ref: this.ref(name) });
  }

  /** Fills fields by name and presses a button, in one call. */
  submit(fields: Record<string, string>, button: string | RegExp): Promise<Reply> {
    const steps = Object.entries(fields).map(([name, text]) => ({
      action: 'fill',
      ref: this.ref(name),
      text,
    }));
    return this.do('batch', { steps: [...steps, { action: 'click', ref: this.ref(button) }] });
  }

  async file(name: string, content: string): Promise<string> {
    await writeFile(join(this.folder, name), content);
    return join(this.folder, name);
  }

  async restart(): Promise<void> {
    await this.mcp.close();
    this.mcp = await this.connect();
  }

  async leave(): Promise<void> {
    await this.mcp.close();
    await rm(this.folder, { recursive: true, force: true });
  }
}
