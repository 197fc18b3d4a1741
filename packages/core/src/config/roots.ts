/** Root certificates to trust beside the browser's own. */
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { causeOf, TabwardenError } from '../shared/result.ts';

const PEM = /-----BEGIN [\w ]*CERTIFICATE-----[^-]+-----END [\w ]*CERTIFICATE-----/g;

/** The certificates of a PEM bundle, or the one of a DER file, each as PEM. */
export function readCaFile(path: string): string[] {
  const refusal = (problem: string): TabwardenError =>
    new TabwardenError(
      'invalid_setting',
      `--ca-file (caFiles) ${path} ${problem}. Give the root's certificate, as PEM or DER.`,
    );
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw refusal(`cannot be read (${causeOf(error)})`);
  }
  try {
    return (bytes.toString().match(PEM) ?? [bytes]).map((one) => new X509Certificate(one).toString());
  } catch {
    throw refusal('holds no certificate, or a damaged one');
  }
}

/** Node itself warns of a file that it cannot read, and goes on without it. So does this. */
function nodeExtraRoots(): string[] {
  try {
    return readFileSync(process.env.NODE_EXTRA_CA_CERTS ?? '', 'utf8').match(PEM) ?? [];
  } catch {
    return [];
  }
}

/** Those of `--ca-file` and of NODE_EXTRA_CA_CERTS, each as PEM. */
export function extraRoots(caFiles: string[]): string[] {
  return [...caFiles.flatMap(readCaFile), ...nodeExtraRoots()];
}
