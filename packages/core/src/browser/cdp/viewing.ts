/** Pictures of a tab for a person. The browser makes them, so they come also while the page cannot answer. */
import type { CDPSession } from 'playwright-core';

/** A JPEG in base64, and the size of the window that it shows, in CSS pixels. */
export interface LiveFrame {
  data: string;
  width: number;
  height: number;
}

const QUALITY = 55;
const MAX_SIDE = 1600;
/** The browser sends the next picture when the last is acknowledged, so this limits their rate. */
const FRAME_MS = 150;

/** The window, as a JPEG in base64. */
export async function windowPicture(cdp: CDPSession): Promise<string> {
  const options = { format: 'jpeg', quality: QUALITY, optimizeForSpeed: true } as const;
  return (await cdp.send('Page.captureScreenshot', options)).data;
}

/** Gives a picture whenever the window changes. Returns the function that stops that. */
export function startScreencast(cdp: CDPSession, onFrame: (frame: LiveFrame) => void): () => void {
  interface Cast {
    data: string;
    sessionId: number;
    metadata: { deviceWidth: number; deviceHeight: number };
  }
  function receive({ data, sessionId, metadata }: Cast): void {
    onFrame({ data, width: metadata.deviceWidth, height: metadata.deviceHeight });
    setTimeout(() => cdp.send('Page.screencastFrameAck', { sessionId }).catch(() => {}), FRAME_MS).unref();
  }
  cdp.on('Page.screencastFrame', receive);
  const options = { format: 'jpeg', quality: QUALITY, maxWidth: MAX_SIDE, maxHeight: MAX_SIDE } as const;
  cdp.send('Page.startScreencast', options).catch(() => {});
  return () => {
    cdp.off('Page.screencastFrame', receive);
    cdp.send('Page.stopScreencast').catch(() => {});
  };
}
