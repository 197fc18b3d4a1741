/** The settings that say how the network is reached, in the forms that the policy and its proxy take. */
import { createPolicy, type Policy, type PolicyOptions, type ProxyOptions } from '@tabwarden/policy';
import { chooseProxy } from '../../config/proxy.ts';
import { extraRoots } from '../../config/roots.ts';
import type { Settings } from '../../config/settings.ts';

export function policyOf(settings: Settings, overrides: PolicyOptions = {}): Policy {
  const proxyFor = chooseProxy(settings.proxy, process.env, settings.dev);
  const resolvedUpstream = (url: string): boolean => settings.proxyResolves && proxyFor(url) !== undefined;
  return createPolicy({ ...settings, resolvedUpstream, ...overrides });
}

export function upstreamOf({ proxy, proxyResolves, caFiles, dev }: Settings): ProxyOptions['upstream'] {
  if (!proxy) return undefined;
  // Node trusts NODE_EXTRA_CA_CERTS by itself, unless it is given roots.
  const ca = caFiles.length > 0 ? extraRoots(caFiles) : undefined;
  return { proxyFor: chooseProxy(proxy, process.env, dev), resolves: proxyResolves, ca };
}
