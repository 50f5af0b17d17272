// Cut an element's name and value down to what a screenshot shows of them.

const OPAQUE = 0.9;
const alphaOf = (colour) => Number(/(?:^rgba\(.*,|\/)\s*([\d.]+)\)$/.exec(colour)?.[1] ?? 1);
const isRendered = (node) => node.checkVisibility({visibilityProperty: true, opacityProperty: true});

// A link may be stretched over its card, and hides nothing if it paints nothing.
function paintsOver(node) {
  const {backgroundColor, backgroundImage, opacity} = styleOf(node);
  const isSolid = alphaOf(backgroundColor) >= OPAQUE || backgroundImage.includes('url(') || node.matches('img, canvas, video, iframe');
  return isSolid && opacity >= OPAQUE && isRendered(node);
}

// A test for whether the text of `holder` can be read at a point. `area` is the part of the frame that is in view.
function showsIn(holder, area) {
  const {overflow, webkitTextFillColor: ink, backgroundClip} = styleOf(holder);
  if (!isRendered(holder) || (!alphaOf(ink) && backgroundClip !== 'text')) return () => false;
  const own = overflow === 'visible' ? [] : [holder];
  const clip = clipOf([...own, ...clippers(holder)], area);
  return (x, y) => {
    if (x < clip[0] || x >= clip[2] || y < clip[1] || y >= clip[3]) return false;
    const stack = holder.getRootNode().elementsFromPoint(x, y);
    const level = Math.max(stack.findIndex((node) => isInside(holder, node)), 0);
    if (stack.slice(0, level).some(paintsOver)) return false;
    const ground = stack.slice(level).find((node) => paintsOver(node) || styleOf(node).backgroundImage !== 'none');
    if (!ground) return ink !== 'rgb(255, 255, 255)' || styleOf(holder).colorScheme.includes('dark');
    return styleOf(ground).backgroundImage !== 'none' || styleOf(ground).backgroundColor !== ink;
  };
}

const masked = (holder, text) => (styleOf(holder).webkitTextSecurity === 'none' ? text : text.replace(/[^…]/gu, '•'));

function seenPartOf(node, holder, area) {
  const shows = showsIn(holder, area);
  const range = document.createRange();
  range.selectNodeContents(node);
  const lines = [...range.getClientRects()];
  const isWhole = ({left, right, top, bottom}) => [left + 1, (left + right) / 2, right - 1].every((x) => shows(x, (top + bottom) / 2));
  if (lines.every(isWhole)) return node.data;
  let seen = '';
  let offset = 0;
  for (const character of node.data) {
    range.setStart(node, offset);
    range.setEnd(node, (offset += character.length));
    const {left, right, top, bottom} = range.getBoundingClientRect();
    if (top > innerHeight) return `${seen}…`;
    seen += !character.trim() || shows((left + right) / 2, (top + bottom) / 2) ? character : '…';
  }
  return seen;
}

// Each run of text under an element, with the element in whose box it lies.
function* runsUnder(element, holder = element) {
  for (const node of childrenOf(element)) {
    if (isText(node)) yield [node, holder];
    else if (node.nodeType === Node.ELEMENT_NODE) yield* runsUnder(node, hasNoBox(node) ? holder : node);
  }
}

// Null if all of the element's text is seen.
function seenText(element, area) {
  const parts = [];
  let isCut = false;
  for (const [node, holder] of runsUnder(element)) {
    if (!holder.checkVisibility()) continue;
    parts.push(masked(holder, seenPartOf(node, holder, area)));
    isCut ||= parts.at(-1) !== node.data;
  }
  return isCut ? tidy(parts.join(' ')).replace(/…[…\s]*…/g, '…') : null;
}

// No range reaches into a field, so ask where a click at each end of each row would put the caret.
function seenValue(field, value, area) {
  const shows = showsIn(field, area);
  const whole = field.getBoundingClientRect();
  const scale = field.currentCSSZoom ?? 1;
  const [left, top] = [whole.left + field.clientLeft * scale + 2, whole.top + field.clientTop * scale + 2];
  const [right, bottom] = [left + field.clientWidth * scale - 4, top + field.clientHeight * scale - 4];
  const steps = (from, to) => Array.from({length: Math.max((to - from) >> 2, 0) + 1}, (_, index) => from + index * 4);
  const fits = field.scrollWidth <= field.clientWidth && field.scrollHeight <= field.clientHeight;
  const middle = (top + bottom) / 2;
  const rows = field.localName === 'input' ? [middle] : steps(Math.max(top, 0), Math.min(bottom, innerHeight));
  if (fits && [left, (left + right) / 2, right].every((x) => [top, middle, bottom].every((y) => shows(x, y)))) return value;
  const offsetAt = (x, y) => {
    const place = x !== undefined && document.caretPositionFromPoint?.(x, y, {shadowRoots: [field.getRootNode()].filter((root) => root.host)});
    return place?.offsetNode === field ? [place.offset] : [];
  };
  const columns = steps(Math.max(left, 0), Math.min(right, innerWidth));
  const edgeOf = (y, search) => offsetAt(columns[search]((x) => shows(x, y)), y);
  const inView = rows.filter((y) => [0, columns.length >> 1, -1].some((index) => shows(columns.at(index), y)));
  const [[start], [end]] = inView.length ? [edgeOf(inView[0], 'find'), edgeOf(inView.at(-1), 'findLast')] : [[], []];
  if (start === undefined || end === undefined) return '…';
  return `${start ? '…' : ''}${value.slice(start, end)}${end < value.length ? '…' : ''}`;
}

function asSeen(item, area) {
  const {element, name, value} = item;
  if (element.matches('input, textarea')) {
    // A slider's value is no text, and is drawn as its handle.
    return item.role === 'slider' ? item : {...item, value: value && masked(element, seenValue(element, value, area))};
  }
  const seen = element.localName === 'select' ? null : seenText(element, area);
  if (seen === null) return item;
  // A label that is no part of the text, such as an icon's, says what the control looks like.
  const isLabel = value || !tidy(textOf(element)).includes(name) || seen.includes(name);
  return {...item, name: isLabel ? name : seen.slice(0, MAX_NAME), value: value && seen};
}

function allAsSeen(items, area) {
  // What lets clicks through is not found by a hit test, and covers all the same.
  const solid = new CSSStyleSheet();
  solid.replaceSync('* { pointer-events: auto !important }');
  document.adoptedStyleSheets.push(solid);
  try {
    return items.map((item) => asSeen(item, area)).filter(({interactive, name}) => interactive || name !== '…');
  } finally {
    document.adoptedStyleSheets.pop();
  }
}
