import { checkedSwitch, checkOptionNames } from '../base/arguments.js';
import { checkedCount, checkedLayout, type Layout, LAYOUT_OPTIONS } from './layout.js';

/** How much `formatDiff` shows, and how it lays that out. By default it shows each rewrite once. */
export interface FormatOptions extends Layout {
  /** One line for each function that changed. */
  stat?: boolean;
  /** One line for each rewrite. */
  summary?: boolean;
  /** Every change in full, in the order of the text. */
  each?: boolean;
  /** The most changes to show, as `each` does; the rest are counted. */
  maxChanges?: number;
}

export interface Format {
  readonly mode: 'stat' | 'summary' | 'each' | 'rewrites';
  readonly color: boolean;
  readonly width: number;
  /** Undefined leaves it to the length of the output. */
  readonly context: number | undefined;
  readonly maxChanges: number;
}

export function checkedFormat(options: FormatOptions): Format {
  checkOptionNames(options, [...LAYOUT_OPTIONS, 'stat', 'summary', 'each', 'maxChanges']);
  const { color, width, context } = checkedLayout({ ...options, width: options.width ?? Infinity });
  const [mode] = (['stat', 'summary', 'each'] as const).filter((name) =>
    checkedSwitch(name, options[name]),
  ) as (Format['mode'] | undefined)[];
  return {
    mode: mode ?? (options.maxChanges === undefined ? 'rewrites' : 'each'),
    color,
    width,
    context: options.context === undefined ? undefined : context,
    maxChanges: checkedCount('maxChanges', options.maxChanges, Infinity),
  };
}
