// The comparison of two runs as text.
import { type ComparedStep, type FunctionDivergence, internal, type TraceComparison } from 'irlens';
import { counted, escapeControls, type Paint } from '../text.js';

type Names = readonly [left: string, right: string];

/** In one line. */
const MOST_LISTED = 8;

function listed(items: readonly string[], all = false): string {
  if (all || items.length <= MOST_LISTED + 1) return items.join(', ');
  return `${items.slice(0, MOST_LISTED).join(', ')} and ${items.length - MOST_LISTED} more`;
}

const titleOf = ({ pass, before }: ComparedStep) => (before ? `before ${pass}` : pass);
const nameOf = ({ names }: FunctionDivergence) => names.join(' → ') || '(top level)';

function caveatsOf(step: ComparedStep, index: number, [left, right]: Names): string[] {
  const [has, lacks] = step.only === 'left' ? [left, right] : [right, left];
  const caveats = [];
  if (step.before) {
    const where = index === 0 ? 'Their inputs differ' : 'The difference arose between two passes';
    caveats.push(`${where}, so no pass is to blame.`);
  } else {
    if (step.only) caveats.push(`${has} runs this pass here, and ${lacks} does not.`);
    if (index === 0)
      caveats.push('These are the first dumps, so the inputs may have differed too.');
  }
  if (step.afterGap) caveats.push('Dumps just before these are unreadable, and may be to blame.');
  return caveats;
}

/** The answer in sentences, not yet escaped. `subject` is what it was narrowed to, if anything. */
export function verdictLines(result: TraceComparison, names: Names, subject?: string): string[] {
  const { divergence, steps, step } = result;
  const runs = names.join(' and ');
  const omissions = internal.notComparedLines(result.notCompared);
  if (divergence === null || step === null) {
    const scope = `${subject ? ` in ${subject}` : ''} over ${counted(steps.length, 'stage')}`;
    const note = result.approximate ? ' (approximate)' : '';
    return [`${runs}: no lasting difference${scope}${note}.`, ...omissions];
  }
  const { pass, functions, orderOnly } = divergence;
  const where = functions.length > 0 ? `in ${listed(functions)}` : 'outside their functions';
  return [
    `${runs} diverge ${steps[step].before ? 'before' : 'at'} ${pass}, ${where}.`,
    ...(orderOnly ? ['Only the order of statements differs, here and in every later stage.'] : []),
    ...caveatsOf(steps[step], step, names),
    ...omissions,
  ];
}

function grouped(
  outcomes: readonly FunctionDivergence[],
  label: (outcome: FunctionDivergence) => string,
  all: boolean,
): string[] {
  const groups = new Map<string, { title: string; members: string[] }>();
  for (const outcome of outcomes) {
    const title = label(outcome) + (outcome.orderOnly ? ' (order only)' : '');
    const key = `${outcome.step} ${title}`;
    if (!groups.has(key)) groups.set(key, { title, members: [] });
    groups.get(key)!.members.push(nameOf(outcome));
  }
  return [...groups.values()].map(({ title, members }) => `${title}: ${listed(members, all)}`);
}

export function historyLines(
  { steps, lasting, vanished }: TraceComparison,
  names: Names,
  paint: Paint,
  all: boolean,
): string[] {
  const start = ({ step }: FunctionDivergence) => titleOf(steps[step]);
  const span = (each: FunctionDivergence) =>
    `from ${start(each)} until ${titleOf(steps[each.until!])}`;
  const alone = (['left', 'right'] as const).flatMap((side, i) => {
    const passes = steps.filter(({ only, before }) => only === side && !before).map(titleOf);
    return passes.length > 0 ? [`${names[i]}: ${listed(passes, all)}`] : [];
  });
  const sections = {
    'Where each function first differs for good': grouped(lasting, start, all),
    'Differences that vanish, and are not blamed': grouped(vanished, span, all),
    'Passes that only one run has': alone,
  };
  return Object.entries(sections).flatMap(([title, lines]) =>
    lines.length > 0
      ? ['', paint('bold', title), ...lines.map((line) => `  ${escapeControls(line)}`)]
      : [],
  );
}
