// What a page has begun that takes real time. activity.py follows its requests, with the hints given here.

const LONGEST_REAL_WAIT = 3000;
const WORKER_REPLY = 1000;
const QUICK_BODY = 250;

// The network events name a request's caller. By this one, activity.py knows that no action is behind it.
function guiGymUnprompted(...call) {
  return Reflect.apply(...call);
}

let requested = false;
let isUnprompted = false;
const senders = [[window, 'fetch'], [XMLHttpRequest.prototype, 'send'], [WebSocket.prototype, 'send'], [Navigator.prototype, 'sendBeacon']];
for (const [owner, name] of senders) {
  owner[name] = new Proxy(owner[name], {
    apply(...call) {
      requested = true;
      return isUnprompted ? guiGymUnprompted(...call) : Reflect.apply(...call);
    },
  });
}

// Work that takes real time, and that the network events do not show.
const jobs = new Set();
const cutShort = () => (round.isCutShort = true);
function expectJob(promise, limit = LONGEST_REAL_WAIT, onTimeout = cutShort) {
  const job = new RealPromise((resolve) => {
    const timer = realSetTimeout(() => resolve(onTimeout()), limit);
    const done = () => resolve(realClearTimeout(timer));
    promise.then(done, done);
  }).then(() => jobs.delete(job));
  jobs.add(job);
}
const firstEvent = (target, types) =>
  new RealPromise((resolve) => types.split(' ').forEach((type) => target.addEventListener(type, resolve, {once: true})));

// A reply's body is awaited only if the page reads it.
const bodiesRead = new Set(); // their URLs
for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'bytes', 'formData']) {
  watch(Blob.prototype, name, (promise) => expectJob(promise));
  watch(Response.prototype, name, (promise, {url}) => (bodiesRead.add(url), expectJob(promise, QUICK_BODY, () => {})));
}
const streamUrls = new WeakMap();
const bodyOf = Object.getOwnPropertyDescriptor(Response.prototype, 'body').get;
Object.defineProperty(Response.prototype, 'body', {
  get() {
    const stream = bodyOf.call(this);
    if (stream) streamUrls.set(stream, this.url);
    return stream;
  },
});
for (const name of ['getReader', 'pipeTo', 'pipeThrough', 'values', Symbol.asyncIterator]) {
  watch(ReadableStream.prototype, name, (_, stream) => streamUrls.has(stream) && bodiesRead.add(streamUrls.get(stream)));
}

for (const name of ['digest', 'encrypt', 'decrypt', 'sign', 'verify', 'deriveBits', 'deriveKey', 'importKey']) {
  watch(window.SubtleCrypto?.prototype, name, (promise) => expectJob(promise));
}
for (const name of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer', 'readAsBinaryString']) {
  watch(FileReader.prototype, name, (_, reader) => expectJob(firstEvent(reader, 'loadend')));
}
watch(HTMLImageElement.prototype, 'decode', (promise) => expectJob(promise));
watch(IDBFactory.prototype, 'open', (request) => expectJob(firstEvent(request, 'success error blocked')));
watch(IDBDatabase.prototype, 'transaction', (transaction) => expectJob(firstEvent(transaction, 'complete abort')));
const silentWorkers = new WeakSet();
const overdue = () => (round.overdueWorkers ??= new Set());
watch(Worker.prototype, 'postMessage', (_, worker) => {
  if (silentWorkers.has(worker)) return;
  const reply = firstEvent(worker, 'message error');
  reply.then(() => [silentWorkers, overdue()].forEach((workers) => workers.delete(worker)));
  expectJob(reply, WORKER_REPLY, () => [silentWorkers, overdue()].forEach((workers) => workers.add(worker)));
});

// A download is announced by nothing else until it begins, which a slow server puts off.
const downloadClicks = [];
const takeDownloads = () => downloadClicks.splice(0).filter((click) => !click.defaultPrevented).length;
function announceDownload(link, click = {}) {
  if (!link?.matches?.('a[download][href]')) return;
  post('download');
  // Another origin's file comes by a navigation, and a blob at once.
  const isFromServer = link.origin === window.origin && link.protocol.startsWith('http');
  if (isFromServer && !(click.ctrlKey || click.metaKey || click.shiftKey)) downloadClicks.push(click);
}
watch(HTMLElement.prototype, 'click', (_, element) => announceDownload(element));
listen('click', (event) => announceDownload(event.composedPath().find((node) => node.localName === 'a'), event));
