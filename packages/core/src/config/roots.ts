/** Root certificates to trust beside the browser's own. */
import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { rootCertificates } from 'node:tls';
import { causeOf, TabwardenError } from '../shared/result.ts';

const PEM = /-----BEGIN [\w ]*CERTIFICATE-----[^-]+-----END [\w ]*CERTIFICATE-----/g;

/** The id of the extension that says whether a certificate may sign others. Old roots lack it. */
const BASIC_CONSTRAINTS = Buffer.from('0603551d13', 'hex');

const maySign = ({ ca, issuer, subject, raw }: X509Certificate): boolean =>
  ca || (issuer === subject && !raw.includes(BASIC_CONSTRAINTS));

export const base64Of = (pem: string): string => pem.replace(/-----[^-]+-----|\s/g, '');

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
  let certificates: X509Certificate[];
  try {
    certificates = (bytes.toString().match(PEM) ?? [bytes]).map((one) => new X509Certificate(one));
  } catch {
    throw refusal('holds no certificate, or a damaged one');
  }
  if (!certificates.some(maySign))
    throw refusal("holds a server's own certificate, which the browser does not take as a root (CA:FALSE)");
  return certificates.map(String);
}

/** Node itself warns of a file that it cannot read, and goes on without it. So does this. */
function nodeExtraRoots(): string[] {
  try {
    const all = readFileSync(process.env.NODE_EXTRA_CA_CERTS ?? '', 'utf8').match(PEM) ?? [];
    // It is often the system's whole bundle. Which public roots to trust stays the browser's own decision.
    const isPublic = new Set(rootCertificates.map(base64Of));
    return all.filter((pem) => !isPublic.has(base64Of(pem)));
  } catch {
    return [];
  }
}

/** Those of `--ca-file` and of NODE_EXTRA_CA_CERTS, each as PEM. */
export function extraRoots(caFiles: string[]): string[] {
  return [...caFiles.flatMap(readCaFile), ...nodeExtraRoots()];
}
