import { remote } from '../../shell/rpc.js';
import type { handlers } from './worker.js';

export const differ = remote<typeof handlers>('diff');
