export interface ToastOptions {
  /** An error stays until it is closed. */
  tone?: "info" | "error";
  action?: { label: string; run: () => unknown };
}

export interface Toast extends ToastOptions {
  message: string;
}

let current: Toast | null = null;
const listeners = new Set<() => void>();

function show(next: Toast | null): void {
  current = next;
  for (const listener of listeners) listener();
}

/** Says something briefly at the bottom of the window, in place of what was said before. */
export function toast(message: string, options: ToastOptions = {}): void {
  show({ message, ...options });
}

export function dismissToast(): void {
  show(null);
}

export function currentToast(): Toast | null {
  return current;
}

export function subscribeToToasts(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
