import { remote } from '../../shell/rpc.js';
import type { handlers } from './worker.js';

export const inspector = remote<typeof handlers>('inspector');
