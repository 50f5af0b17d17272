// Run the clock forward until the page is at rest. settle.py calls this, and waits for the network.

// A loop that is still going this long after an action is endless: a clock, a poll, a game.
const LONGEST_REACTION = 3000;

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

let scrolls = 0;
listen('scroll', () => scrolls++);

const endless = new Set();
const restless = new Set(); // endless loops that change the page all the time
const drawing = new Set(); // loops whose last turn changed the page
let round = {};
let atRest = 0;
configureHooks.push((isNewEpisode) => isNewEpisode && [endless, restless, drawing, restsUntil].forEach((loops) => loops.clear()));

// An endless loop gets one turn in each step, and more while it draws something new.
function holdsStep({delay, loop}) {
  if (delay > settings.short || (settings.realTime && endless.has(loop))) return false;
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
  for (const loops of [endless, restless, drawing, restsUntil]) loops.forEach((_, loop) => pending.has(loop) || loops.delete(loop));
}

// Real time moves a running clock too, and a slow server must not use up the time that a reaction may take.
const isPastReaction = ({due, delay, reaction}) =>
  clock.isRunning ? delay <= settings.short && reaction > round.lastReaction : due > round.most;

function allowReaction(duration) {
  Object.assign(round, {
    most: clock.now + duration + LONGEST_REACTION,
    lastReaction: clock.reaction + duration + LONGEST_REACTION,
    over: false,
  });
}

async function runTimers(followThrough, hurry) {
  let stopWorking = realNow() + settings.work;
  const stopSleeping = realNow() + Math.max(round.most - clock.now, LONGEST_REACTION) + settings.short;
  const sleep = async (delay) => {
    const began = realNow();
    await realSleep(Math.min(Math.ceil(delay), FRAME));
    if (began < stopSleeping) stopWorking += realNow() - began;
  };
  for (;;) {
    holdTimers();
    await nextTurn();
    if (jobs.size && !hurry) await RealPromise.race(jobs);
    // Timers wait for a request, or its time-out would fire before its reply.
    if ((requested || jobs.size) && !hurry) return false;
    const timer = nextTimer();
    const holding = followThrough ? [...clock.timers.values()].filter(holdsStep) : [];
    const mayGoOn = followThrough && !round.over && realNow() < stopWorking;
    if (!timer || (timer.due > round.least && !holding.length)) {
      if (!settings.realTime) {
        if (followThrough && !round.over && finishShortAnimations() && mayGoOn && ++round.finishes < 20) continue;
      } else if (read() < round.least || (mayGoOn && realNow() < stopSleeping && finiteAnimations().some(endsSoon))) {
        await sleep(FRAME);
        continue;
      }
      return true;
    }
    if (isPastReaction(timer) || realNow() > stopWorking) {
      round.isCutShort ||= !isPastReaction(timer) && holding.some(({loop}) => !endless.has(loop));
      markEndless(holding);
      if (followThrough && !settings.realTime) finishShortAnimations();
      round.over = true;
      return true;
    }
    const wait = endless.has(timer.loop) && !settings.realTime ? 0 : realWaitFor(timer);
    if (wait > 0) {
      await sleep(wait);
      continue;
    }
    if (timer.delay <= settings.short) clock.reaction = Math.max(clock.reaction, timer.reaction);
    const before = mutationCount();
    takeTurn(timer);
    await nextTurn();
    if (mutationCount() > before) drawing.add(timer.loop);
    else drawing.delete(timer.loop);
  }
}

// With `hurry` it waits for nothing but timers. `anew` gives a reply that is late a whole reaction's time again.
gym.settle = async (id, duration, followThrough, hurry, anew) => {
  if (!scriptsRun()) return null;
  keepUp();
  if (round.id !== id) {
    round = {id, moved: clock.now - clock.passed, least: clock.now + duration, finishes: 0};
    allowReaction(duration);
    clock.fired.clear();
    listenAgain();
    observe(document); // a new tab or frame keeps its window, and this script, when its first page arrives
  } else if (anew) {
    allowReaction(Math.max(round.least - clock.now, 0));
  }
  if (clock.isRunning) round.least = Math.max(round.least, clock.now); // a loop that rested may have a reply to draw
  isWaiting &&= !followThrough;
  const done = await runTimers(followThrough, hurry);
  requested = false;
  if (done) {
    moveClockTo(round.least);
    advanceMotion(clock.now - clock.passed - round.moved);
    [round.moved, motionPassed] = [clock.now - clock.passed, clock.passed];
    if (followThrough) forgetEndedLoops();
    atRest = mutationCount() + scrolls;
    round.lastTimer = clock.lastId;
  }
  holdTimers();
  const reading = [...bodiesRead];
  bodiesRead.clear();
  const unfinished = {isCutShort: round.isCutShort, lacksReply: overdue().size > 0};
  return {again: !done, now: clock.origin + clock.now, reading, downloads: takeDownloads(), ...unfinished};
};

// Whether anything has begun since the page came to rest.
gym.stirred = async () => {
  if (!scriptsRun()) return false;
  await nextTurn();
  const newTimers = [...clock.timers.values()].some((timer) => timer.id > (round.lastTimer ?? 0) && holdsStep(timer));
  return newTimers || requested || jobs.size > 0 || mutationCount() + scrolls !== atRest || finiteAnimations().some(endsSoon);
};
