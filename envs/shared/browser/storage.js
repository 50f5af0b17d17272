// Fills one origin's storage from its entry in a Playwright storage state (see storage.py).

const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
const TYPED_ARRAYS = {
  i8: Int8Array, ui8: Uint8Array, ui8c: Uint8ClampedArray, i16: Int16Array, ui16: Uint16Array, i32: Int32Array,
  ui32: Uint32Array, f32: Float32Array, f64: Float64Array, bi64: BigInt64Array, bui64: BigUint64Array,
};
const SCALARS = {
  v: (name) => (name === 'null' ? null : name === 'undefined' ? undefined : Number(name)),
  d: (text) => new Date(text),
  bi: BigInt,
  r: ({p, f}) => new RegExp(p, f),
  e: ({n, m}) => Object.assign(new Error(m), {name: n}),
  ta: ({b, k}) => new TYPED_ARRAYS[k](bytesOf(b).buffer),
  ab: ({b}) => bytesOf(b).buffer,
};
const pairs = (flat) => flat.flatMap((key, index) => (index % 2 ? [] : [[key, flat[index + 1]]]));

// What JSON cannot hold is tagged. A container is {a: items, id} or {o: [{k, v}], id}, or from newer
// Playwrights a list that begins with its tag. {ref: n} is the nth container.
function decode(saved, containers = []) {
  if (saved === null || typeof saved !== 'object') return saved;
  if ('ref' in saved) return containers[saved.ref - 1];
  const isList = Array.isArray(saved);
  const tag = isList ? saved[0] : Object.keys(saved).find((key) => key !== 'id');
  if (!isList && SCALARS[tag]) return SCALARS[tag](saved[tag]);
  const Container = {a: Array, o: Object, m: Map, s: Set}[tag];
  if (!Container) throw new Error('IndexedDB holds a kind of value that is not known');
  const flat = isList ? saved.slice(1) : saved[tag].flatMap((item) => (/[om]/.test(tag) ? [item.k, item.v] : [item]));
  const container = new Container();
  containers.push(container);
  const items = flat.map((item) => decode(item, containers));
  if (tag === 'a') items.forEach((item) => container.push(item));
  if (tag === 's') items.forEach((item) => container.add(item));
  if (tag === 'm') pairs(items).forEach(([key, value]) => container.set(key, value));
  if (tag === 'o') pairs(items).forEach(([key, value]) => (container[key] = value));
  return container;
}

const part = (record, name) => (name in record ? record[name] : decode(record[`${name}Encoded`]));
const keyPathOf = (owner) => owner.keyPathArray ?? owner.keyPath;

// The upgrade is one transaction, so the database opens only once every record is stored.
const fillDatabase = ({name, version, stores}) => new Promise((resolve, reject) => {
  const opening = indexedDB.open(name, version);
  opening.onerror = () => reject(opening.error);
  opening.onsuccess = () => resolve(opening.result.close());
  opening.onupgradeneeded = () => {
    try {
      for (const saved of stores) {
        const store = opening.result.createObjectStore(saved.name, {keyPath: keyPathOf(saved), autoIncrement: saved.autoIncrement});
        saved.indexes.forEach((index) => store.createIndex(index.name, keyPathOf(index), index));
        saved.records.forEach((record) => store.put(part(record, 'value'), part(record, 'key')));
      }
    } catch (error) {
      reject(error);
    }
  };
});

async function writeFile({path, type, base64}) {
  const names = path.split('/');
  const fileName = type === 'file' && names.pop();
  let folder = await navigator.storage.getDirectory();
  for (const name of names) folder = await folder.getDirectoryHandle(name, {create: true});
  if (!fileName) return;
  const stream = await (await folder.getFileHandle(fileName, {create: true})).createWritable();
  await stream.write(bytesOf(base64));
  await stream.close();
}

// Returns what went wrong, if anything did.
async function restore(origin) {
  try {
    origin.localStorage.forEach(({name, value}) => localStorage.setItem(name, value));
    for (const database of origin.indexedDB) await fillDatabase(database);
    for (const entry of origin.opfs) await writeFile(entry);
  } catch (error) {
    return error.name === 'Error' ? error.message : error.name; // the browser's own messages quote the data
  }
}
