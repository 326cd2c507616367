/**
 * 32-bit FNV-1a, for the page and for build.js. Browsers offer their own digests only over HTTPS.
 * @param {Uint8Array} bytes
 * @returns {number}
 */
export function checksum(bytes) {
  return bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
}
