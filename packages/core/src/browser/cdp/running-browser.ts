import type { CdpConnection } from './connection.ts';

/** One cookie jar of somebody's own browser, and the origins that its tabs are on. */
export interface BrowserContextView {
  /** Nothing for the default context. */
  id: string | undefined;
  /** As the protocol gives them. */
  cookies: unknown[];
  origins: string[];
}

interface Target {
  type: string;
  url: string;
  browserContextId?: string;
}

/** Attaches to no tab. The default context comes last, after those that programs have made. */
export async function contextsOf(connection: CdpConnection): Promise<BrowserContextView[]> {
  const [{ browserContextIds }, { targetInfos }] = await Promise.all([
    connection.call<{ browserContextIds: string[] }>('Target.getBrowserContexts'),
    connection.call<{ targetInfos: Target[] }>('Target.getTargets'),
  ]);
  const documents = targetInfos.filter(
    ({ type, url }) => /^(page|iframe)$/.test(type) && /^https?:/.test(url),
  );
  const contextOf = ({ browserContextId }: Target): string | undefined =>
    browserContextIds.find((id) => id === browserContextId);
  return Promise.all(
    [...browserContextIds, undefined].map(async (id) => ({
      id,
      cookies: (await connection.call<{ cookies: unknown[] }>('Storage.getCookies', { browserContextId: id }))
        .cookies,
      origins: documents.filter((target) => contextOf(target) === id).map(({ url }) => new URL(url).origin),
    })),
  );
}
