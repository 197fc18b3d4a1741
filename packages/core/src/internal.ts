/** What Tabwarden's own adapters and commands need beside the public names. Any release may change it. */
export { browserActions } from './actions/description.ts';
export { policyOf } from './browser/context/network.ts';
export { closeToPages } from './browser/guard/own-ports.ts';
export { findBrowser } from './browser/process/discovery.ts';
export { secretVariables } from './config/access.ts';
export { readJsonFile } from './config/json-file.ts';
export { merge, settingsFrom } from './config/merging.ts';
export { proxiesOf } from './config/proxy.ts';
export { fromObject, keys, type Name, put, refusal, type Source } from './config/sources.ts';
export { type Group, groups, type Setting } from './config/table.ts';
export { absolute } from './config/values.ts';
export { type Caller, createSessionRegistry, type SessionRegistry } from './engine/session-registry.ts';
export { exportFlow } from './flows/export.ts';
export { parameterize } from './flows/parameterize.ts';
export type { Entry } from './logins/entries.ts';
export { parseJson, parseState } from './logins/format.ts';
export { readBrowser } from './logins/import/browser.ts';
export { copyLogins, type Imported } from './logins/import/import.ts';
export { browserNamed, findOffer, type Offer } from './logins/import/offers.ts';
export { readOwnBrowser } from './logins/import/own-browser.ts';
export { watchSite } from './logins/learn/learn.ts';
export type { OriginUse } from './logins/learn/traffic.ts';
export { type LoginList, listLogins } from './logins/list.ts';
export { type LoginOptions, login } from './logins/window.ts';
export { isObject } from './shared/objects.ts';
export {
  causeOf,
  invalid,
  isForbidden,
  OUTSIDE_THE_SANDBOX,
  toFailure,
  withControlsEscaped,
} from './shared/result.ts';
export { didYouMean } from './shared/spelling.ts';
export { withScheme } from './shared/url.ts';
export { within } from './shared/waiting.ts';
export { PLATFORM } from './system/platform.ts';
export {
  claudeDesktopFile,
  commandLine,
  desktopVariables,
  inHome,
  isLasting,
  isTemporary,
  lastingNode,
} from './system/set-up.ts';
export { listenPrivately, removeSocket, socketExists } from './system/sockets.ts';
export { userDataFolders } from './system/user-data.ts';
export { writeWhole } from './system/whole-file.ts';
