// Survey a page for grounding: all that may be in view, and which of it passes the nine-point test.

const MAX_SURVEYED = 10000;
const MAX_OUTSIDE = 200;
const MAX_CAPTION = 60;
const MAX_ICON = 64;
const NINE = [1 / 2, 1 / 6, 5 / 6].flatMap((y) => [1 / 2, 1 / 6, 5 / 6].map((x) => [x, y]));
const PICTURES = new Set(['svg', 'img', 'canvas', 'video', 'iframe', 'object', 'embed']);

const areaOf = ([left, top, right, bottom]) => Math.max(right - left, 0) * Math.max(bottom - top, 0);
const labelsOf = (element) => (element.matches('input[type=checkbox], input[type=radio]') ? [...element.labels] : []);

// What an element has from its ancestors: `clip` bounds it, and `inner` bounds what is inside it.
function inherited(element, known) {
  if (!element) return {inner: view(), opacity: 1};
  if (!known.has(element)) {
    const above = inherited(parentOf(element), known);
    const {overflow, position, opacity} = styleOf(element);
    const clip = position === 'fixed' ? view() : above.inner;
    const clips = overflow !== 'visible' && element !== document.body && element !== document.documentElement;
    const inner = clips ? overlap(clip, edges(element.getBoundingClientRect())) : clip;
    known.set(element, {clip, inner, opacity: above.opacity * opacity});
  }
  return known.get(element);
}

// A run of text can be quoted if all of it shows, as letters.
function runsOf(element, known) {
  const {inner, opacity} = inherited(element, known);
  const range = document.createRange();
  return [...element.childNodes].filter(isText).flatMap((node) => {
    range.selectNodeContents(node);
    const box = edges(range.getBoundingClientRect());
    if (isEmpty(box)) return [];
    const isGlyph = /icon|symbol|awesome/i.test(styleOf(element).fontFamily.split(',')[0]) || /\p{Co}/u.test(node.data);
    const [left, top, right, bottom] = overlap(box, inner);
    const isWhole = right - left > box[2] - box[0] - 1 && bottom - top > 0.8 * (box[3] - box[1]);
    const shows = !isGlyph && right - left > 2 && bottom - top > 2;
    return {node, box, text: tidy(node.data), shows, isLegible: shows && isWhole && opacity >= 0.1};
  });
}

// The words that a style sheet puts before and after an element's own.
const styledText = (element) => ['::before', '::after'].map((part) => {
  const strings = getComputedStyle(element, part).content.matchAll(/(url\()?"((?:[^"\\]|\\.)*)"/g);
  return [...strings].map(([, isAddress, text]) => (isAddress ? '' : text.replace(/\p{Co}/gu, ''))).join('');
});

// The text in view, in reading order. `texts` has it by node.
function readOut(node, texts) {
  const [before = '', after = ''] = texts.get(node) ?? [];
  const children = [...(node.nodeType === Node.ELEMENT_NODE && shadowOf(node)?.childNodes || []), ...node.childNodes];
  return before + children.map((child) => readOut(child, texts)).join('') + after;
}

// Nine points leave room for a cover over some of the letters.
function hasCoveredLetters(element, [left, top, right, bottom]) {
  const own = [element, ...labelsOf(element)];
  const steps = Math.ceil((right - left) / Math.max(bottom - top, 8));
  return Array.from({length: steps + 1}, (_, step) => elementAt(left + 2 + ((right - left - 4) * step) / steps, (top + bottom) / 2))
    .some((hit) => !own.some((each) => isInside(hit, each) || isInside(each, hit)));
}

function rejectionOf({element, box, clip, opacity}) {
  const seen = overlap(box, clip);
  if (opacity < 0.1) return 'faint';
  if (areaOf(overlap(box, view())) < areaOf(box) / 2) return 'off screen';
  if (areaOf(seen) < areaOf(box) / 2) return 'clipped';
  if (seen[2] - seen[0] < 4 || seen[3] - seen[1] < 4) return 'small';
  const own = [element, ...labelsOf(element)];
  let misses = 0;
  for (const [index, [x, y]] of NINE.entries()) {
    const hit = elementAt(seen[0] + (seen[2] - seen[0]) * x, seen[1] + (seen[3] - seen[1]) * y);
    if (!own.some((each) => isInside(hit, each)) && (index === 0 || ++misses > 2)) return 'covered';
  }
  return '';
}

// Controls, and the texts and pictures that are part of none.
function gather() {
  const [known, controls, texts, items, outside] = [new Map(), new Map(), new Map(), [], []];
  const add = (element, role, box) => {
    const item = {element, role, box, runs: [], styled: '', pictures: [], looks: [], ...inherited(element, known)};
    if (items.push(item) > MAX_SURVEYED) throw new RangeError(`more than ${MAX_SURVEYED} elements are in view`);
    return item;
  };
  const ownerOf = (node) => node && (controls.get(node) ?? ownerOf(parentOf(node)));
  const shown = [...walk(document)].filter((element) => !element.ownerSVGElement || element.matches('text, tspan, a'))
    .filter((element) => element.checkVisibility({visibilityProperty: true}) || styleOf(element).display === 'contents');
  const inView = (box) => !isEmpty(overlap(box, view()));
  for (const element of shown) {
    const box = union([element, ...labelsOf(element)].map((each) => edges(each.getBoundingClientRect())));
    if (inView(box)) texts.set(element, styledText(element));
    const role = inView(box) && roleOf(element);
    if (!(CONTROL_ROLES.has(role) || role === 'listbox') || (labelsOf(element).length && inherited(element, known).opacity < 0.1)) continue;
    const outer = ownerOf(parentOf(element));
    if (outer) outer.rejection = 'holds a control';
    const item = Object.assign(add(element, role, box), {name: nameOf(element, role), value: valueOf(element, role)});
    if (element.matches(':disabled, [aria-disabled=true]')) item.rejection = 'disabled';
    [element, ...labelsOf(element)].forEach((each) => controls.set(each, item));
  }
  for (const element of shown) {
    const runs = element.matches('textarea, option') ? [] : runsOf(element, known);
    const owner = ownerOf(element);
    owner?.runs.push(...runs);
    if (owner) owner.styled += texts.get(element)?.join('') ?? '';
    runs.filter(({box}) => inView(box)).forEach(({node, text}) => texts.set(node, [text]));
    for (const run of owner ? [] : runs) {
      if (inView(run.box)) Object.assign(add(element, 'text', run.box), {name: run.text, runs: [run], clip: known.get(element).inner});
      else if (outside.length < MAX_OUTSIDE && run.text.length <= MAX_CAPTION) outside.push(run.text);
    }
    const box = PICTURES.has(element.localName) && edges(element.getBoundingClientRect());
    if (!box || !inView(box)) continue;
    const holder = owner ?? Object.assign(add(element, 'img', box), {name: nameOf(element, 'img'), rejection: 'a picture'});
    holder.pictures.push(box);
    if (parentOf(element).dataset?.look) holder.looks.push(parentOf(element).dataset.look);
  }
  return {items, outside, text: readOut(document, texts)};
}

// The words by which a person would name it, and where they are.
function captionOf({element, role, name, value, runs, box}) {
  if (element.matches('input, textarea') && !runs.length) {
    const isButton = role === 'button' && !element.matches('[type=image], [type=file], [type=color]');
    const text = tidy(isButton ? element.value : value ? '' : element.placeholder);
    return {text: element.scrollWidth > element.clientWidth + 1 ? '' : text, box};
  }
  const shown = runs.filter(({shows}) => shows);
  const named = shown.find(({text}) => text === name);
  const boxes = shown.map((run) => run.box);
  const isOneLine = boxes.every((other) => other[1] < boxes[0][3] - 2 && other[3] > boxes[0][1] + 2);
  const isSplit = !named && shown.length > 1 && isOneLine && shown.map(({text}) => text).join('').replaceAll(' ', '') === name.replaceAll(' ', '');
  if (isSplit) return {text: shown.every(({isLegible}) => isLegible) ? name : '', box: union(boxes)};
  const run = named ?? shown[0];
  return run?.isLegible ? run : {text: '', box};
}

let surveyed = [];

gym.survey = () => {
  const {items, outside, text} = gather();
  surveyed = items;
  const described = items.map((item) => {
    const {element, role, name, runs, styled, pictures, looks} = item;
    const caption = captionOf(item);
    const rejection = item.rejection ?? rejectionOf(item);
    const side = Math.max(item.box[2] - item.box[0], item.box[3] - item.box[1]) / (element.currentCSSZoom ?? 1);
    item.isText = runs.some(({shows}) => shows);
    const isQuotable = caption.text && caption.text.length <= MAX_CAPTION && (rejection || !hasCoveredLetters(element, caption.box));
    const hasWords = item.isText || caption.text || /[\p{L}\p{N}]/u.test(styled) || element.matches('input:not([type=image])');
    return {
      role, name, looks, rejection,
      box: rejection ? item.box : overlap(item.box, item.clip),
      caption: isQuotable ? caption.text : '',
      caption_box: caption.box,
      parts: [...runs.map(({box}) => box), ...pictures],
      words: [item.value, element.placeholder, caption.text, styled, ...runs.map(({text}) => text)].filter((text) => typeof text === 'string').join('\n'),
      purpose: element.dataset?.purpose ?? '',
      checked: role === 'text' ? null : checkedOf(element),
      is_icon: ['button', 'link', 'tab'].includes(role) && !hasWords && side <= MAX_ICON,
    };
  });
  return toJson({items: described, outside, text});
};

let hidden = new Map();

// Hide some of the surveyed items: only the letters of those that have any. With none, show all again.
gym.hide = (indexes) => {
  for (const [element, style] of hidden) {
    element.style.cssText = style ?? '';
    if (style === null && element.getAttribute('style') === '') element.removeAttribute('style');
  }
  hidden = new Map();
  for (const {element, isText} of indexes.map((index) => surveyed[index])) {
    const styles = isText && !element.ownerSVGElement ? {'-webkit-text-fill-color': 'transparent', 'text-shadow': 'none'} : {opacity: '0'};
    for (const each of [element, ...labelsOf(element)]) {
      if (!hidden.has(each)) hidden.set(each, each.getAttribute('style'));
      Object.entries(styles).forEach(([name, value]) => each.style.setProperty(name, value, 'important'));
    }
  }
  for (const animation of allRoots().flatMap((root) => root.getAnimations())) {
    if (animation instanceof CSSTransition) animation.finish();
  }
};
