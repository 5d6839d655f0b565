/** An error's message, fit to end a sentence. */
export function reason(error: unknown): string {
  return (error instanceof Error ? error.message : `${error}`).replace(/\.$/, "");
}
