// The cookies stay in this process. No argument or result of a tool holds them.
import { type BrowserTools, createBrowserTools } from '@tabwarden/sdk-tool';

const allowHosts = ['portal.example.com'];

/** After `tabwarden login https://portal.example.com --profile portal`. Each call starts from the saved logins. */
export function fromProfile(): BrowserTools {
  return createBrowserTools({ allowHosts, profile: 'portal' });
}

/** From a file that Playwright's `storageState()` wrote. Calls share one context, so a renewed cookie lasts. */
export function fromStorageState(file: string): BrowserTools {
  return createBrowserTools({ allowHosts, storageState: file, reuseContext: true });
}

/** With `submit_form`, whose `fields` may then hold `{{secret:PIN}}`. */
export function withWrites(): BrowserTools {
  return createBrowserTools({
    allowHosts,
    profile: 'portal',
    allowWrites: true,
    secrets: { PIN: { env: 'PORTAL_PIN', hosts: allowHosts } },
  });
}
