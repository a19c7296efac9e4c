// Prints the peak memory after two loads, and after their diff: node diff-memory-run.mjs A B
import { diff, loadFile } from 'irlens';

const peakBytes = () => process.resourceUsage().maxRSS * 1024;

const [a, b] = process.argv.slice(2).map((file) => loadFile(file));
const loaded = peakBytes();
diff(a, b);
console.log(JSON.stringify([loaded, peakBytes()]));
