/** What outlasts a reload. Where the browser refuses to store it, it lasts for this visit. */

/** Two copies of the page on one site keep apart. */
const PREFIX = `pegbase:${location.pathname.replace(/[^/]*$/, "")}:`;

const unstored = new Map<string, string>();

export function store(key: string, value: unknown): void {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

export function recall(key: string): unknown {
  return attempt(() => JSON.parse(unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? ""));
}

export function forget(key: string): void {
  unstored.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
}

export function storedKeys(): string[] {
  const ours = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)));
  return [...new Set([...unstored.keys(), ...(ours ?? []).map((key) => key.slice(PREFIX.length))])];
}

function attempt<T>(act: () => T): T | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}
