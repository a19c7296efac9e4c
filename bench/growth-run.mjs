// Runs one case of growth-cases.mjs on its files, and prints what that cost as JSON.
import { loadFile } from 'irlens';
import { CASES } from './growth-cases.mjs';

const [name, ...files] = process.argv.slice(2);
const start = performance.now();
const [a, b] = files.map((file) => loadFile(file));
const loaded = performance.now();
CASES[name].job(a, b);
const job = performance.now() - loaded;
const peakBytes = 1024 * process.resourceUsage().maxRSS;
console.log(JSON.stringify({ loads: loaded - start, job, peakBytes }));
