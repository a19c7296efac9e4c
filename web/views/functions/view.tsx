import { Await, useQuery } from '../../shell/query.js';
import { remote } from '../../shell/rpc.js';
import type { View } from '../../shell/views.js';
import type { handlers } from './worker.js';

const worker = remote<typeof handlers>('functions');

function Component() {
  const query = useQuery(() => worker.names(), []);
  return <Await query={query}>{(names) => <div class="empty">{names.join(', ')}</div>}</Await>;
}

export const view: View = { title: 'Functions', order: 30, needs: 1, Component };
