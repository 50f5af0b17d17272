// While the clock runs, timers also fire by themselves: between steps, and while a step waits for the server.

const FAST_LOOP = 50;
const REST = 250;
const realQueueMicrotask = window.queueMicrotask.bind(window);

let alarm = {at: Infinity, id: 0};
let heldUntil = 0;
let isRinging = false;
let isWaiting = false; // in a WAIT
let motionPassed = 0;

// An endless drawing loop that nobody looks at need not keep a core busy.
const restsUntil = new Map(); // by loop
const nextTurnOf = ({due, loop}) => (isWaiting || settings.realTime ? due : Math.max(due, restsUntil.get(loop) ?? 0));

function setAlarm(delay) {
  if (!clock.isRunning || realNow() + delay >= alarm.at) return;
  realClearTimeout(alarm.id);
  alarm = {at: realNow() + delay, id: realSetTimeout(ring, Math.ceil(delay))};
}

// A step runs the timers itself, and then needs the page to hold still for its picture.
function holdTimers() {
  const delay = settings.realTime ? 2 * FRAME : 500;
  heldUntil = realNow() + delay;
  setAlarm(delay);
}

// No step waits for a long timer or an endless loop, so their requests are not an action's own.
function takeTurn(timer, isRoutine = false) {
  isUnprompted = isRoutine || timer.delay > settings.short || endless.has(timer.loop);
  // A request may follow some `await`s. All of these pass before any other event is handled.
  const endAfter = (turns) => (turns ? realQueueMicrotask(() => endAfter(turns - 1)) : (isUnprompted = false));
  if (isUnprompted) endAfter(30);
  fire(timer);
}

async function ring() {
  alarm.at = Infinity;
  if (isRinging) return;
  isRinging = true;
  for (let timer; clock.isRunning && (timer = nextTimer(nextTurnOf)); ) {
    keepUp();
    const wait = Math.max(nextTurnOf(timer) - clock.now, heldUntil - realNow());
    if (wait > 0) {
      setAlarm(wait);
      break;
    }
    const [isEndless, changes] = [endless.has(timer.loop), mutationCount()];
    if (isEndless && timer.delay < FAST_LOOP) restsUntil.set(timer.loop, clock.now + REST);
    takeTurn(timer, clock.fired.get(timer.loop) > 1);
    await nextTurn();
    if (isEndless) atRest += mutationCount() - changes; // no reason for another picture
  }
  isRinging = false;
}

function catchUp() {
  keepUp();
  if (clock.isRunning || isWaiting) advanceMotion(Math.max(clock.passed - motionPassed, 0));
  motionPassed = clock.passed;
  setAlarm(0);
}
configureHooks.push((isNewEpisode) => (isNewEpisode ? setAlarm(0) : catchUp()));

// Called again and again during a WAIT that passes real time.
gym.wait = () => {
  if (!scriptsRun()) return;
  [isWaiting, heldUntil] = [true, 0];
  catchUp();
};
