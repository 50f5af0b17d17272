// A virtual clock. A step runs it forward, so a 300 ms timer takes no time at all. Between steps it stands
// still, unless the page shares its time with a server (see live.js).

const FRAME = 16;
const MAX_LEAD = 1000; // of the date over a server's
const RealDate = Date;
const sourceOf = Function.prototype.call.bind(Function.prototype.toString);
const report = window.reportError.bind(window);

const realDateNow = RealDate.now;
const FIRST_ID = 1e6;

const clock = {
  now: 0,
  origin: settings.now, // the date when `now` was 0
  isRunning: false, // whether real time moves it
  realAt: realNow(),
  passed: 0, // the part of `now` that real time gave
  reaction: 0, // grows by the delays of the short timers that steps run through, one after another
  reads: 0,
  dateReads: 0,
  timers: new Map(),
  lastId: FIRST_ID,
  fired: new Map(),
};

const serverDate = () => realDateNow() + settings.offset;

// Skipped time puts the date ahead of the server's. It never goes back: it runs at half speed until they meet.
function keepUp() {
  if (!clock.isRunning && settings.offset === null) return;
  const realAt = realNow();
  const elapsed = clock.isRunning ? realAt - clock.realAt : 0;
  Object.assign(clock, {realAt, now: clock.now + elapsed, passed: clock.passed + elapsed});
  if (settings.offset === null) return;
  const level = serverDate() - clock.now;
  clock.origin = Math.min(Math.max(clock.origin - elapsed / 2, level), level + MAX_LEAD);
}

// A page that spins until the time changes must see it change.
function read() {
  keepUp();
  if (++clock.reads > 5000 && !clock.isRunning) clock.now += 0.01;
  return clock.now;
}

function dateNow() {
  const now = read();
  clock.dateReads++;
  // The margin keeps rounding errors from turning a whole number into the one below.
  return Math.floor(clock.origin + now + (settings.offset === null ? 0 : 0.01));
}

function schedule(callback, delay, parameters, repeats = false, due = undefined) {
  const id = ++clock.lastId;
  // The same code with the same delay is the same loop, however often it is scheduled.
  const loop = `${delay} ${sourceOf(callback)}`;
  if (repeats || clock.fired.get(loop) > 4) delay = Math.max(delay, 4);
  keepUp();
  due ??= clock.now + delay;
  clock.timers.set(id, {id, callback, parameters, delay, repeats, loop, due, reaction: clock.reaction + delay});
  setAlarm(due - clock.now);
  return id;
}

const timerFunction = (repeats) => (callback, delay, ...parameters) => {
  const run = typeof callback === 'function' ? callback : () => realSetTimeout(callback);
  return schedule(run, Math.max(delay | 0, 0), () => parameters, repeats);
};
window.setTimeout = timerFunction(false);
window.setInterval = timerFunction(true);
window.requestAnimationFrame = window.webkitRequestAnimationFrame = (callback) => {
  keepUp();
  return schedule(callback, FRAME, () => [clock.now], false, (Math.floor(clock.now / FRAME) + 1) * FRAME);
};
window.requestIdleCallback = (callback) =>
  schedule(callback, FRAME, () => [{didTimeout: false, timeRemaining: () => Math.max(50 - clock.reads++ / 10, 0)}]);
for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame', 'webkitCancelAnimationFrame', 'cancelIdleCallback']) {
  // In a browser that was already running, a page may have set timers before this script came.
  const clearReal = window[name]?.bind(window);
  window[name] = (id) => void (id < FIRST_ID && settings.realTime ? clearReal(id) : clock.timers.delete(Number(id)));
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
Object.defineProperty(Event.prototype, 'timeStamp', {get: () => (keepUp(), clock.now), configurable: true});
Object.defineProperty(performance, 'timeOrigin', {get: () => (keepUp(), clock.origin), configurable: true});
RealDate.now = dateNow;
window.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
  construct: (target, parameters, kind) => Reflect.construct(target, parameters.length ? parameters : [dateNow()], kind),
  apply: () => new RealDate(dateNow()).toString(),
});

// These read the date for themselves.
const dateFormat = Intl.DateTimeFormat.prototype;
const [formatOf, formatToParts] = [Object.getOwnPropertyDescriptor(dateFormat, 'format').get, dateFormat.formatToParts];
Object.defineProperty(dateFormat, 'format', {
  get() {
    const format = formatOf.call(this);
    return (date = dateNow()) => format(date);
  },
});
dateFormat.formatToParts = function (date = dateNow()) { return formatToParts.call(this, date); };
if (window.Temporal) {
  const {Now, Instant} = Temporal;
  const instant = () => Instant.fromEpochMilliseconds(dateNow());
  const zoned = (zone = Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  Object.assign(Now, {instant, zonedDateTimeISO: zoned});
  for (const kind of ['DateTime', 'Date', 'Time']) Now[`plain${kind}ISO`] = (zone) => zoned(zone)[`toPlain${kind}`]();
}

// The browser expires cookies by the real date, so an expiry computed from ours is shifted to match.
const cookie = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
Object.defineProperty(Document.prototype, 'cookie', {
  ...cookie,
  set(text) {
    const shift = (all, name, date) => name + new RealDate(RealDate.parse(date) + realDateNow() - dateNow()).toUTCString();
    cookie.set.call(this, String(text).replace(/(;\s*expires=)([^;]+)/i, shift));
  },
});

function nextTimer(dueOf = ({due}) => due) {
  let next;
  for (const timer of clock.timers.values()) if (!next || dueOf(timer) < dueOf(next)) next = timer;
  return next;
}

function moveClockTo(time) {
  keepUp();
  clock.now = Math.max(clock.now, time);
  clock.reads = 0;
}

function fire(timer) {
  moveClockTo(timer.due);
  clock.fired.set(timer.loop, (clock.fired.get(timer.loop) ?? 0) + 1);
  if (timer.repeats) Object.assign(timer, {due: clock.now + timer.delay, reaction: clock.reaction + timer.delay});
  else clock.timers.delete(timer.id);
  const {lastId, dateReads} = clock;
  try {
    timer.callback.apply(window, timer.parameters());
  } catch (error) {
    report(error);
  }
  if (settings.offset === null || clock.dateReads === dateReads) return;
  // A debounce or an animation asks the date whether its time has come. A slower interval only shows it.
  timer.watchesDate = timer.delay < 100;
  for (let id = lastId + 1; id <= clock.lastId; id++) if (clock.timers.has(id)) clock.timers.get(id).watchesDate = true;
}

// The real time that has to pass before a step may go on to a timer.
function realWaitFor({due, watchesDate}) {
  keepUp();
  if (settings.realTime) return due - clock.now;
  return watchesDate && due > clock.now ? clock.origin + due - serverDate() - MAX_LEAD : 0;
}

// A hand takes time between the events of one action, and pages count on timers firing in between.
listen('pointermove pointerup keyup dragover', (event) => {
  if (settings.realTime || (event.type === 'pointermove' && !event.buttons)) return;
  keepUp();
  const until = clock.now + FRAME;
  for (let timer; (timer = nextTimer()) && timer.due <= until; ) takeTurn(timer);
  moveClockTo(until);
});

configureHooks.push((isNewEpisode) => {
  keepUp();
  Object.assign(clock, {isRunning: settings.following || settings.realTime, realAt: realNow()});
  if (isNewEpisode) {
    clock.timers.clear();
    Object.assign(clock, {now: 0, passed: 0, origin: settings.offset === null ? settings.now : serverDate()});
  } else if (settings.offset === null) {
    clock.origin = Math.max(clock.origin, settings.now - clock.now);
  }
});
