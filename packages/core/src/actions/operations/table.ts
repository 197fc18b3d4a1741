/**
 * What a program can do in a session beside the actions of the `browser` tool. No model is offered these. They pass the
 * same pipeline, but their results are data for code, so they are not capped and have no report of changes.
 */
import * as z from 'zod';
import type { FormControl } from '../../injected/goal/forms.ts';
import type { PageContent } from '../../shared/page-content.ts';
import type { Failure } from '../../shared/result.ts';
import { type ActionContext, defineAction } from '../action.ts';
import { picturePart } from './picture.ts';
import { listControls, openUrl, readContent, revealMore, typeSearch } from './reading.ts';
import { followSending } from './sending.ts';

type Nothing = Record<never, never>;

/** The input and the result of each, without the schemas, which are not public. Times are in milliseconds since the epoch. */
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

/** Holds each definition to its type above. */
export type OperationTable = {
  [Name in keyof Operations]: {
    run: (context: ActionContext, input: OperationInput<Name>) => Promise<Partial<OperationOutput<Name>>>;
  };
};

const loginHosts = defineAction({
  summary: 'List the hosts that the context may hold a login for',
  input: {},
  output: { hosts: z.array(z.string()) },
  effect: 'reads',
  run: async ({ session }) => ({ hosts: session.loginHosts }),
});

export const operations = {
  ...{ openUrl, readContent, revealMore, typeSearch, picturePart },
  ...{ listControls, followSending, loginHosts },
};
