import { countStripes, StripeConfig, type StripeCount } from 'irlens';
import { defineCommand, ExitStatus } from '../command.js';
import { UsageError } from '../errors.js';
import { OUTPUT_FLAGS, printJson, printLines } from '../output.js';

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

const list = (help: string) => ({ type: 'string', placeholder: 'N,...', help }) as const;

export const command = defineCommand({
  operands: '--shape N,... --extent N,...',
  description: [
    'Cuts a tensor into stripes, and counts the stripes of each shape.',
    'Each list has one number for each axis.',
  ],
  flags: {
    shape: list('the size of one stripe'),
    extent: list('the size of the tensor'),
    strides: list('from the start of one stripe to the next (default: the shape)'),
    order: list('the loop order of the axes (default: 1,2,...)'),
    stripes: list('how many stripes (default: the fewest that reach the far edge)'),
    offset: list('where the first stripe starts (default: 0)'),
    'sliding-window': { type: 'boolean', help: 'count only what each stripe adds to the last' },
    ...OUTPUT_FLAGS,
  },

  async run(operands, flags) {
    if (operands.length > 0) {
      throw new UsageError(`unexpected '${operands[0]}'; write a list with commas, as in 4,4`);
    }
    const config = new StripeConfig({
      shape: parseList('shape', flags.shape) ?? missing('shape'),
      extent: parseList('extent', flags.extent) ?? missing('extent'),
      strides: parseList('strides', flags.strides),
      order: parseList('order', flags.order),
      stripes: parseList('stripes', flags.stripes),
      offset: parseList('offset', flags.offset),
    });
    const counts = countStripes(config, { slidingWindow: flags['sliding-window'] });
    await (flags.json ? printJson(counts) : printLines([asFlags(config), '', ...table(counts)]));
    return ExitStatus.Success;
  },
});

function missing(name: string): never {
  throw new UsageError(`option '--${name}' is required`);
}

function parseList(name: string, text: string | undefined): number[] | undefined {
  return text?.split(',').map((item) => {
    if (DECIMAL.test(item.trim())) return Number(item);
    throw new UsageError(`option '--${name}' takes finite numbers and commas; found '${item}'`);
  });
}

/** Shows what was derived, in a form that can be edited and run again. */
function asFlags({ shape, extent, strides, order, stripes, offset }: StripeConfig): string {
  return Object.entries({ shape, extent, strides, order, stripes, offset })
    .map(([name, numbers]) => `--${name} ${numbers.join(',')}`)
    .join(' ');
}

function table(counts: StripeCount[]): string[] {
  const total = counts.reduce((sum, { count }) => sum + BigInt(count), 0n);
  const rows = [
    ['shape', 'count'],
    ...counts.map(({ shape, count }) => [shape.join(' x '), String(count)]),
    ['total', String(total)],
  ];
  const [left, right] = [0, 1].map((column) =>
    rows.reduce((width, row) => Math.max(width, row[column].length), 0),
  );
  return rows.map(([shape, count]) => `${shape.padEnd(left)}  ${count.padStart(right)}`);
}
