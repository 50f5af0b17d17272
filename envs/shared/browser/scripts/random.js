// Seeded randomness. `crypto` is seeded only for tasks: on a live site it guards real secrets.

let randomState = 0;
function random() {
  randomState = (randomState + 0x9e3779b9) | 0;
  let mixed = Math.imul(randomState ^ (randomState >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

function seedCrypto() {
  const byte = () => Math.floor(random() * 256);
  crypto.getRandomValues = (array) => {
    new Uint8Array(array.buffer, array.byteOffset, array.byteLength).forEach((_, index, bytes) => (bytes[index] = byte()));
    return array;
  };
  const digit = (mark) => (mark === 'x' ? byte() % 16 : 8 + (byte() % 4)).toString(16);
  if (crypto.randomUUID) crypto.randomUUID = () => 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
}

configureHooks.push((isNewEpisode) => {
  if (!isNewEpisode || !settings.seeded) return;
  randomState = 0;
  // The origin is left out, because a service's port differs from env to env.
  for (const character of settings.seed + location.pathname) randomState = (Math.imul(randomState, 31) + character.codePointAt(0)) | 0;
  Math.random = random;
  if (!settings.realClock) seedCrypto();
});
