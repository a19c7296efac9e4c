import open from 'open';
import { defineCommand, ExitStatus } from '../command.js';
import { COMPARE_FLAGS } from '../compare-flags.js';
import { UsageError } from '../errors.js';
import { runPayload } from '../explorer/folder-payload.js';
import { DEFAULT_PORT, serveExplorer } from '../explorer/server.js';
import { type LaunchFlags, type Payload, readPayload } from '../explorer/site.js';
import { DumpReader, INPUT_FLAGS } from '../input.js';
import { printLines } from '../output.js';
import { isFolder } from '../passes/folder.js';
import { isLog } from '../passes/log.js';
import { openSource } from '../passes/source.js';

function portOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new UsageError(`option '--port' takes a number from 0 to 65535; found '${text}'`);
}

async function payloadOf(files: readonly string[], flags: LaunchFlags): Promise<Payload> {
  let opensRuns = files.length > 0;
  for (const file of files) opensRuns &&= isFolder(file) || (await isLog(file));
  if (!opensRuns) return readPayload(files, flags);
  const reader = await DumpReader.create(flags);
  return runPayload(await Promise.all(files.map((file) => openSource(file, reader))), flags);
}

export const command = defineCommand({
  operands: '[FILE... | DIR...]',
  description: [
    'Serves the explorer to this machine only, prints its URL, and opens it in your browser.',
    'Two dumps open on their diff, and one on its call graph and functions.',
    'One or two MetaSchedule databases open on a list of their workloads.',
    'A folder of dumps, or a log of passes, opens as a grid of functions and passes.',
    'Two of them open on where the two runs part.',
  ],
  flags: {
    port: {
      type: 'string',
      placeholder: 'N',
      help: `the port; 0 picks a free one. By default ${DEFAULT_PORT}, if that is free`,
    },
    'no-open': { type: 'boolean', help: 'do not open a browser' },
    ...COMPARE_FLAGS,
    ...INPUT_FLAGS,
  },

  async run(files, flags) {
    if (files.length > 2) throw new UsageError(`expected at most two files, found ${files.length}`);
    const port = portOf(flags.port);
    const url = await serveExplorer(await payloadOf(files, flags), port);
    await printLines([`The explorer is at ${url}`, 'Press Ctrl+C to stop.']);
    // Failure is quiet: the URL has been printed, and many machines have no desktop.
    if (!flags['no-open']) await open(url).catch(() => {});
    // The server keeps the process alive.
    return ExitStatus.Success;
  },
});
