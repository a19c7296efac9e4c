import { remote } from '../../state/rpc.js';
import type { handlers } from '../../worker/inspector/handlers.js';

export const inspector = remote<typeof handlers>('inspector');
