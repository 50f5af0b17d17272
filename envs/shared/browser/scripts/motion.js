// Animations and the caret. Except in real time, Chromium's own timeline is stopped (see tab.py), so they move only here.

// A sheet belongs to one document, and a new tab's window outlives its first.
const caretSheets = new WeakMap();
function holdCaret() {
  if (document.adoptedStyleSheets.includes(caretSheets.get(document))) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(':root { caret-animation: manual !important; }');
  caretSheets.set(document, sheet);
  document.adoptedStyleSheets.push(sheet);
}

// Endless animations are left out: they stay on their first frame.
function finiteAnimations() {
  return allRoots()
    .flatMap((root) => root.getAnimations())
    .filter(({playState, playbackRate, timeline}) => playState === 'running' && playbackRate && timeline instanceof DocumentTimeline)
    .map((animation) => {
      const time = animation.currentTime ?? 0;
      const left = animation.playbackRate > 0 ? (animation.effect?.getComputedTiming().endTime ?? 0) - time : time;
      return {animation, left: left / Math.abs(animation.playbackRate)};
    })
    .filter(({left}) => left < Infinity);
}

// Chromium goes on drawing an endless animation even on a stopped timeline, unless its own rate is 0.
const heldRates = new WeakMap();
function holdEndlessAnimations() {
  for (const animation of allRoots().flatMap((root) => root.getAnimations())) {
    const isHeld = !settings.realTime && animation.effect?.getComputedTiming().endTime === Infinity;
    if (isHeld && animation.playbackRate) {
      heldRates.set(animation, animation.playbackRate);
      animation.playbackRate = 0;
    } else if (!isHeld && heldRates.has(animation)) {
      animation.playbackRate = heldRates.get(animation);
      heldRates.delete(animation);
    }
  }
  for (const marquee of document.getElementsByTagName('marquee')) settings.realTime ? marquee.start() : marquee.stop();
}

// A longer animation, such as a toast that fades after five seconds, keeps pace with the clock instead.
const endsSoon = ({left}) => left <= 2 * settings.short;

function finishShortAnimations() {
  const short = finiteAnimations().filter(endsSoon);
  short.forEach(({animation}) => animation.finish());
  return short.length > 0;
}

// A screenshot taken during a view transition never returns, so each goes straight to its end.
function skipViewTransition(transition) {
  if (settings.realTime) return;
  transition.ready.catch(() => {});
  Object.defineProperty(transition, 'ready', {value: transition.updateCallbackDone}); // skipping rejects the real one
  transition.skipTransition();
}
for (const owner of [Document.prototype, Element.prototype]) watch(owner, 'startViewTransition', skipViewTransition);
listen('pageswap', ({viewTransition}) => viewTransition && skipViewTransition(viewTransition));

function advanceMotion(elapsed) {
  holdCaret();
  holdEndlessAnimations();
  advanceMedia(elapsed);
  if (!elapsed || settings.realTime) return;
  for (const {animation, left} of finiteAnimations()) {
    if (left <= elapsed) animation.finish();
    else animation.currentTime += elapsed * animation.playbackRate;
  }
}
