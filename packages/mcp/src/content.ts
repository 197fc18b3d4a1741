import type { CallToolResult, ImageContent } from '@modelcontextprotocol/server';
import { type Result, resultText } from '@tabwarden/core';

/** One text block, then the pictures. */
export function toContent({ image, ...result }: Result): CallToolResult {
  const images = [...((result.images ?? []) as Omit<ImageContent, 'type'>[])];
  const dataUrl = typeof image === 'string' ? /^data:([^;]+);base64,/.exec(image) : null;
  if (dataUrl) images.push({ mimeType: dataUrl[1] as string, data: dataUrl.input.slice(dataUrl[0].length) });
  return {
    content: [
      { type: 'text', text: resultText(result as Result) },
      ...images.map((picture) => ({ type: 'image' as const, ...picture })),
    ],
    ...(result.ok ? {} : { isError: true }),
  };
}
