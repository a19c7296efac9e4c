// What is open, and how it is compared.
import type { Inputs, Source } from '../protocol/messages.js';
import { Store, useStore } from './store.js';

export interface OpenFile extends Source {
  /** Such as "TVM 0.27, 3 functions". */
  readonly summary: string;
  /** A whole MetaSchedule database, which only the Workloads view can show. */
  readonly isDatabase: boolean;
}

interface Session extends Inputs {
  readonly files: readonly OpenFile[];
}

export const session = new Store<Session>({
  files: [],
  options: {
    mapFreeVars: true,
    mapKeyVars: true,
    skipTensorContent: false,
    ignoreIntWidth: false,
    ignorePrivateNames: false,
    ignoreAttrs: [],
  },
});

export function useSession(): Session {
  return useStore(session);
}

export function setOptions(changes: Partial<Session['options']>): void {
  session.set({ ...session.value, options: { ...session.value.options, ...changes } });
}
