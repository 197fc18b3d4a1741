/** The ports of this machine that are Tabwarden's own. No page reaches them, whatever the settings. */
import { isLoopback } from '@tabwarden/policy';
import type { Settings } from '../../config/settings.ts';

const listening = new Set<number>();

/** For a server of this process. Returns the function to call when it has stopped. */
export function closeToPages(port: number): () => void {
  listening.add(port);
  return () => void listening.delete(port);
}

export function isOwnPort(port: number, { consolePort, browserEndpoint = '' }: Settings): boolean {
  const isBrowsers = isLoopback(browserEndpoint) && new URL(browserEndpoint).port === String(port);
  return listening.has(port) || port === consolePort || isBrowsers;
}
