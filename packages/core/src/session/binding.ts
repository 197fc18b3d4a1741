/**
 * What holds for one caller in all its sessions and goals, since a model carries what it has read from one to the next.
 * A caller is an MCP client, a shell session or an engine.
 */
export interface CallerBinding {
  /** The signed-in site that it is bound to. */
  site?: string | undefined;
  /** That site's sign-in origins, as far as a session of this caller has learned them. */
  readonly signInOrigins: Set<string>;
  /** The caller that this one has turned out to be, whose fields count in the place of these. */
  same?: CallerBinding;
}

export const newBinding = (site?: string): CallerBinding => ({ site, signInOrigins: new Set() });

export const currentOf = (binding: CallerBinding): CallerBinding =>
  binding.same ? currentOf(binding.same) : binding;

/** Makes one caller of two, as when a client comes back with a handle. False if they are bound to different sites. */
export function join(first: CallerBinding, second: CallerBinding): boolean {
  const [one, other] = [currentOf(first), currentOf(second)];
  if (one.site && other.site && one.site !== other.site) return false;
  if (one === other) return true;
  other.site ??= one.site;
  for (const origin of one.signInOrigins) other.signInOrigins.add(origin);
  one.same = other;
  return true;
}
