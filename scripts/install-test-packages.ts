// It never fails: the test run names the tests that a package which is still missing leaves out.
import { hasProgram, missingPackages } from '../testing/system-packages.ts';
import { aptInstall, runInstaller } from './installer.ts';

const missing = missingPackages();
if (missing.length > 0 && process.getuid?.() === 0 && hasProgram('apt-get')) {
  runInstaller('Some tests lack a program.', aptInstall(missing));
}
