import { tracePasses } from 'irlens';
import type { Reading } from '../../protocol/messages.js';
import type { Folder } from '../../state/folder.js';
import { type Context, type Handlers, readDump } from '../../worker/context.js';

export const handlers = {
  trace({ options, progress }: Context, { files, missing = [], stages }: Folder, reading: Reading) {
    const read = async (name: string) => {
      const file = files.find((other) => other.name === name);
      if (file) return (await readDump(file, reading)).value;
      throw new Error(missing.find((other) => other.name === name)?.message);
    };
    return tracePasses(stages ?? [...files, ...missing].map(({ name }) => name), read, {
      ...options,
      onProgress: ({ file, done, total }) => progress(`Reading ${file} (${done + 1} of ${total})`),
    });
  },
} satisfies Handlers;
