// Cut an element's name and value down to what a screenshot shows of them.

// A test for whether a piece of the text in `holder` is neither clipped nor covered.
function showsIn(holder) {
  const own = styleOf(holder).overflow === 'visible' ? [] : [holder];
  const clip = [...own, ...clippers(holder)].reduce((area, node) => overlap(area, edges(node.getBoundingClientRect())), view());
  const passesClicks = styleOf(holder).pointerEvents === 'none';
  return (x, y) => {
    if (x < clip[0] || x >= clip[2] || y < clip[1] || y >= clip[3]) return false;
    const hit = elementAt(x, y);
    return isInside(holder, hit) || passesClicks || isTransparent(hit, holder, x, y);
  };
}

// A link may be stretched over its card, and hides nothing if it paints nothing.
function isTransparent(hit, holder, x, y) {
  const stack = holder.getRootNode().elementsFromPoint(x, y);
  const above = stack.slice(0, Math.max(stack.findIndex((node) => isInside(holder, node)), 0));
  const paints = (node) => {
    const {backgroundColor, backgroundImage} = styleOf(node);
    return backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none' || node.matches('img, canvas, video, iframe');
  };
  return Boolean(hit) && !above.some(paints);
}

function seenPartOf(node) {
  const holder = node.parentElement;
  if (!holder.checkVisibility({visibilityProperty: true, opacityProperty: true})) return '';
  const shows = showsIn(holder);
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

// Null if all of the element's text is seen.
function seenText(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const parts = [];
  let isCut = false;
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (!node.data.trim() || !node.parentElement.checkVisibility()) continue;
    parts.push(seenPartOf(node));
    isCut ||= parts.at(-1) !== node.data;
  }
  return isCut ? tidy(parts.join(' ')).replace(/…[…\s]*…/g, '…') : null;
}

// No range reaches into a field, so ask where a click on each corner would put the caret.
function seenValue(field, value, [left, top, right, bottom]) {
  const whole = field.getBoundingClientRect();
  const fits = field.scrollWidth <= field.clientWidth && field.scrollHeight <= field.clientHeight;
  if (fits && bottom - top >= whole.height - 1 && right - left >= whole.width - 1) return value;
  const scale = field.currentCSSZoom ?? 1;
  const inset = 2 + field.clientLeft * scale;
  const inner = Math.min(right, whole.left + (field.clientLeft + field.clientWidth) * scale);
  const offsetAt = (x, y) => {
    const place = document.caretPositionFromPoint?.(x, y, {shadowRoots: [field.getRootNode()].filter((root) => root.host)});
    return place?.offsetNode === field ? place.offset : undefined;
  };
  const rows = [];
  for (let y = top + inset; y < bottom - inset; y += 4) rows.push(y);
  const starts = rows.map((y) => offsetAt(left + inset, y)).filter((offset) => offset !== undefined);
  const ends = rows.map((y) => offsetAt(inner - 2, y)).filter((offset) => offset !== undefined);
  if (!starts.length || !ends.length) return '…';
  const middle = (offsets) => offsets[offsets.length >> 1];
  const [start, end] = field.localName === 'input' ? [middle(starts), middle(ends)] : [starts[0], ends.at(-1)];
  return `${start ? '…' : ''}${value.slice(start, end)}${end < value.length ? '…' : ''}`;
}

function asSeen(item) {
  const {element, name, value, box} = item;
  if (element.matches('input, textarea')) return {...item, value: value && seenValue(element, value, box)};
  const seen = element.localName === 'select' ? null : seenText(element);
  if (seen === null) return item;
  // A label that is no part of the text, such as an icon's, says what the control looks like.
  const isLabel = value || !tidy(element.innerText ?? element.textContent).includes(name) || seen.includes(name);
  return {...item, name: isLabel ? name : seen.slice(0, MAX_NAME), value: value && seen};
}
