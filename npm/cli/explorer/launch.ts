// What the CLI tells the explorer's page to open.
import type { CompareOptions } from 'irlens';

/** An address is a URL relative to the page, or in a report the id of a data block. */
export interface Launch {
  readonly files: readonly { readonly name: string; readonly address: string }[];
  /** The address of a schema file. */
  readonly schema?: string;
  readonly options: Required<CompareOptions>;
}
