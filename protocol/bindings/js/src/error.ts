/** Input that Merel refuses. The message says why. */
export class MerelError extends Error {
  override name = "MerelError";
}
