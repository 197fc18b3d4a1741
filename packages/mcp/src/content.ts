import type { CallToolResult } from '@modelcontextprotocol/server';
import { type Result, resultContent } from '@tabwarden/core';

/** One text block, then the pictures. */
export function toContent(result: Result): CallToolResult {
  const { text, pictures } = resultContent(result);
  return {
    content: [{ type: 'text', text }, ...pictures.map((picture) => ({ type: 'image' as const, ...picture }))],
    ...(result.ok ? {} : { isError: true }),
  };
}
