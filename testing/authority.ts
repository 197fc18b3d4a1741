import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { generate } from 'selfsigned';

export interface KeyPair {
  key: string;
  cert: string;
}

/** A private root, as a company has one. */
interface Authority {
  /** The root's certificate, for `--ca-file`. */
  file: string;
  issue(names: string[], dates?: { notBeforeDate: Date; notAfterDate: Date }): Promise<KeyPair>;
  remove(): void;
}

const KEY = { keyType: 'ec', algorithm: 'sha256' } as const;

/** Every root has the same name, so only signatures tell them apart. */
export async function createAuthority(): Promise<Authority> {
  const root = await generate([{ name: 'commonName', value: 'Example root' }], {
    ...KEY,
    extensions: [
      { name: 'basicConstraints', cA: true, critical: true },
      { name: 'keyUsage', keyCertSign: true, critical: true },
    ],
  });
  const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
  const file = join(folder, 'root.pem');
  writeFileSync(file, root.cert);
  return {
    file,
    async issue(names, dates) {
      const leaf = await generate([{ name: 'commonName', value: names[0] as string }], {
        ...KEY,
        ...dates,
        ca: { key: root.private, cert: root.cert },
        extensions: [{ name: 'subjectAltName', altNames: names.map((value) => ({ type: 2, value })) }],
      });
      return { key: leaf.private, cert: leaf.cert };
    },
    remove: () => rmSync(folder, { recursive: true }),
  };
}
