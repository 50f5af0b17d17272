// List a frame's controls and text, with their roles and accessible names.

const MAX_ELEMENTS = 2000;
const MAX_NAME = 300;
const TAG_ROLES = {
  button: 'button', summary: 'button', textarea: 'textbox', option: 'option', img: 'img', canvas: 'img',
  h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading', h5: 'heading', h6: 'heading',
};
const INPUT_ROLES = {
  checkbox: 'checkbox', radio: 'radio', range: 'slider', number: 'spinbutton',
  button: 'button', submit: 'button', reset: 'button', image: 'button', file: 'button', color: 'button',
};
const CONTROL_ROLES = new Set(
  'button link textbox searchbox checkbox radio switch slider spinbutton combobox option tab menuitem menuitemcheckbox menuitemradio treeitem'.split(' '),
);

const ownText = (element) => [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

function roleOf(element) {
  const stated = element.getAttribute('role')?.split(' ')[0];
  if (CONTROL_ROLES.has(stated) || stated === 'img' || stated === 'heading') return stated;
  if (element.localName === 'input') return INPUT_ROLES[element.type] ?? 'textbox';
  if (element.localName === 'select') return isDropDown(element) ? 'combobox' : 'listbox';
  if (element.localName === 'a' && element.hasAttribute('href')) return 'link';
  if (element.isContentEditable && !element.parentElement?.isContentEditable) return 'textbox';
  if (Object.hasOwn(TAG_ROLES, element.localName)) return TAG_ROLES[element.localName];
  const isPointer = (node) => node && styleOf(node).cursor === 'pointer';
  const actsOnClick = element.onclick || element.getAttribute('draggable') === 'true' || (isPointer(element) && !isPointer(parentOf(element)));
  if (actsOnClick && !element.control && element !== document.body) return 'button';
  return ownText(element).length ? 'text' : null;
}

function labelText(label) {
  const copy = label.cloneNode(true);
  copy.querySelectorAll('select, textarea').forEach((field) => field.remove());
  return copy.textContent;
}

function nameOf(element, role) {
  const labelledBy = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  const isField = element.matches('input, select, textarea');
  const sources = [
    () => labelledBy.map((id) => element.getRootNode().getElementById(id)?.textContent ?? '').join(' '),
    () => element.getAttribute('aria-label'),
    () => [...(element.labels ?? [])].map(labelText).join(' '),
    () => (isField ? role === 'button' && (element.type === 'submit' ? element.value || 'Submit' : element.value) : element.innerText ?? element.textContent),
    () => element.getAttribute('alt') ?? element.querySelector('[alt]')?.getAttribute('alt'),
    () => element.getAttribute('title') ?? element.querySelector('title')?.textContent,
    () => element.getAttribute('placeholder'),
  ];
  for (const source of sources) {
    const name = tidy(source() || '');
    if (name) return name.slice(0, MAX_NAME);
  }
  return '';
}

function valueOf(element, role) {
  if (element.localName === 'select') return [...element.selectedOptions].map(({label}) => tidy(label)).join(', ');
  if (!['textbox', 'searchbox', 'slider', 'spinbutton', 'combobox'].includes(role)) return '';
  return element.type === 'password' ? '•'.repeat(element.value.length) : String(element.value ?? element.ariaValueNow ?? element.innerText ?? '');
}

function checkedOf(element) {
  if (element.matches('input[type=checkbox], input[type=radio]')) return element.checked;
  const state = element.ariaChecked ?? element.ariaPressed ?? element.ariaSelected;
  return state === null || state === undefined ? null : state === 'true';
}

function* walk(root) {
  for (const element of root.querySelectorAll('*')) {
    yield element;
    if (shadowOf(element)) yield* walk(shadowOf(element));
  }
}

function isInside(node, ancestor) {
  while (node && node !== ancestor) node = parentOf(node);
  return Boolean(node);
}

function rectanglesOf(element, role) {
  if (role !== 'text') return [...element.getClientRects()];
  return ownText(element).flatMap((node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()];
  });
}

// Ancestors that clip the element, innermost first.
function clippers(element) {
  const found = [];
  for (let node = element; node && node !== document.body && node !== document.documentElement; node = parentOf(node)) {
    const {overflow, position} = styleOf(node);
    if (node !== element && overflow !== 'visible') found.push(node);
    if (position === 'fixed') break;
  }
  return found;
}

const edges = ({left, top, right, bottom}) => [left, top, right, bottom];
const overlap = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
const isEmpty = ([left, top, right, bottom]) => right - left < 1 || bottom - top < 1;
const view = () => [0, 0, innerWidth, innerHeight];
const SPOTS = [0.5, 0.2, 0.8].flatMap((y) => [0.5, 0.2, 0.8].map((x) => [x, y]));

// A point in the box at which `accepts` likes what a click would land on.
function hitPoint(box, accepts) {
  if (isEmpty(box)) return undefined;
  const [left, top, right, bottom] = box;
  return SPOTS.map(([x, y]) => [Math.floor(left + (right - left) * x), Math.floor(top + (bottom - top) * y)]).find((point) => accepts(elementAt(...point)));
}

function visiblePart(element, role, box) {
  const clip = clippers(element).reduce((area, node) => overlap(area, edges(node.getBoundingClientRect())), view());
  const passesClicks = styleOf(element).pointerEvents === 'none';
  const hits = (hit) => isInside(hit, element) || hit?.closest('label')?.control === element || (passesClicks && isInside(element, hit));
  // Best of all is a point that no control inside the element takes for itself.
  const hitsItself = (hit) => hits(hit) && !(isInside(hit.closest('a[href], button, input, select'), element) && hit.closest('a[href], button, input, select') !== element);
  const areas = rectanglesOf(element, role).map((rectangle) => overlap(edges(rectangle), clip));
  for (const accepts of [hitsItself, hits]) {
    for (const area of areas) {
      const point = hitPoint(area, accepts);
      if (point) return {point, box: overlap(box, clip)};
    }
  }
  return null;
}

const scrollable = (node, overflow) => /auto|scroll/.test(styleOf(node)[overflow]);

// The turn of the wheel, and where to make it, that brings the box to the middle of its scroller.
function scrollTowards(element, box) {
  for (const scroller of [...clippers(element), document.scrollingElement]) {
    const isPage = scroller === document.scrollingElement;
    const frame = isPage ? view() : edges(scroller.getBoundingClientRect());
    const shift = (axis, overflow, position, size) => {
      if (!isPage && !scrollable(scroller, overflow)) return 0;
      if (axis === 0 && box[0] >= frame[0] && box[2] <= frame[2]) return 0;
      const wanted = (box[axis] + box[axis + 2] - frame[axis] - frame[axis + 2]) / 2;
      const room = [-scroller[position], scroller[`scroll${size}`] - scroller[`client${size}`] - scroller[position]];
      const [least, most] = room.map((pixels) => pixels * (scroller.currentCSSZoom ?? 1));
      return Math.trunc(Math.min(Math.max(wanted, least), most));
    };
    const scroll = [shift(0, 'overflowX', 'scrollLeft', 'Width'), shift(1, 'overflowY', 'scrollTop', 'Height')];
    if (Math.hypot(...scroll) < 2) continue;
    const turnsIt = (hit) => {
      const takesWheel = (node) => (scroll[1] ? scrollable(node, 'overflowY') && node.scrollHeight > node.clientHeight : scrollable(node, 'overflowX') && node.scrollWidth > node.clientWidth);
      const inner = hit && [hit, ...clippers(hit)].find((node) => node !== document.body && node !== document.documentElement && takesWheel(node));
      return Boolean(hit) && (isPage ? !inner && !hit.matches('iframe') : inner === scroller);
    };
    const point = hitPoint(overlap(frame, view()), turnsIt);
    if (point) return {point, box, scroll};
  }
  return null;
}

// Of several matches, those in the smallest row or card that also holds the text.
function nearest(matches, text) {
  const size = ({element}) => {
    for (let node = element; node; node = parentOf(node)) {
      const content = tidy(node.innerText ?? node.textContent);
      if (content.includes(text)) return content.length;
    }
    return Infinity;
  };
  const sizes = matches.map(size);
  return matches.filter((_, index) => sizes[index] < Infinity && sizes[index] === Math.min(...sizes));
}

gym.elements = (query, seenArea) => {
  let found = [];
  const controls = new Set();
  for (const element of walk(document)) {
    if (found.length >= MAX_ELEMENTS) break;
    if (query?.css && !element.matches(query.css)) continue;
    if (element.closest('[inert][aria-hidden=true]')) continue;
    const whole = edges(element.getBoundingClientRect());
    if (isEmpty(query ? whole : overlap(whole, view()))) continue;
    if (!element.checkVisibility({visibilityProperty: true, opacityProperty: !element.matches('input')})) continue;
    const role = roleOf(element) ?? (query?.css ? 'generic' : null);
    if (!role || (query?.role && role !== query.role)) continue;
    const interactive = CONTROL_ROLES.has(role) && !element.matches(':disabled, [aria-disabled=true]');
    const name = nameOf(element, role);
    if (query && query.name !== null && name !== tidy(query.name)) continue;
    // A control's own caption is not listed again as text.
    if (role === 'text' && !query?.css && [...controls].some((control) => control.name === name && isInside(element, control.element))) continue;
    const rectangles = query?.css ? [whole] : rectanglesOf(element, role).map(edges);
    const box = [0, 1, 2, 3].map((edge) => (edge < 2 ? Math.min : Math.max)(...rectangles.map((rectangle) => rectangle[edge])));
    const place = visiblePart(element, query?.css ? '' : role, box) ?? (query && scrollTowards(element, box));
    if (!place) continue;
    const item = {element, role, name, interactive, value: valueOf(element, role), checked: checkedOf(element), scroll: null, ...place};
    if (query) item.box = box;
    if (role !== 'text') controls.add(item);
    found.push(item);
  }
  if (query?.near) found = nearest(found, tidy(query.near));
  // A name that a control shares with its label, or with a heading, means the control.
  if (query?.name && !query.role && found.some(({interactive}) => interactive)) found = found.filter(({interactive}) => interactive);
  return (seenArea ? allAsSeen(found, seenArea) : found).map(({element, ...item}) => item);
};

gym.placement = (frame) => {
  const box = edges(frame.getBoundingClientRect());
  const visible = visiblePart(frame, '', box);
  const {paddingLeft, paddingTop} = styleOf(frame);
  const origin = [box[0] + frame.clientLeft + parseFloat(paddingLeft), box[1] + frame.clientTop + parseFloat(paddingTop)];
  return visible && {origin, box: visible.box};
};
