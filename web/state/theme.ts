// Light or dark: the system's choice, until the user makes one.
import { Store } from './store.js';

type Theme = 'light' | 'dark';

const KEY = 'irlens-theme';
const system = matchMedia('(prefers-color-scheme: dark)');

function preferred(): Theme {
  try {
    const saved = localStorage.getItem(KEY);
    if (saved === 'light' || saved === 'dark') return saved;
  } catch {
    // Storage can be forbidden, notably on file://.
  }
  return system.matches ? 'dark' : 'light';
}

export const theme = new Store(preferred());

const apply = () => void (document.documentElement.dataset.theme = theme.value);
apply();
theme.subscribe(apply);
system.addEventListener('change', () => theme.set(preferred()));

export function toggleTheme(): void {
  theme.set(theme.value === 'dark' ? 'light' : 'dark');
  try {
    localStorage.setItem(KEY, theme.value);
  } catch {
    // The choice then lasts as long as the page.
  }
}
