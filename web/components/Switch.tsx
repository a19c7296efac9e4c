import { setParams, params } from '../state/route.js';

/** A checkbox that is a parameter of the URL. */
export function Switch({ param, label, title }: { param: string; label: string; title: string }) {
  const isOn = params.value[param] !== undefined;
  return (
    <label class="code-switch" title={title}>
      <input
        type="checkbox"
        checked={isOn}
        onChange={() => setParams({ [param]: isOn ? undefined : 1 })}
      />
      {label}
    </label>
  );
}

export function ExplicitSwitch() {
  return (
    <Switch param="explicit" label="Hidden details" title="Also print what TVMScript leaves out" />
  );
}
