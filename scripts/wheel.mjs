// Writes the Python wheel, and prints its path.
import { main } from './lib/process.mjs';
import { pythonTool } from './lib/python-tools.mjs';
import { buildWheel } from './lib/wheel.mjs';

// The linters' environment has pip, which a system's Python may lack.
await main(async () => console.log(buildWheel(await pythonTool('python'))));
