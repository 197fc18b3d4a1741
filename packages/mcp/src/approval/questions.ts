import { randomUUID } from 'node:crypto';
import { type InputRequiredResult, inputRequired, type ServerContext } from '@modelcontextprotocol/server';
import type { ApprovalRequest, Approver, CallOptions, Result } from '@tabwarden/core';
import { approves, type Elicit, questionOf } from './question.ts';

interface Question {
  request: ApprovalRequest;
  /** Aborts when it is decided or dropped. */
  signal: AbortSignal;
  answer(approved: boolean | Promise<boolean>): void;
}

/** A call of a tool, not yet started. */
export interface ToolCall {
  /** The client, as far as the transport tells it from others. */
  caller: object;
  input: unknown;
  isGoal: boolean;
  start(options: CallOptions): Promise<Result>;
}

/** A goal that goes on while its client asks a person. */
interface Running {
  result: Promise<Result>;
  cancel: AbortController;
  questions: Question[];
  onQuestion?(): void;
}

const ANSWER = 'approval';
/** For how long a client may come back with its answer, and still get the goal's result. */
const ROUND_MS = 600_000;
const LOST: Result = {
  ok: false,
  error: 'aborted',
  message:
    'This server no longer knows the goal that asked, so its outcome is unknown. Look before you repeat it.',
};

/**
 * Puts held requests to the clients that can be asked only while one of their calls is open. An action answers
 * at once, so its question is kept for the `wait_for` that names it. A goal's is put as it comes.
 */
export class Questions {
  private readonly kept = new Map<Question, object>();
  private readonly rounds = new Map<string, { question: Question; goal?: Running | undefined }>();

  /** For a client of a 2025 revision over HTTP, which is asked on the stream of the call. */
  onStream(call: ToolCall, signal: AbortSignal, elicit: Elicit): Promise<Result> {
    const ask: Approver = (request, { signal: over }) => elicit(questionOf(request), over).then(approves);
    if (call.isGoal) return call.start({ signal, onApproval: ask });
    const question = this.namedIn(call);
    if (question) this.kept.delete(question);
    question?.answer(ask(question.request, question));
    return call.start({ signal, onApproval: this.keeper(call) });
  }

  /** For a client of 2026-07-28, which gets the question as a result, and repeats the call with the answer. */
  async inRounds(call: ToolCall, { mcpReq }: ServerContext): Promise<Result | InputRequiredResult> {
    const { signal, inputResponses } = mcpReq;
    const state = mcpReq.requestState<string>();
    const round = this.rounds.get(state ?? '');
    this.rounds.delete(state ?? '');
    if (round) this.kept.delete(round.question);
    round?.question.answer(approves(inputResponses?.[ANSWER]));
    if (call.isGoal)
      return state && !round?.goal ? LOST : this.follow(round?.goal ?? startGoal(call), signal);
    const question = this.namedIn(call);
    return question ? this.put(question) : call.start({ signal, onApproval: this.keeper(call) });
  }

  /** Until the goal ends, or has a question. */
  private async follow(goal: Running, signal: AbortSignal): Promise<Result | InputRequiredResult> {
    const cancel = (): void => goal.cancel.abort();
    signal.addEventListener('abort', cancel);
    if (signal.aborted) cancel();
    const asked = new Promise<void>((resolve) => {
      goal.onQuestion = resolve;
    });
    goal.questions = goal.questions.filter((question) => !question.signal.aborted);
    const result = goal.questions.length > 0 ? undefined : await Promise.race([goal.result, asked]);
    signal.removeEventListener('abort', cancel);
    return result ?? this.put(goal.questions.shift() as Question, goal);
  }

  private put(question: Question, goal?: Running): InputRequiredResult {
    // The state is only a key that cannot be guessed, so a client can forge nothing with it.
    const requestState = randomUUID();
    this.rounds.set(requestState, { question, goal });
    setTimeout(() => this.rounds.delete(requestState), ROUND_MS).unref();
    return inputRequired({
      requestState,
      inputRequests: { [ANSWER]: inputRequired.elicit(questionOf(question.request)) },
    });
  }

  private keeper({ caller }: ToolCall): Approver {
    return approverFor((question) => {
      this.kept.set(question, caller);
      question.signal.addEventListener('abort', () => this.kept.delete(question));
    });
  }

  /** By searching the input, so that a step of a batch counts too. */
  private namedIn({ caller, input }: ToolCall): Question | undefined {
    return [...this.kept].find(
      ([{ request }, owner]) => owner === caller && JSON.stringify(input).includes(request.id),
    )?.[0];
  }
}

function approverFor(onQuestion: (question: Question) => void): Approver {
  return (request, { signal }) => new Promise((answer) => onQuestion({ request, signal, answer }));
}

function startGoal(call: ToolCall): Running {
  const cancel = new AbortController();
  const onApproval = approverFor((question) => {
    goal.questions.push(question);
    goal.onQuestion?.();
  });
  const goal: Running = { cancel, questions: [], result: call.start({ signal: cancel.signal, onApproval }) };
  return goal;
}
