/** A flow file: steps of the `browser` tool that name their elements. */
import * as z from 'zod';
import { readJsonFile } from '../config/json-file.ts';
import { isObject } from '../shared/objects.ts';
import { type Fields, TabwardenError } from '../shared/result.ts';

export const FLOW_VERSION = 1;

export const flowSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(FLOW_VERSION),
  description: z.string().optional(),
  vars: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  steps: z.array(z.looseObject({})).min(1),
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

export function readFlow(file: string): Flow {
  const content = readJsonFile(file, (problem) => flowRefusal(file, problem));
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
    `must be {"version": 1, "steps": [...]}, with at least one step. At ${path.join('.') || 'its top'}: ${message}.`,
  );
}
