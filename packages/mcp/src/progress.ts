import type { ServerContext } from '@modelcontextprotocol/server';

/** Between two notifications of a call that has nothing new to say. */
const BEAT_MS = 2000;

/** The progress notifications of one request. There are none without a `progressToken`, or after `stop`. */
export class Progress {
  private count = 0;
  private timer: NodeJS.Timeout | undefined;

  /** `message` is what the next notification says. It must hold nothing that a page chose. */
  constructor(
    private readonly request: ServerContext['mcpReq'],
    public message: string,
  ) {
    if (request._meta?.progressToken !== undefined) this.timer = setInterval(() => this.send(), BEAT_MS);
  }

  send(): void {
    const { request, message, timer } = this;
    if (!timer || request.signal.aborted) return;
    const params = { progressToken: request._meta?.progressToken, progress: ++this.count, message };
    // A client that has gone cancels the call by itself.
    request.notify({ method: 'notifications/progress', params }).catch(() => {});
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }
}
