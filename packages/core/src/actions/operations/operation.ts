/**
 * What a program can do in a session beside the actions of the `browser` tool. No model is offered these. They pass the
 * same pipeline, but their results are data for code, so they are not capped and have no report of changes.
 */
import type { FormControl } from '../../injected/goal/forms.ts';
import type { PageContent } from '../../shared/page-content.ts';
import type { Failure } from '../../shared/result.ts';
import type { Action, ActionContext } from '../action.ts';

type Nothing = Record<never, never>;

/** The input and the result of each. Times are in milliseconds since the epoch. */
export interface Operations {
  /** `file`: the URL is one, which the tab does not show. */
  openUrl(input: { url: string }): { file?: PageContent };
  /** `status` is the HTTP status. */
  readContent(input: Nothing): { page: PageContent; status: number };
  /** `opener` is one that the last reading found. */
  revealMore(input: { opener?: string }): { changed: boolean };
  /** The box is the one that the last reading found. */
  typeSearch(input: { text: string }): Nothing;
  picturePart(input: { part: number }): {
    jpeg: string;
    parts: number;
    url: string;
    title: string;
    status: number;
  };
  listControls(input: Nothing): { controls: FormControl[] };
  followSending(input: {
    /** The texts that were filled in. */
    typed: string[];
    /** When the first field was filled, when the form was submitted, and when to stop waiting. */
    openedAt: number;
    submittedAt: number;
    until: number;
    openedTab: boolean;
  }): {
    /** Every write that failed meanwhile. */
    failed: { method: string; url: string; status: number | null; error?: string }[];
    /** The page that follows is in the tab that the form opened. */
    elsewhere: boolean;
    failure?: Failure;
  };
  loginHosts(input: Nothing): { hosts: string[] };
  finishWrites(input: Nothing): Nothing;
}

export type OperationInput<Name extends keyof Operations> = Parameters<Operations[Name]>[0];
export type OperationOutput<Name extends keyof Operations> = ReturnType<Operations[Name]>;

/** Its input comes from typed code, so it has no schema. Neither need its result, whose text is then a site's. */
export interface Operation<Name extends keyof Operations>
  extends Pick<Action, 'summary' | 'effect' | 'passive'> {
  output?: Action['output'];
  run(context: ActionContext, input: OperationInput<Name>): Promise<OperationOutput<Name>>;
}
