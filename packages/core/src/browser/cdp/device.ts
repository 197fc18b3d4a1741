/** Makes a tab pass for another device. Playwright can do that only for a whole context, as it is made. */
import type { CDPSession, ViewportSize } from 'playwright-core';

export interface Device {
  name: string;
  userAgent: string;
  viewport: ViewportSize;
  screen?: ViewportSize;
  deviceScaleFactor: number;
  isMobile: boolean;
  hasTouch: boolean;
}

export interface Shot {
  type: 'png' | 'jpeg';
  /** In CSS pixels of the window, or with `fullPage` of the page. */
  clip: { x: number; y: number; width: number; height: number };
  fullPage: boolean;
}

export class DeviceOverride {
  device: Device | undefined;
  private readonly frames = new Set<CDPSession>();

  constructor(
    private readonly cdp: CDPSession,
    private readonly locale: string | undefined,
  ) {}

  /** For the session of a frame that lives in another process. */
  follow(frame: CDPSession): void {
    this.frames.add(frame);
    frame.on('close', () => this.frames.delete(frame));
    if (this.device) this.identify(frame).catch(() => {});
  }

  /** Playwright must have been given the same size, or it would set its own again. */
  async set(device: Device | undefined): Promise<void> {
    this.device = device;
    for (const frame of this.frames) this.identify(frame).catch(() => {});
    await Promise.all([this.identify(this.cdp), this.measure()]);
  }

  /** What the window shows of the page, in CSS pixels. A phone zooms out of a page that is too wide for it. */
  async view(): Promise<Shot['clip']> {
    const { pageX, pageY, clientWidth, clientHeight } = (await this.cdp.send('Page.getLayoutMetrics'))
      .cssVisualViewport;
    return { x: pageX, y: pageY, width: Math.round(clientWidth), height: Math.round(clientHeight) };
  }

  /** In base64, with a pixel for each CSS pixel. A picture that Playwright takes would end the override. */
  async capture({ type: format, clip, fullPage }: Shot): Promise<string> {
    const { x, y } = fullPage ? { x: 0, y: 0 } : await this.view();
    const area = { ...clip, x: clip.x + x, y: clip.y + y, scale: 1 / (this.device?.deviceScaleFactor ?? 1) };
    const options = { format, clip: area, captureBeyondViewport: fullPage };
    const { data } = await this.cdp.send('Page.captureScreenshot', options);
    if (fullPage) await this.identify(this.cdp);
    return data;
  }

  private identify(cdp: CDPSession): Promise<unknown> {
    const { userAgent = '', hasTouch = false, isMobile: mobile } = this.device ?? {};
    // Of the browsers in the list, only Chrome on Android tells in client hints that it is mobile.
    const hints = { platform: 'Android', platformVersion: '', architecture: '', model: '', mobile: true };
    const userAgentMetadata = mobile && userAgent.includes('Android') ? hints : undefined;
    const acceptLanguage = this.device && this.locale;
    return Promise.all([
      cdp.send('Emulation.setUserAgentOverride', { userAgent, acceptLanguage, userAgentMetadata }),
      cdp.send('Emulation.setTouchEmulationEnabled', { enabled: hasTouch }),
    ]);
  }

  private measure(): Promise<unknown> {
    if (!this.device) return this.cdp.send('Emulation.clearDeviceMetricsOverride');
    const { viewport, screen = viewport, deviceScaleFactor, isMobile: mobile } = this.device;
    const isWide = viewport.width > viewport.height;
    return this.cdp.send('Emulation.setDeviceMetricsOverride', {
      ...{ ...viewport, screenWidth: screen.width, screenHeight: screen.height, deviceScaleFactor, mobile },
      screenOrientation: {
        type: isWide ? 'landscapePrimary' : 'portraitPrimary',
        angle: mobile && isWide ? 90 : 0,
      },
    });
  }
}
