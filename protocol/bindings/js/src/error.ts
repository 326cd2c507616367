/** Input that Merel refuses. The message says why. */
export class MerelError extends Error {
  override name = "MerelError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
