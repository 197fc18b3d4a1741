import type { Reporter, TestCase, TestModule } from 'vitest/node';

/** Names each test that was left out for one of the `missing` packages. In CI, any skipped test fails the run. */
export function skipReporter(missing: string[]): Reporter {
  const inCi = process.env.CI === 'true';
  const lacks = (test: TestCase): string[] => test.tags.filter((tag) => missing.includes(tag));

  function lineOf(test: TestCase): string {
    const needs = lacks(test).length > 0 ? ` (needs ${lacks(test).join(', ')})` : '';
    return `  ${test.module.relativeModuleId} > ${test.fullName}${needs}`;
  }

  return {
    onTestRunEnd(modules: readonly TestModule[]): void {
      const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
      // A run that is narrowed by name skips all the other tests, which would bury these.
      const named = inCi ? skipped : skipped.filter((test) => lacks(test).length > 0);
      if (named.length === 0) return;
      console.error(inCi ? 'In CI a skipped test is a failure:' : 'These tests were left out:');
      console.error(named.map(lineOf).join('\n'));
      const packages = [...new Set(named.flatMap(lacks))];
      if (packages.length > 0) console.error(`On Debian, as root: apt-get install ${packages.join(' ')}`);
      if (inCi) process.exitCode = 1;
    },
  };
}
