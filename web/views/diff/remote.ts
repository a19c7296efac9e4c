import { remote } from '../../state/rpc.js';
import type { handlers } from './worker.js';

export const differ = remote<typeof handlers>('diff');
