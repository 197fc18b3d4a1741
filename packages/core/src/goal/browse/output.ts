import * as z from 'zod';
import { siteTextUpTo } from '../../actions/output.ts';
import { answer } from '../runtime/output.ts';

/** The result of `browse_for`. */
export const browsing = { ...answer, fetches: z.number(), note: siteTextUpTo(600) };
