import { Await, useQuery } from '../../shell/query.js';
import { remote } from '../../shell/rpc.js';
import type { View } from '../../shell/views.js';
import type { handlers } from './worker.js';

const worker = remote<typeof handlers>('stripes');

function Component() {
  const query = useQuery(() => worker.names(), []);
  return <Await query={query}>{(names) => <div class="empty">{names.join(', ')}</div>}</Await>;
}

export const view: View = { title: 'Stripes', order: 40, needs: 0, Component };
