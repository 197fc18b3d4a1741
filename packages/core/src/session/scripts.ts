import { siteOf } from '@tabwarden/policy';
import type { Tabs } from '../browser/tab/tabs.ts';

/**
 * The sites at which the caller has run a script in this context. One may still be running, in any window or frame that
 * it could reach, and would see a login that came later. It ends only with those documents.
 */
export class Scripts {
  private readonly sites = new Set<string | undefined>();

  get any(): boolean {
    return this.sites.size > 0;
  }

  note(url: string): void {
    this.sites.add(siteOf(url));
  }

  ranAt(url: string): boolean {
    return this.sites.has(siteOf(url));
  }

  forget(): void {
    this.sites.clear();
  }

  /** Closes every tab but the one with this main frame, whose document is about to be replaced. */
  async endOutside(tabs: Tabs, frameId: string | undefined): Promise<void> {
    this.forget();
    const others = tabs.all().filter(({ main }) => main.id !== frameId);
    await Promise.allSettled(others.map(({ page }) => page.close()));
  }

  /** Closes every tab, and opens the active one's page in a new one. */
  async end(tabs: Tabs): Promise<void> {
    const url = tabs.activeUrl;
    const tab = await tabs.create();
    await this.endOutside(tabs, tab.main.id);
    if (url.startsWith('http')) await tab.navigate(url);
  }
}
