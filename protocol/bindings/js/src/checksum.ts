/** 32-bit FNV-1a. build.js runs this too. */
export function checksum(bytes: Uint8Array): number {
  let sum = 0x811c9dc5 | 0;
  // A plain loop, as this runs before the JIT has warmed up.
  for (let at = 0; at < bytes.length; ++at) sum = Math.imul(sum ^ (bytes[at] as number), 0x01000193);
  return sum;
}
