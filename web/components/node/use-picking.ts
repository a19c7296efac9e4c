import { formatAddress, parseAddress } from '../../protocol/address.js';
import type { TextSource } from '../../protocol/listing.js';
import { setParams, params } from '../../state/route.js';
import { showError } from '../../state/tasks.js';
import { useQuery } from '../query.js';
import { inspector } from './remote.js';

/** A click on a token puts its node in the URL. `picked` is where the URL's node is in the text. */
export function usePicking(source: TextSource | undefined) {
  const { node } = params.value;
  const address = parseAddress(node);
  const key = JSON.stringify(source);
  const { data, pending } = useQuery(
    () =>
      source && address?.side === source.side && !address.converted === !source.converted
        ? inspector.rangeOf(source, address)
        : undefined,
    [key, node],
  );
  return {
    picked: pending ? undefined : data,
    onPick(this: void, line: number, column: number) {
      if (source === undefined) return;
      inspector
        .addressAt(source, line, column)
        .then((found) => setParams({ node: formatAddress(found) }), showError);
    },
  };
}
