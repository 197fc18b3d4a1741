/** The settings that say how the network is reached, in the forms that the policy and its proxy take. */
import { createPolicy, type Policy, type PolicyOptions, type ProxyOptions } from '@tabwarden/policy';
import { chooseProxy, proxiesOf } from '../../config/proxy.ts';
import { extraRoots } from '../../config/roots.ts';
import type { Settings } from '../../config/settings.ts';
import { refusal } from '../../config/sources.ts';

export function policyOf(settings: Settings, overrides: PolicyOptions = {}): Policy {
  const proxyFor = chooseProxy(settings.proxy, process.env, settings.dev);
  const resolvedUpstream = (url: string): boolean => settings.proxyResolves && proxyFor(url) !== undefined;
  return createPolicy({ ...settings, resolvedUpstream, ...overrides });
}

export function upstreamOf({ proxy, proxyResolves, caFiles, dev }: Settings): ProxyOptions['upstream'] {
  if (!proxy) return undefined;
  const { https, http } = proxiesOf(proxy, process.env);
  // Clients pass on few variables, and the operator did not choose a direct connection.
  if (!https && !http)
    throw refusal(
      '--proxy env (proxy) needs HTTPS_PROXY or HTTP_PROXY, and neither is set. Set one, or leave --proxy out to connect directly. An MCP client must pass it on: tabwarden config prints how.',
    );
  // Node trusts NODE_EXTRA_CA_CERTS by itself, unless it is given roots.
  const ca = caFiles.length > 0 ? extraRoots(caFiles) : undefined;
  return { proxyFor: chooseProxy(proxy, process.env, dev), resolves: proxyResolves, ca };
}
