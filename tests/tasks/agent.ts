import { type Mcp, type Reply, startMcp } from '../../testing/mcp.ts';

/** A step of a batch. Its `target` is given as a ref if results have shown exactly one control of that name. */
export interface Step {
  action: string;
  target?: string;
  [field: string]: unknown;
}

const escaped = (text: string): string => text.replace(/[^\w ]/g, '\\$&');

/** Works as a model does: by the refs of earlier results where it has them, and by names where it has none. */
export class Agent {
  calls = 0;
  failures = 0;
  characters = 0;
  transcript = '';
  private readonly results: string[] = [];

  private constructor(private readonly mcp: Mcp) {}

  static async start(origin: string): Promise<Agent> {
    return new Agent(await startMcp(['--allow-host', origin, '--deny-action', 'evaluate']));
  }

  /** One call. If a ref is refused, a second call gives the steps that are left by their names. */
  async do(...steps: Step[]): Promise<void> {
    let reply = await this.call(steps.map((step) => this.byRef(step)));
    if (reply.error === 'unknown_ref') reply = await this.call(steps.slice((reply.results?.length ?? 1) - 1));
    if (!reply.ok) throw new Error(this.transcript);
  }

  /** Throws unless the last result says all of this, which the next steps rest on. */
  sees(...facts: (string | RegExp)[]): void {
    const [last = ''] = this.results;
    const missing = facts.find((fact) =>
      typeof fact === 'string' ? !last.includes(fact) : !fact.test(last),
    );
    if (missing) throw new Error(`The result does not show ${missing}:\n${last}`);
  }

  stop(): Promise<void> {
    return this.mcp.close();
  }

  private async call(steps: Step[]): Promise<Reply> {
    const input = steps.length === 1 ? (steps[0] as Step) : { action: 'batch', steps };
    const reply = await this.mcp.browser(input);
    this.calls++;
    this.failures += Number(!reply.ok);
    this.characters += reply.raw.length;
    this.transcript += `> ${JSON.stringify(input)}\n${reply.raw}\n`;
    this.results.unshift(reply.content);
    return reply;
  }

  private byRef(step: Step): Step {
    const { target, ...others } = step;
    if (!target || step.within || step.nth || step.role) return step;
    const name = escaped(target);
    const pattern = new RegExp(`\\[(e\\d+)\\] \\w+: ${name}(?=$| [=(|])|\\[${name}\\]\\((e\\d+)\\)`, 'gm');
    const shown = this.results.map((text) => [...text.matchAll(pattern)]).find(({ length }) => length > 0);
    const [, own, inline] = shown?.length === 1 ? (shown[0] ?? []) : [];
    return (own ?? inline) ? { ...others, ref: own ?? inline } : step;
  }
}
