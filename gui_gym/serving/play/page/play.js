'use strict';
const $ = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const BUTTONS = {back: 'Back', forward: 'Forward', home: 'Home', recents: 'Recents', wait: 'Wait'};
const TEXT_BUTTONS = {type: 'Type', key: 'Press key', open: 'Open', switch_device: 'Switch to device', cli: 'Run command', api: 'Call API', ask_user: 'Ask user', done: 'Done, with this answer', fail: 'Cannot be done'};
const HOLD_MS = 500, DOUBLE_CLICK_MS = 250, WHEEL_PAUSE_MS = 120, SLOP_PIXELS = 6, MAX_NOTCHES = 50, MAX_SECONDS = 5;

let view = null;
let requests = Promise.resolve();

// One after another, so that actions arrive in the order that they were made.
function request(name, body) {
  requests = requests.then(async () => {
    const reply = await (await fetch(name, body && {method: 'POST', body: JSON.stringify(body)})).json();
    $('problem').textContent = reply.error ?? '';
    if (!reply.error) show(reply);
  }).catch(() => { $('problem').textContent = 'gui-gym play is no longer running.'; });
}

const act = (type, fields) => request('move', {type, ...fields});
const allows = (type) => view?.types.includes(type);

function actWithText(type) {
  act(type, {text: $('text').value});
  $('text').value = '';
}

function show(next) {
  view = next;
  $('screen').src = `data:image/png;base64,${view.screenshot}`;
  $('instruction').textContent = view.instruction || 'Free play';
  $('status').textContent = view.outcome
    ? `Ended as ${view.outcome.replaceAll('_', ' ')} after step ${view.steps}, and saved.`
    : `Step ${view.steps} of ${view.budget}`;
  $('status').className = view.outcome ? (view.success ? 'good' : 'bad') : '';
  $('progress').value = view.progress;
  $('output').textContent = view.env_error || view.output;
  $('verdict').replaceChildren(
    ...view.checkpoints.map(([name, held]) => make('li', {textContent: `${held ? '✓' : '○'} ${name.replaceAll('_', ' ')}`, className: held ? 'good' : ''})),
    ...view.side_effects.map((change) => make('li', {textContent: `✗ Side effect: ${change}`, className: 'bad'})),
  );
  for (const [id, labels, send] of [['buttons', BUTTONS, act], ['text-buttons', TEXT_BUTTONS, actWithText]]) {
    $(id).replaceChildren(...Object.keys(labels).filter(allows).map((type) => make('button', {textContent: labels[type], disabled: Boolean(view.outcome), onclick: () => send(type)})));
  }
  $('tools').replaceChildren(...view.tools.map((name) => new Option(`{"name": "${name}", "arguments": {}}`)));
  $('task').replaceChildren(...view.tasks.map((task) => new Option(task, task, false, task === view.task)));
  $('seed').value = view.seed;
}

function pointOf(event) {
  const box = $('screen').getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height].map((share) => Math.min(Math.max(share, 0), 1));
}

let press = null;
let lastClick = null;
const isNear = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) < SLOP_PIXELS;

$('screen').oncontextmenu = (event) => event.preventDefault();
$('screen').onpointerdown = (event) => {
  event.preventDefault();
  $('screen').setPointerCapture(event.pointerId);
  press = {down: event, movedAt: null};
};
$('screen').onpointermove = (event) => {
  if (press && !isNear(press.down, event)) press.movedAt ??= event.timeStamp;
};
$('screen').onpointerup = (event) => {
  if (!press) return;
  const {down, movedAt} = press;
  const point = pointOf(down);
  const wasHeld = (movedAt ?? event.timeStamp) - down.timeStamp >= HOLD_MS;
  const hasMouse = allows('right_click');
  press = null;
  $('text').focus();
  if (!isNear(down, event)) act(wasHeld || hasMouse || !allows('swipe') ? 'drag' : 'swipe', {point, end: pointOf(event)});
  else if (down.button === 2) act(hasMouse ? 'right_click' : 'long_press', {point});
  else if (down.button === 1) act('middle_click', {point});
  else if (wasHeld && allows('long_press')) act('long_press', {point, duration: Math.min((event.timeStamp - down.timeStamp) / 1000, MAX_SECONDS)});
  else if (!allows('double_click')) act('click', {point});
  else if (lastClick && isNear(lastClick.event, event)) {
    clearTimeout(lastClick.timer);
    lastClick = null;
    act('double_click', {point});
  } else {
    const click = {event, timer: setTimeout(() => {
      if (lastClick === click) lastClick = null;
      act('click', {point});
    }, DOUBLE_CLICK_MS)};
    lastClick = click;
  }
};

// A turn of the wheel is many events, and one action.
let wheel = null;
$('screen').addEventListener('wheel', (event) => {
  event.preventDefault();
  clearTimeout(wheel?.timer);
  const pixels = [event.deltaX, event.deltaY].map((delta, axis) => delta + (wheel?.pixels[axis] ?? 0));
  wheel = {pixels, timer: setTimeout(() => {
    wheel = null;
    const notches = pixels.map((length) => Math.min(Math.max(length / 100, -MAX_NOTCHES), MAX_NOTCHES));
    if (event.ctrlKey) act('pinch', {point: pointOf(event), scroll: [0, -Math.sign(notches[1])]});
    else act('scroll', {point: pointOf(event), scroll: notches});
  }, WHEEL_PAUSE_MS)};
}, {passive: false});

$('text').onkeydown = (event) => {
  const modifiers = [(event.ctrlKey || event.metaKey) && 'ctrl', event.shiftKey && 'shift'].filter(Boolean);
  if (event.isComposing) return;
  if ($('text').value) {
    if (event.key === 'Enter') actWithText('type');
  } else if (/^(Enter|Backspace|Delete|Tab|Escape|Home|End|Arrow.*|Page.*)$/.test(event.key) || (modifiers[0] === 'ctrl' && /^[a-z]$/i.test(event.key))) {
    event.preventDefault();
    act('key', {text: [...modifiers, event.key].join('+')});
  }
};

$('start').onclick = () => request('start', {task: $('task').value, seed: $('seed').value === '' ? null : Number($('seed').value)});
$('shuffle').onclick = () => request('start', {});
request('view');
