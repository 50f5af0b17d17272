// A virtual clock. Timers fire only when a step runs it forward, so an idle page costs nothing, a slow
// policy misses nothing, and a 300 ms timer takes no time at all.

const FRAME = 16;
const RealDate = Date;
const sourceOf = Function.prototype.call.bind(Function.prototype.toString);
const report = window.reportError.bind(window);

const clock = {now: 0, origin: settings.now, reads: 0, timers: new Map(), lastId: 1e6, fired: new Map()};

// A page that spins until the time changes must see it change.
function read() {
  if (++clock.reads > 5000) clock.now += 0.01;
  return clock.now;
}
const dateNow = () => Math.floor(clock.origin + read());

function schedule(callback, delay, parameters, repeats = false, due = undefined) {
  const id = ++clock.lastId;
  // The same code with the same delay is the same loop, however often it is scheduled.
  const loop = `${delay} ${sourceOf(callback)}`;
  if (repeats || clock.fired.get(loop) > 4) delay = Math.max(delay, 4);
  clock.timers.set(id, {id, callback, parameters, delay, repeats, loop, due: due ?? clock.now + delay});
  return id;
}

const timerFunction = (repeats) => (callback, delay, ...parameters) => {
  const run = typeof callback === 'function' ? callback : () => realSetTimeout(callback);
  return schedule(run, Math.max(delay | 0, 0), () => parameters, repeats);
};
window.setTimeout = timerFunction(false);
window.setInterval = timerFunction(true);
window.requestAnimationFrame = window.webkitRequestAnimationFrame = (callback) =>
  schedule(callback, FRAME, () => [clock.now], false, (Math.floor(clock.now / FRAME) + 1) * FRAME);
window.requestIdleCallback = (callback) =>
  schedule(callback, FRAME, () => [{didTimeout: false, timeRemaining: () => Math.max(50 - clock.reads++ / 10, 0)}]);
for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame', 'webkitCancelAnimationFrame', 'cancelIdleCallback']) {
  window[name] = (id) => void clock.timers.delete(Number(id));
}

const setVirtualTimeout = window.setTimeout;
if (window.Scheduler) {
  Scheduler.prototype.postTask = new Proxy(Scheduler.prototype.postTask, {
    async apply(method, receiver, [task, {delay, ...options} = {}]) {
      if (delay) await {then: (resume) => setVirtualTimeout(resume, delay)};
      return method.call(receiver, task, options);
    },
  });
}

performance.now = read;
Object.defineProperty(Event.prototype, 'timeStamp', {get: () => clock.now, configurable: true});
const realDateNow = RealDate.now;
RealDate.now = dateNow;
window.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
  construct: (target, parameters, kind) => Reflect.construct(target, parameters.length ? parameters : [dateNow()], kind),
  apply: () => new RealDate(dateNow()).toString(),
});

// The browser expires cookies by the real date, so an expiry computed from ours is shifted to match.
const cookie = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
Object.defineProperty(Document.prototype, 'cookie', {
  ...cookie,
  set(text) {
    const shift = (all, name, date) => name + new RealDate(RealDate.parse(date) + realDateNow() - dateNow()).toUTCString();
    cookie.set.call(this, String(text).replace(/(;\s*expires=)([^;]+)/i, shift));
  },
});

function nextTimer() {
  let next;
  for (const timer of clock.timers.values()) if (!next || timer.due < next.due) next = timer;
  return next;
}

function moveClockTo(time) {
  clock.now = Math.max(clock.now, time);
  clock.reads = 0;
}

function fire(timer) {
  moveClockTo(timer.due);
  clock.fired.set(timer.loop, (clock.fired.get(timer.loop) ?? 0) + 1);
  if (timer.repeats) timer.due = clock.now + timer.delay;
  else clock.timers.delete(timer.id);
  try {
    timer.callback.apply(window, timer.parameters());
  } catch (error) {
    report(error);
  }
}

// A hand takes time between the events of one action, and pages count on timers firing in between.
listen('pointermove pointerup keyup dragover', (event) => {
  if (event.type === 'pointermove' && !event.buttons) return;
  const until = clock.now + FRAME;
  for (let timer; (timer = nextTimer()) && timer.due <= until; ) fire(timer);
  moveClockTo(until);
});

configureHooks.push((isNewEpisode) => {
  if (isNewEpisode) {
    clock.timers.clear();
    clock.now = 0;
    clock.origin = settings.now;
  } else {
    clock.origin = Math.max(clock.origin, settings.now - clock.now);
  }
});
