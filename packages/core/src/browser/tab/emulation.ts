import type { BrowserContext, Page, ViewportSize } from 'playwright-core';
import type { Device, DeviceOverride } from '../cdp/device.ts';

export interface Conditions {
  device?: Device | undefined;
  colorScheme?: 'light' | 'dark' | undefined;
  offline?: boolean | undefined;
}

interface Emulating {
  page: Page;
  devtools: { device: DeviceOverride };
}

/** The conditions under which all tabs of a context run, also those to come. */
export class Emulation {
  conditions: Conditions = {};
  /** The size that each tab had before it became a device. */
  private readonly sizes = new WeakMap<Page, ViewportSize | null>();

  constructor(private readonly context: BrowserContext) {}

  /** Of the tabs, it waits only for the active one. */
  async set(conditions: Conditions, active: Emulating, tabs: Emulating[]): Promise<void> {
    const before = this.conditions;
    this.conditions = conditions;
    for (const tab of tabs) if (tab !== active) this.applyTo(tab, before).catch(() => {});
    await Promise.all([this.context.setOffline(conditions.offline === true), this.applyTo(active, before)]);
  }

  async applyTo({ page, devtools }: Emulating, before: Conditions = {}): Promise<void> {
    const { device, colorScheme } = this.conditions;
    if (colorScheme !== before.colorScheme) await page.emulateMedia({ colorScheme: colorScheme ?? 'light' });
    if (device === before.device) return;
    if (!before.device) this.sizes.set(page, page.viewportSize());
    if (device) {
      await page.setViewportSize(device.viewport);
      return devtools.device.set(device);
    }
    const size = this.sizes.get(page);
    await devtools.device.set(undefined);
    // That has taken Playwright's size away too, and Playwright sends none that it has sent last.
    if (size && size.height === page.viewportSize()?.height)
      await page.setViewportSize({ ...size, height: size.height + 1 });
    if (size) await page.setViewportSize(size);
  }
}
