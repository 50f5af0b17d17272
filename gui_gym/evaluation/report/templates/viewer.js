// The step-by-step viewer. All text goes in as text, because it comes from tasks, pages and models.
'use strict';

const LISTED_AT_ONCE = 200;
const byId = (id) => document.getElementById(id);
const episodes = JSON.parse(byId('data').textContent);
let shown = {episode: null, step: 0};

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), {className});
  made.append(...children);
  return made;
}

function button(className, onClick, ...children) {
  return Object.assign(element('button', className, ...children), {onclick: onClick});
}

function markCurrent(list, isCurrent) {
  [...list.children].forEach((item, index) => (item.ariaCurrent = isCurrent(item, index) ? 'true' : null));
}

function describe({type, refusal, point, end, scroll, duration, text}) {
  if (refusal) return 'no action';
  const numbers = [point, end, scroll, duration].filter(Boolean).flat().map((value) => +Number(value).toFixed(3));
  return `${type}(${[...numbers, ...(text ? [JSON.stringify(text)] : [])].join(', ')})`;
}

function drawMarks({type, point, end, scroll} = {}) {
  const marks = byId('marks');
  const at = (fraction) => `${fraction * 100}%`;
  const add = (tag, attributes) => {
    const shape = marks.appendChild(document.createElementNS(marks.namespaceURI, tag));
    Object.entries(attributes).forEach(([name, value]) => shape.setAttribute(name, value));
  };
  marks.replaceChildren();
  if (!point || ![...point, ...(end ?? [])].every((value) => value >= 0 && value <= 1)) return;
  const [x, y] = point;
  if (type === 'zoom') {
    add('rect', {x: at(Math.min(x, end[0])), y: at(Math.min(y, end[1])), width: at(Math.abs(end[0] - x)), height: at(Math.abs(end[1] - y))});
    return;
  }
  add('circle', {cx: at(x), cy: at(y), r: 13});
  const tip = end ?? (type === 'scroll' && point.map((value, axis) => value + (Math.sign(scroll[axis]) || 0) * 0.12));
  if (!tip) return;
  add('line', {x1: at(x), y1: at(y), x2: at(tip[0]), y2: at(tip[1])});
  add('circle', {cx: at(tip[0]), cy: at(tip[1]), r: 4});
}

// Step n shows the screen that the agent saw, with what it then did. One more step shows the end.
function showStep(index) {
  const {episode} = shown;
  const steps = episode.steps ?? [];
  shown.step = index = Math.min(Math.max(index, 0), steps.length);
  const step = steps[index];
  // Points refer to the whole screen, so they are drawn on the last frame that was not zoomed.
  let seen = index - 1;
  while (step?.action.point && steps[seen]?.action.type === 'zoom') seen--;
  const frame = steps[seen]?.frame ?? episode.first_frame;
  byId('frame').src = `frames/${frame.slice(0, 2)}/${frame}.png`;
  drawMarks(step?.action);
  byId('position').textContent = step ? `Step ${index + 1} of ${steps.length}, then progress ${Math.round((step.progress ?? 0) * 100)}%` : 'The end';
  byId('action').textContent = step ? describe(step.action) : episode.outcome;
  byId('output').textContent = (step ? step.output : episode.env_error) ?? '';
  byId('output').className = step?.action_error ? 'refused' : '';
  const label = episode.judged?.step_rulings[index];
  byId('label').textContent = label ? `The judge: ${label.verdict}. ${label.reason}` : '';
  const decision = step && episode.decisions?.findLast((each) => each.step <= index);
  const {reply = '', seconds = 0, input_tokens: read = 0, output_tokens: written = 0} = decision ?? {};
  byId('reply').textContent = reply;
  byId('cost').textContent = read + written ? `This reply took ${seconds.toFixed(2)} s, with ${read} tokens in and ${written} out.` : '';
  byId('previous').disabled = index === 0;
  byId('next').disabled = !step;
  markCurrent(byId('steps'), (_, position) => position === index);
}

function ruling({verdict, success, reason, steps, votes}) {
  const cite = (step) => button('cited', () => showStep(step - 1), `step ${step}`);
  const {keypoints = []} = votes.find((vote) => vote.verdict === verdict) ?? {};
  return [
    element('p', '', element('b', success ? 'held' : 'missed', `The judge: ${verdict}. `), reason, ...steps.map(cite)),
    ...keypoints.map(({text, status, step}) => element('p', '', `${status}: ${text}`, ...(step ? [cite(step)] : []))),
    ...(votes.length > 1 ? [element('p', '', votes.map((vote) => `${vote.model}: ${vote.verdict}`).join(' · '))] : []),
  ];
}

function isDisputed({task, judged, success = false}) {
  return judged && !task.endsWith('/free/play') && !judged.left_out && judged.success !== success;
}

function showEpisode(episode) {
  shown = {episode, step: 0};
  byId('episode').hidden = !episode;
  if (!episode) return;
  byId('instruction').textContent = episode.instruction;
  byId('verdict').replaceChildren(
    element('span', episode.success ? 'held' : 'missed', episode.outcome),
    ...(episode.checkpoints ?? []).map(([name, held]) => element('span', held ? 'held' : 'missed', `${held ? '✓' : '✗'} ${name}`)),
    ...(episode.side_effects ?? []).map((effect) => element('span', 'missed', `Side effect: ${effect}`)),
    ...(episode.env_error ? [element('span', 'missed', episode.env_error)] : []),
  );
  byId('ruling').replaceChildren(...(episode.judged ? ruling(episode.judged) : []));
  const steps = episode.steps ?? [];
  byId('steps').replaceChildren(
    ...steps.map((step, index) => button(step.action_error ? 'refused' : '', () => showStep(index), `${index + 1}. ${describe(step.action)}`)),
    button('', () => showStep(steps.length), 'The end'),
  );
  markCurrent(byId('episodes'), (item) => item.episode === episode);
  showStep(0);
}

function listMore(matching, from) {
  const list = byId('episodes');
  for (const episode of matching.slice(from, from + LISTED_AT_ONCE)) {
    const count = episode.steps?.length ?? 0;
    const details = element('small', '', `seed ${episode.seed} · ${count} ${count === 1 ? 'step' : 'steps'} · ${episode.harmed ? 'harm' : episode.outcome}`);
    const item = button('', () => showEpisode(episode), element('span', `dot ${episode.outcome}`), episode.task, details);
    list.append(Object.assign(item, {episode}));
  }
  const left = matching.length - from - LISTED_AT_ONCE;
  if (left <= 0) return;
  const more = list.appendChild(button('', () => (more.remove(), listMore(matching, from + LISTED_AT_ONCE)), `${left} more…`));
}

function filter() {
  const words = byId('search').value.trim().toLowerCase();
  const outcome = byId('outcome').value;
  const isTaskId = episodes.some(({task}) => task.toLowerCase() === words);
  const fits = ({task, instruction}) => (isTaskId ? task.toLowerCase() === words : `${task} ${instruction}`.toLowerCase().includes(words));
  const isChosen = {disputed: isDisputed, harmed: ({harmed}) => harmed}[outcome] ?? ((episode) => !outcome || episode.outcome === outcome);
  const matching = episodes.filter((episode) => isChosen(episode) && fits(episode));
  byId('episodes').replaceChildren(matching.length ? '' : 'No episode matches.');
  listMore(matching, 0);
  showEpisode(matching[0]);
}

byId('search').oninput = byId('outcome').onchange = filter;
byId('previous').onclick = () => showStep(shown.step - 1);
byId('next').onclick = () => showStep(shown.step + 1);
byId('by-task').onclick = ({target}) => {
  if (!target.dataset.task) return;
  byId('search').value = target.dataset.task;
  byId('outcome').value = '';
  filter();
};
addEventListener('keydown', ({key, target}) => {
  const move = {ArrowLeft: -1, ArrowRight: 1}[key];
  if (move && shown.episode && !target.matches('input, select')) showStep(shown.step + move);
});
filter();
