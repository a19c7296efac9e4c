// Strips the types from a test for Jest, without checking them.
import { transformSync } from 'esbuild';

export default {
  /**
   * @param {string} source
   * @param {string} path
   */
  process(source, path) {
    const { code } = transformSync(source, {
      loader: 'ts',
      format: 'cjs',
      target: 'node20',
      // Jest runs tests as CommonJS, where import() is not available.
      supported: { 'dynamic-import': false },
      sourcefile: path,
      sourcemap: 'inline',
    });
    return { code };
  },
};
