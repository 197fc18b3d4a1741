/** A flow file: steps of the `browser` tool that name their elements. */
import { readFileSync, statSync } from 'node:fs';
import * as z from 'zod';
import { isObject } from '../shared/objects.ts';
import { causeOf, type Fields, TabwardenError } from '../shared/result.ts';

export const FLOW_VERSION = 1;
const MAX_STEPS = 1000;
const MAX_BYTES = 5_000_000;

export const flowSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(FLOW_VERSION),
  description: z.string().optional(),
  vars: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  steps: z.array(z.looseObject({})).min(1).max(MAX_STEPS),
});

interface Flow {
  version: number;
  /** The values of variables that a run does not give. */
  vars?: Record<string, string | number> | undefined;
  steps: Fields[];
}

export function flowRefusal(file: string, problem: string): TabwardenError {
  return new TabwardenError('invalid_setting', `The flow ${file} ${problem}`);
}

function readJson(file: string): unknown {
  try {
    if (statSync(file).size > MAX_BYTES) throw new Error(`it is over ${MAX_BYTES / 1e6} MB`);
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    const problem = error instanceof SyntaxError ? 'is not valid JSON in UTF-8' : 'cannot be read';
    throw flowRefusal(file, `${problem}: ${causeOf(error)}`);
  }
}

export function readFlow(file: string): Flow {
  const content = readJson(file);
  if (isObject(content) && Number(content.version) > FLOW_VERSION)
    throw flowRefusal(
      file,
      `has version ${content.version}, and this Tabwarden reads ${FLOW_VERSION}. Upgrade it.`,
    );
  const { data, error } = flowSchema.safeParse(content);
  if (data) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  throw flowRefusal(
    file,
    `must be {"version": 1, "steps": [...]}, with 1 to ${MAX_STEPS} steps. At ${path.join('.') || 'its top'}: ${message}.`,
  );
}
