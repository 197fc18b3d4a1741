import { type Operator, TabwardenError } from '@tabwarden/core';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { stream } from 'hono/streaming';
import * as z from 'zod';
import type { Holding, Update } from './feed.ts';
import type { Timeline } from './timeline.ts';

const MAX_BODY_BYTES = 1_000_000;
const UPDATE_MS = 250;
/** A page that hears nothing for some times as long knows that the server is gone. */
const HEARTBEAT_MS = 3000;
const FRAME_MS = 40;

const point = { x: z.number(), y: z.number() };
const input = z.discriminatedUnion('type', [
  z.object({ type: z.literal('move'), ...point }),
  z.object({
    type: z.enum(['down', 'up']),
    ...point,
    button: z.enum(['left', 'middle', 'right']),
    clicks: z.int().min(1).max(3),
  }),
  z.object({ type: z.literal('wheel'), ...point, deltaX: z.number(), deltaY: z.number() }),
  z.object({ type: z.literal('key'), key: z.string().min(1).max(50) }),
  z.object({ type: z.literal('text'), text: z.string().max(100_000) }),
]);

const pageAnswer = z.object({
  id: z.int(),
  accept: z.boolean(),
  text: z.string().max(100_000).optional(),
  option: z.int().min(0).optional(),
});
const destination = z.object({
  to: z.union([z.enum(['back', 'reload']), z.object({ url: z.string().trim().min(1).max(8192) })]),
});

export type Input = z.output<typeof input>;

async function bodyOf<T>(context: Context, schema: z.ZodType<T>, form: string): Promise<T> {
  const { data } = schema.safeParse(await context.req.json().catch(() => {}));
  if (data) return data;
  throw new HTTPException(400, { res: context.json({ error: `The body must be ${form}.` }, 400) });
}

const outcome = (context: Context, done: boolean, otherwise: string): Response =>
  done ? context.json({ ok: true }) : context.json({ error: otherwise }, 404);

/** Writes what `next` gives as lines of JSON until the reader goes. A slow reader gets fewer, and none pile up. */
function lines(context: Context, everyMs: number, next: () => unknown, onEnd?: () => void): Response {
  context.header('content-type', 'application/x-ndjson');
  return stream(context, async (reader) => {
    try {
      for (; !reader.aborted; await reader.sleep(everyMs)) {
        const line = await next();
        if (line) await reader.writeln(JSON.stringify(line));
      }
    } finally {
      onEnd?.();
    }
  });
}

function updates(
  operator: Operator,
  timeline: Timeline,
  holding: Holding,
): () => Promise<Update | undefined> {
  let last = { entry: 0, state: '', at: 0, ids: [] as string[] };
  return async () => {
    const sessions = await operator.sessions();
    const [all, entries, now] = [operator.approvals(), timeline.after(last.entry), Date.now()];
    const waiting = all.map(({ id, expiresAt }) => ({ id, expiresAt }));
    const state = JSON.stringify([waiting, sessions]);
    if (entries.length === 0 && state === last.state && now - last.at < HEARTBEAT_MS) return undefined;
    const approvals = all.filter(({ id }) => !last.ids.includes(id));
    last = { entry: entries.at(-1)?.number ?? last.entry, state, at: now, ids: all.map(({ id }) => id) };
    return { now, waiting, approvals, holding, sessions, entries };
  };
}

/** The routes under /api. Those for approvals are public, and the rest serve the page. */
export function api(
  operator: Operator,
  timeline: Timeline,
  { writes, rules, readOnly, otherHosts }: Holding,
): Hono {
  const holding = { writes, rules, readOnly, otherHosts };
  const NO_SESSION = 'No open session has this name.';
  const NOT_TAKEN = 'No session that you have taken over has this name.';
  return new Hono()
    .use(bodyLimit({ maxSize: MAX_BODY_BYTES }))
    .get('/approvals', (context) => context.json(operator.approvals()))
    .post('/approvals/:id', async (context) => {
      const { approve } = await bodyOf(
        context,
        z.object({ approve: z.boolean() }),
        '{"approve": true} or false',
      );
      const decided = operator.decide(context.req.param('id'), approve);
      return outcome(
        context,
        decided,
        'Nothing with this id is waiting. It may have been decided or dropped.',
      );
    })
    .get('/events', (context) => lines(context, UPDATE_MS, updates(operator, timeline, holding)))
    .get('/pictures/:key', async (context) => {
      const picture = await timeline.picture(context.req.param('key'));
      return picture
        ? context.body(picture, 200, { 'content-type': 'image/jpeg' })
        : outcome(context, false, 'No such picture is kept.');
    })
    .get('/sessions/:name/view', (context) => {
      let frames: unknown[] = [];
      const stop = operator.watch(context.req.param('name'), (frame) => (frames = [frame]));
      return stop ? lines(context, FRAME_MS, () => frames.pop(), stop) : outcome(context, false, NO_SESSION);
    })
    .post('/sessions/:name/driver', async (context) => {
      const schema = z.object({ driver: z.enum(['agent', 'paused', 'operator']) });
      const { driver } = await bodyOf(context, schema, '{"driver": "agent"}, "paused" or "operator"');
      return outcome(context, operator.pass(context.req.param('name'), driver), NO_SESSION);
    })
    .post('/sessions/:name/input', async (context) => {
      const inputs = await bodyOf(context, z.array(input).max(1000), 'a list of up to 1000 inputs');
      let sent = true;
      for (const one of inputs) sent &&= await operator.input(context.req.param('name'), one);
      return outcome(context, sent, NOT_TAKEN);
    })
    .post('/sessions/:name/answer', async (context) => {
      const { id, ...answer } = await bodyOf(context, pageAnswer, '{"id": 1, "accept": true}');
      const answered = await operator.answer(context.req.param('name'), id, answer);
      return outcome(context, answered, 'The page no longer asks that.');
    })
    .post('/sessions/:name/go', async (context) => {
      const { to } = await bodyOf(context, destination, '{"to": "back"}, "reload" or {"url": "…"}');
      try {
        return outcome(context, await operator.go(context.req.param('name'), to), NOT_TAKEN);
      } catch (error) {
        if (error instanceof TabwardenError) return context.json({ error: error.message }, 400);
        throw error;
      }
    })
    .post('/sessions/:name/tab', async (context) => {
      const { tab } = await bodyOf(context, z.object({ tab: z.string() }), '{"tab": "tab_2"}');
      return outcome(context, await operator.switchTab(context.req.param('name'), tab), NOT_TAKEN);
    })
    .post('/sessions/:name/end', async (context) =>
      outcome(context, await operator.end(context.req.param('name')), NO_SESSION),
    );
}
