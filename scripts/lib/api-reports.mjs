// Compares the declarations in dist/ with the reports in api/, or rewrites those.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildDir, distDir, root } from './paths.mjs';
import { ScriptError } from './process.mjs';

const workDir = join(buildDir, 'api');
const BROWSER_ENTRY = join(workDir, 'browser.d.mts');

/** Each report's name and its declarations. */
const REPORTS = {
  irlens: join(distDir, 'node.d.cts'),
  'irlens-browser': BROWSER_ENTRY,
  'irlens-jest': join(distDir, 'jest.d.cts'),
  'irlens-nested': join(distDir, 'nested.d.cts'),
};

/** @param {'check' | 'write'} mode */
export async function runApiReports(mode) {
  // Imported late because it needs node_modules.
  const { Extractor, ExtractorConfig } = await import('@microsoft/api-extractor');
  mkdirSync(workDir, { recursive: true });
  // All else in the browser's entry is npm/entries/index.ts, which the first report covers.
  writeFileSync(BROWSER_ENTRY, "export { init, type CoreSource } from '../../dist/web.mjs';\n");

  const failed = Object.entries(REPORTS).filter(([name, entry]) => {
    const config = ExtractorConfig.prepare({
      configObject: configOf(name, entry),
      configObjectFullPath: undefined,
      packageJsonFullPath: join(root, 'package.json'),
    });
    const options = { localBuild: mode === 'write', printApiReportDiff: true };
    return !Extractor.invoke(config, options).succeeded;
  });
  if (failed.length > 0) {
    throw new ScriptError(
      `the public types do not match ${failed.map(([name]) => `api/${name}.api.md`).join(', ')}\n` +
        'If the change breaks no program (see docs/reference/compatibility.md), accept it with `npm run api`.',
    );
  }
  const bare = Object.keys(REPORTS).flatMap(undocumentedIn);
  if (bare.length > 0) throw new ScriptError(`public names need a doc comment: ${bare.join(', ')}`);
}

/**
 * The exported names that a report marks as having no doc comment.
 * @param {string} name
 */
function undocumentedIn(name) {
  const report = readFileSync(join(root, 'api', `${name}.api.md`), 'utf8');
  const marked = /\(undocumented\)\nexport (?:abstract )?\w+ (\w+)/g;
  return [...report.matchAll(marked)].map(([, exported]) => exported);
}

/**
 * @param {string} name
 * @param {string} entry
 * @returns {import('@microsoft/api-extractor').IConfigFile}
 */
function configOf(name, entry) {
  /** @param {'error' | 'none'} level */
  const logged = (level) => ({
    logLevel: /** @type {import('@microsoft/api-extractor').ExtractorLogLevel} */ (level),
  });
  const compilerOptions = {
    target: 'es2022',
    module: 'nodenext',
    strict: true,
    skipLibCheck: true,
    types: [],
  };
  return {
    projectFolder: root,
    mainEntryPointFilePath: entry,
    newlineKind: 'lf',
    compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
    apiReport: {
      enabled: true,
      reportFileName: name,
      reportFolder: join(root, 'api'),
      reportTempFolder: workDir,
      // A helper type is part of the signatures that use it, whether exported or not.
      includeForgottenExports: true,
    },
    tsdocMetadata: { enabled: false },
    messages: {
      compilerMessageReporting: { default: logged('error') },
      extractorMessageReporting: {
        default: logged('error'),
        'ae-forgotten-export': logged('none'),
        'ae-missing-release-tag': logged('none'),
        'ae-undocumented': logged('none'),
      },
      tsdocMessageReporting: { default: logged('none') },
    },
  };
}
