// The work in progress and the latest error, both shown by the shell.
import { signal } from '@preact/signals';

export class Cancelled extends Error {
  constructor() {
    super('Cancelled.');
  }
}

interface Task {
  label: string;
  readonly cancel: () => void;
}

export const tasks = signal<readonly Task[]>([]);

/** Shows `label` beside the Cancel button until `end` is called. */
export function beginTask(label: string, cancel: () => void) {
  const task: Task = { label, cancel };
  tasks.value = [...tasks.value, task];
  return {
    update(text: string): void {
      task.label = text;
      tasks.value = [...tasks.value];
    },
    end: () => void (tasks.value = tasks.value.filter((other) => other !== task)),
  };
}

export function cancelTasks(): void {
  for (const task of tasks.value) task.cancel();
}

export const problem = signal<string | undefined>(undefined);

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows an error in the banner. */
export function showError(error: unknown): void {
  if (!(error instanceof Cancelled)) problem.value = messageOf(error);
}
