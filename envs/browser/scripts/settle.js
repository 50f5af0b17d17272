// Run the clock forward until the page is at rest. settle.py calls this, and waits for the network.

// A loop that is still going this long after an action is endless: a clock, a poll, a game.
const LONGEST_REACTION = 3000;
const LONGEST_REAL_WAIT = 3000;
const WORKER_REPLY = 1000;

// In a sandboxed frame no callback ever runs, ours included. Nor does one while a new tab is being set up.
let probeHeard = false;
const probe = new EventTarget();
probe.addEventListener('probe', () => (probeHeard = true));
const scriptsRun = () => probeHeard || (probe.dispatchEvent(new Event('probe')) && probeHeard);

const turns = new MessageChannel();
const waitingForTurn = [];
turns.port1.onmessage = () => waitingForTurn.shift()();
const RealPromise = Promise;
const nextTurn = () => new RealPromise((resolve) => turns.port2.postMessage(waitingForTurn.push(resolve)));

let requested = false;
for (const [owner, name] of [[window, 'fetch'], [XMLHttpRequest.prototype, 'send'], [WebSocket.prototype, 'send']]) {
  watch(owner, name, () => (requested = true));
}

// Work that takes real time, and that the network events do not show.
const jobs = new Set();
function expectJob(promise, limit = LONGEST_REAL_WAIT, onTimeout = () => {}) {
  const job = new RealPromise((resolve) => {
    const timer = realSetTimeout(() => resolve(onTimeout()), limit);
    const done = () => resolve(realClearTimeout(timer));
    promise.then(done, done);
  }).then(() => jobs.delete(job));
  jobs.add(job);
}
const firstEvent = (target, types) =>
  new RealPromise((resolve) => types.split(' ').forEach((type) => target.addEventListener(type, resolve, {once: true})));

for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'formData']) {
  for (const owner of [Response.prototype, Blob.prototype]) watch(owner, name, (promise) => expectJob(promise));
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
watch(Worker.prototype, 'postMessage', (_, worker) => {
  if (!silentWorkers.has(worker)) expectJob(firstEvent(worker, 'message error'), WORKER_REPLY, () => silentWorkers.add(worker));
});

// A download is announced by nothing else until it begins.
const announceDownload = (link) => link?.matches?.('a[download][href]') && post('download');
watch(HTMLElement.prototype, 'click', (_, element) => announceDownload(element));
listen('click', (event) => announceDownload(event.composedPath().find((node) => node.localName === 'a')));

let scrolls = 0;
listen('scroll', () => scrolls++);

const endless = new Set();
const restless = new Set(); // endless loops that change the page all the time
const drawing = new Set(); // loops whose last turn changed the page
let round = {};
let atRest = 0;
configureHooks.push((isNewEpisode) => isNewEpisode && [endless, restless, drawing].forEach((loops) => loops.clear()));

// An endless loop gets one turn in each step, and more while it draws something new.
function holdsStep({delay, loop}) {
  if (delay > settings.short) return false;
  return !endless.has(loop) || !clock.fired.has(loop) || (drawing.has(loop) && !restless.has(loop));
}

function markEndless(timers) {
  for (const {loop} of timers) {
    if (!(clock.fired.get(loop) > 1)) continue;
    endless.add(loop);
    if (drawing.has(loop)) restless.add(loop);
  }
}

function forgetEndedLoops() {
  const pending = new Set([...clock.timers.values()].map(({loop}) => loop));
  for (const loops of [endless, restless, drawing]) loops.forEach((loop) => pending.has(loop) || loops.delete(loop));
}

async function runTimers(followThrough, hurry) {
  const stopWorking = realNow() + settings.work;
  for (;;) {
    await nextTurn();
    if (jobs.size && !hurry) await RealPromise.race(jobs);
    // Timers wait for a request, or its time-out would fire before its reply.
    if ((requested || jobs.size) && !hurry) return false;
    const timer = nextTimer();
    const holding = followThrough ? [...clock.timers.values()].filter(holdsStep) : [];
    if (!timer || (timer.due > round.least && !holding.length)) {
      if (followThrough && !round.over && finishShortAnimations() && realNow() < stopWorking && ++round.finishes < 20) continue;
      return true;
    }
    if (timer.due > round.most || realNow() > stopWorking || (hurry && timer.due > round.least)) {
      markEndless(holding);
      if (followThrough) finishShortAnimations();
      round.over = true;
      return true;
    }
    const before = mutationCount();
    fire(timer);
    await nextTurn();
    if (mutationCount() > before) drawing.add(timer.loop);
    else drawing.delete(timer.loop);
  }
}

gym.settle = async (id, duration, followThrough, hurry) => {
  if (!scriptsRun()) return null;
  if (round.id !== id) {
    round = {id, moved: clock.now, least: clock.now + duration, most: clock.now + duration + LONGEST_REACTION, finishes: 0};
    clock.fired.clear();
    listenAgain();
    observe(document); // a new tab or frame keeps its window, and this script, when its first page arrives
  }
  const done = await runTimers(followThrough, hurry);
  requested = false;
  if (done) {
    moveClockTo(round.least);
    advanceMotion(clock.now - round.moved);
    round.moved = clock.now;
    if (followThrough) forgetEndedLoops();
    atRest = mutationCount() + scrolls;
    round.lastTimer = clock.lastId;
  }
  return {again: !done, now: clock.origin + clock.now};
};

// Whether anything has begun since the page came to rest.
gym.stirred = async () => {
  if (!scriptsRun()) return false;
  await nextTurn();
  const newTimers = [...clock.timers.values()].some((timer) => timer.id > (round.lastTimer ?? 0) && holdsStep(timer));
  return newTimers || requested || jobs.size > 0 || mutationCount() + scrolls !== atRest || finiteAnimations().some(endsSoon);
};
