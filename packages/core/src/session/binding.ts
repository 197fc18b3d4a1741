/**
 * What holds for one caller in all its sessions and goals, since a model carries what it has read from one to the next.
 * A caller is an MCP client, a shell session or an engine.
 */
export class CallerBinding {
  /** The caller that this one has turned out to be. */
  private same: CallerBinding | undefined;
  private readonly origins = new Set<string>();

  constructor(private ownSite?: string) {}

  /** The signed-in site that it is bound to. */
  get site(): string | undefined {
    return this.same ? this.same.site : this.ownSite;
  }

  /** That site's sign-in origins, as far as a session of this caller has learned them. */
  get signInOrigins(): Set<string> {
    return this.same?.signInOrigins ?? this.origins;
  }

  /** Only the first site counts. */
  bind(site: string): void {
    if (this.same) this.same.bind(site);
    else this.ownSite ??= site;
  }

  /** Makes one caller of two, as when a client comes back with a handle. False if they are bound to different sites. */
  join(other: CallerBinding): boolean {
    if (this.same) return this.same.join(other);
    if (other.same) return this.join(other.same);
    if (this.site && other.site && this.site !== other.site) return false;
    if (this === other) return true;
    if (this.site) other.bind(this.site);
    for (const origin of this.origins) other.origins.add(origin);
    this.same = other;
    return true;
  }
}
