// List a frame's controls and text, with their roles and accessible names.

const MAX_ELEMENTS = 2000;
const MAX_NAME = 300;
const MAX_SPARES = 34;
const LABELLED = 'input[type=checkbox], input[type=radio], input[type=file]';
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

const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
const hasNoBox = (node) => node.nodeType === Node.ELEMENT_NODE && styleOf(node).display === 'contents';

// The text that is laid out directly in the element's box.
const ownText = (element) => childrenOf(element).flatMap((node) => (isText(node) ? [node] : hasNoBox(node) ? ownText(node) : []));

// `innerText` knows nothing of shadow roots and slots.
const isComposed = (element) => rootReferences.length > 0 && [element, ...element.querySelectorAll('*')].some((each) => each.localName === 'slot' || shadowOf(each));
function textOf(element) {
  if (!isComposed(element)) return element.innerText ?? element.textContent;
  return childrenOf(element).map((node) => {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeType === Node.TEXT_NODE ? node.data : '';
    const {display} = styleOf(node);
    if (display === 'none' || node.matches('select, textarea')) return '';
    return /^(inline|contents)/.test(display) && node.localName !== 'br' ? textOf(node) : ` ${textOf(node)} `;
  }).join('');
}

function roleOf(element) {
  const stated = element.getAttribute('role')?.split(' ')[0];
  if (CONTROL_ROLES.has(stated) || stated === 'img' || stated === 'heading') return stated;
  if (element.localName === 'input') return INPUT_ROLES[element.type] ?? 'textbox';
  if (element.localName === 'select') return isDropDown(element) ? 'combobox' : 'listbox';
  if (element.matches('a[href], area[href]')) return 'link';
  if (element.isContentEditable && !element.parentElement?.isContentEditable) return 'textbox';
  if (Object.hasOwn(TAG_ROLES, element.localName)) return TAG_ROLES[element.localName];
  const isPointer = (node) => node && styleOf(node).cursor === 'pointer';
  const actsOnClick = element.onclick || element.getAttribute('draggable') === 'true' || (isPointer(element) && !isPointer(parentOf(element)));
  if (actsOnClick && !element.control && element !== document.body) return 'button';
  return ownText(element).length ? 'text' : null;
}

function labelText(label) {
  if (isComposed(label)) return textOf(label);
  const copy = label.cloneNode(true);
  copy.querySelectorAll('select, textarea').forEach((field) => field.remove());
  return copy.textContent;
}

const labelledBy = (element) =>
  (element.getAttribute('aria-labelledby')?.split(/\s+/) ?? []).flatMap((id) => element.getRootNode().getElementById(id) ?? []);

// What an icon inside a control is called, through slots too.
function iconName(element) {
  for (const node of childrenOf(element)) {
    if (node.nodeType !== Node.ELEMENT_NODE || node.ariaHidden === 'true' || styleOf(node).display === 'none') continue;
    const name = node.localName === 'title' ? node.textContent : node.getAttribute('aria-label') || node.getAttribute('alt') || iconName(node);
    if (name) return name;
  }
  return '';
}

function nameOf(element, role) {
  const isField = element.matches('input, select, textarea');
  const sources = [
    () => labelledBy(element).map((label) => (isComposed(label) ? textOf(label) : label.textContent)).join(' '),
    () => element.getAttribute('aria-label'),
    () => [...(element.labels ?? [])].map(labelText).join(' '),
    () => (isField ? role === 'button' && (element.type === 'submit' ? element.value || 'Submit' : element.value) : textOf(element)),
    () => element.getAttribute('alt') ?? element.querySelector('[alt]')?.getAttribute('alt'),
    () => element.getAttribute('title') ?? element.querySelector('title')?.textContent,
    () => element.getAttribute('placeholder'),
    () => role !== 'text' && element.getRootNode().host?.getAttribute('aria-label'),
    () => CONTROL_ROLES.has(role) && !isField && iconName(element),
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

function textRectangles(element) {
  const range = document.createRange();
  return ownText(element).flatMap((node) => (range.selectNodeContents(node), [...range.getClientRects()].map(edges)));
}

// A link may have no size of its own, while what floats inside it takes its clicks.
function rectanglesOf(element) {
  const own = [...element.getClientRects()].map(edges).filter((box) => !isEmpty(box));
  if (own.length || styleOf(element).display === 'none') return own;
  return [...textRectangles(element), ...childrenOf(element).filter((node) => node.nodeType === Node.ELEMENT_NODE).flatMap(rectanglesOf)];
}

// A link of an image map has no box of its own. It lies on each picture that uses the map.
function placesOnPictures(link) {
  const map = link.closest('map');
  const numbers = (link.coords.match(/-?[\d.]+/g) ?? []).map(Number);
  const [x, y, radius] = numbers;
  const corners = /^circ/i.test(link.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const pictures = [...link.getRootNode().querySelectorAll('img[usemap]')].filter(({useMap}) => map && [map.name, map.id].includes(useMap.slice(1)));
  return pictures.filter(isShown).map((picture) => {
    const whole = edges(picture.getBoundingClientRect());
    const along = (axis) => corners.filter((_, index) => index % 2 === axis).map((at) => whole[axis] + at * (picture.currentCSSZoom ?? 1));
    const box = [0, 1, 2, 3].map((edge) => (edge < 2 ? Math.min : Math.max)(...along(edge % 2)));
    return [picture, [link.shape === 'default' ? whole : overlap(box, whole)].filter((part) => !isEmpty(part))];
  });
}

// Tests for what a click lands on, the best first.
function waysToHit(element, name) {
  const controlBetween = (hit, outer) => {
    for (let node = hit; node !== outer; node = parentOf(node)) {
      const role = node.matches('a, button, input, select, textarea, [role]') && roleOf(node);
      if (CONTROL_ROLES.has(role) && role !== 'option' && nameOf(node, role) !== name) return true;
    }
    return false;
  };
  const throughLabel = (hit) => [...(element.labels ?? [])].some((label) => isInside(hit, label) && !isInside(hit, element) && !controlBetween(hit, label));
  const itself = (hit) => (isInside(hit, element) && !controlBetween(hit, element)) || throughLabel(hit);
  return [itself, (hit) => isInside(hit, element)];
}

// `spots` are pixels at which a click reaches the element, and `box` has such a pixel at its middle.
function placeOf(shown, ways, rectangles, area, findSpots) {
  const clip = clipOf(clippers(shown), area);
  const areas = rectangles.map((rectangle) => overlap(rectangle, clip)).filter((part) => !isEmpty(part));
  const hits = new Map();
  const hitAt = (spot) => hits.get(`${spot}`) ?? hits.set(`${spot}`, elementAt(...spot)).get(`${spot}`);
  for (const accepts of ways) {
    const reaches = (spot) => accepts(hitAt(spot));
    const isOpen = (spot) => (isInFrame ? isSafe(spot, reaches) : reaches(spot));
    for (const part of areas) {
      const point = findSpots(part).find(isOpen);
      if (!point) continue;
      // The page around a frame may cover some of them.
      const spares = isInFrame ? areas.flatMap((each) => [...spotsIn(each), ...rimOf(each)]).slice(0, MAX_SPARES) : [];
      return {spots: [point, ...spares.filter(isOpen)], box: clickableBox(areas, part, point, reaches)};
    }
  }
  return null;
}

const isShown = (element) =>
  hasNoBox(element) || element.checkVisibility({visibilityProperty: true, opacityProperty: !element.matches('input')});

function locate(element, role, name, query, area) {
  const isWhole = query?.css || role !== 'text';
  const ways = waysToHit(element, name);
  // A box that is hidden behind its label, or styled away, is ticked through that label.
  const stands = [element, ...(element.matches(LABELLED) ? element.labels : [])].filter(isShown)
    .map((shown) => [shown, isWhole ? rectanglesOf(shown) : textRectangles(shown)])
    .concat(element.matches('area') ? placesOnPictures(element) : []).filter(([, rectangles]) => rectangles.length);
  if (!stands.length) return null;
  const find = (tests, findSpots) => stands.reduce((found, [shown, rectangles]) => found ?? placeOf(shown, tests, rectangles, area, findSpots), null);
  let place = find(ways, spotsIn);
  // What lets clicks through can still be read.
  if (!place && styleOf(element).pointerEvents === 'none') {
    place = find([(hit) => isInside(element, hit)], spotsIn);
    if (place) place.interactive = false;
  }
  if (!query) return place ?? find(ways, rimOf);
  const box = query.css && stands[0][0] === element && !hasNoBox(element) ? edges(element.getBoundingClientRect()) : union(stands[0][1]);
  const turn = !place && scrollTowards(stands[0][0], box, area);
  place ??= turn ? {spots: [turn.point], scroll: turn.scroll} : find(ways, rimOf);
  // Scrolling the page around this frame may bring it into view.
  place ??= isInFrame && (isEmpty(area) || (!isEmpty(overlap(box, view())) && isEmpty(overlap(box, area)))) ? {spots: []} : null;
  return place && {...place, box};
}

// CSS may change a name's case. The page's source has one spelling, and the screen another.
function isRecased(element, name, wanted) {
  if (name.toUpperCase() !== wanted.toUpperCase()) return false;
  const holders = [element, ...(element.labels ?? []), ...labelledBy(element)];
  return holders.some((holder) => [holder, ...walk(holder)].some((each) => styleOf(each).textTransform !== 'none'));
}

// Of several matches, those in the smallest row or card that also holds the text.
function nearest(matches, text) {
  const size = ({element}) => {
    for (let node = element; node; node = parentOf(node)) {
      const content = tidy(textOf(node));
      const isInSource = () => content.toUpperCase().includes(text.toUpperCase()) && tidy(node.textContent).includes(text);
      if (content.includes(text) || isInSource()) return content.length;
    }
    return Infinity;
  };
  const sizes = matches.map(size);
  return matches.filter((_, index) => sizes[index] < Infinity && sizes[index] === Math.min(...sizes));
}

// `area` is the part of this frame that is in view.
gym.elements = (query, asSeen, area) => {
  area = overlap(area ?? view(), view());
  const wanted = query?.name == null ? null : tidy(query.name);
  let found = [];
  const controls = new Map();
  const isCaption = (node, name) => Boolean(node) && (controls.get(node)?.name === name || isCaption(parentOf(node), name));
  for (const element of walk(document)) {
    if (found.length >= MAX_ELEMENTS) break;
    if (query?.css && !element.matches(query.css)) continue;
    if (element.closest('[inert][aria-hidden=true]')) continue;
    const whole = edges(element.getBoundingClientRect());
    const showsElsewhere = () => (element.matches(LABELLED) ? element.labels.length : isEmpty(whole) && element.matches('a[href], area[href], button, [role]'));
    if ((isEmpty(query ? whole : overlap(whole, area)) || !isShown(element)) && !showsElsewhere()) continue;
    const role = roleOf(element) ?? (query?.css ? 'generic' : null);
    if (!role || (query?.role && role !== query.role) || (role === 'text' && isEmpty(whole))) continue;
    const name = nameOf(element, role);
    if (wanted !== null && name !== wanted && !isRecased(element, name, wanted)) continue;
    // A control's own caption is not listed again as text.
    if (role === 'text' && !query?.css && isCaption(element, name)) continue;
    const place = locate(element, role, name, query, area);
    if (!place) continue;
    const interactive = CONTROL_ROLES.has(role) && !element.matches(':disabled, [aria-disabled=true]');
    const item = {element, role, name, interactive, value: valueOf(element, role), checked: checkedOf(element), scroll: null, ...place};
    // Nor is a component, beside the control that it wraps.
    for (let host = element; CONTROL_ROLES.has(role) && (host = host.getRootNode().host); ) {
      if (controls.get(host)?.name === name) found = found.filter((other) => other.element !== host);
    }
    if (role !== 'text') controls.set(element, item);
    found.push(item);
  }
  if (query?.near) found = nearest(found, tidy(query.near));
  // A name that a control shares with its label, or with a heading, means the control.
  if (query?.name && !query.role && found.some(({interactive}) => interactive)) found = found.filter(({interactive}) => interactive);
  if (found.some(({name}) => name === wanted)) found = found.filter(({name}) => name === wanted);
  return (asSeen ? allAsSeen(found, area) : found).map(({element, ...item}) => item);
};
