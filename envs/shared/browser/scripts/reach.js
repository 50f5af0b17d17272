// Where an element shows, and where a click reaches it. The browser's own hit test has the last word.

const edges = ({left, top, right, bottom}) => [left, top, right, bottom];
const overlap = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
const union = (boxes) => [0, 1, 2, 3].map((edge) => (edge < 2 ? Math.min : Math.max)(...boxes.map((box) => box[edge])));
const isEmpty = ([left, top, right, bottom]) => right - left < 1 || bottom - top < 1;
const isInFrame = window !== window.parent;
const view = () => [0, 0, innerWidth, innerHeight];

function isInside(node, ancestor) {
  while (node && node !== ancestor) node = parentOf(node);
  return Boolean(node);
}

// Whether a box with this style places the fixed boxes inside it, and so the absolute ones too.
const holdsFixed = (style) =>
  ['transform', 'translate', 'rotate', 'scale', 'perspective', 'filter', 'backdropFilter'].some((name) => style[name] !== 'none') ||
  /transform|translate|rotate|scale|perspective|filter/.test(style.willChange) ||
  /layout|paint|strict|content/.test(style.contain) ||
  style.transformStyle === 'preserve-3d' ||
  style.contentVisibility !== 'visible';

// The page's own overflow is the root's, or else the body's.
const scrollsAsPage = (node) =>
  node === document.documentElement ||
  (node === document.body && (node === document.scrollingElement || styleOf(document.documentElement).overflow === 'visible'));

// Ancestors that clip the element, innermost first. A positioned box escapes those that do not place it.
function clippers(element) {
  const found = [];
  let {position} = styleOf(element);
  for (let inner = element, node; (node = parentOf(inner)); inner = node) {
    if (position !== 'static' && inner.matches(':modal, :popover-open')) break;
    const style = styleOf(node);
    if (style.display === 'contents') continue;
    const isEscaped = position === 'fixed' || (position === 'absolute' && style.position === 'static');
    if (isEscaped && !holdsFixed(style)) continue;
    const canClip = node instanceof SVGElement || !/^(inline|table-row.*|table-(head|foot)er-group)$/.test(style.display);
    if (style.overflow !== 'visible' && canClip && !scrollsAsPage(node)) found.push(node);
    position = style.position;
  }
  return found;
}

function clipOf(nodes, area) {
  return nodes.reduce((part, node) => {
    const [box, {overflowX, overflowY}] = [edges(node.getBoundingClientRect()), styleOf(node)];
    return overlap(part, box.map((edge, side) => ((side % 2 ? overflowY : overflowX) === 'visible' ? part[side] : edge)));
  }, area);
}

const SPOTS = [0.5, 0.2, 0.8].flatMap((y) => [0.5, 0.2, 0.8].map((x) => [x, y]));
const RIM = 2;

function spotsIn(box) {
  const [left, top, right, bottom] = box;
  return isEmpty(box) ? [] : SPOTS.map(([x, y]) => [Math.floor(left + (right - left) * x), Math.floor(top + (bottom - top) * y)]);
}

// For what is nearly all covered.
function rimOf([left, top, right, bottom]) {
  if (Math.min(right - left, bottom - top) < 3 * RIM) return [];
  const across = (from, to) => [(from + to) / 2, from + RIM, to - RIM - 1].map(Math.floor);
  return across(top, bottom).flatMap((y) => across(left, right).map((x) => [x, y])).slice(1);
}

// A point is rounded on its way to a click: as text, to a pixel, and again within a frame.
function isSafe([x, y], reaches) {
  const margin = isInFrame ? 1.2 : 0.7;
  const around = (at) => [Math.round(at - margin), Math.round(at + margin)];
  return around(y).every((row) => around(x).every((column) => reaches([column, row])));
}

const middleOf = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];

// The largest part of a box that has a pixel at its middle.
function centredOn([x, y], [left, top, right, bottom]) {
  const [across, down] = [Math.min(x - left, right - x), Math.min(y - top, bottom - y)].map((half) => Math.max(half, 0.5));
  return [x - across, y - down, x + across, y + down];
}

// The part of a box around a pixel that clicks reach, from side to side and from top to bottom.
function openPart(point, box, reaches) {
  return box.map((edge, side) => {
    const isOpen = (at) => reaches(side % 2 ? [point[0], at] : [at, point[1]]);
    let [open, shut] = [point[side % 2], side < 2 ? Math.ceil(edge) - 1 : Math.floor(edge)];
    while (Math.abs(shut - open) > 1) {
      const between = Math.floor((open + shut) / 2);
      if (isOpen(between)) open = between;
      else shut = between;
    }
    return side < 2 ? open : open + 1;
  });
}

// A box in whose middle a click reaches the element: all that shows, else one line of it, else a part of that.
function clickableBox(areas, area, point, reaches) {
  const isGood = (box) => !isEmpty(box) && isSafe(middleOf(box), reaches);
  const whole = [union(areas), area].find(isGood);
  if (whole) return whole;
  const part = openPart(point, area, reaches);
  return isGood(part) ? part : centredOn(point, part);
}

const scrollable = (node, overflow) => /auto|scroll/.test(styleOf(node)[overflow]);

// The turn of the wheel, and where to make it, that brings the box to the middle of its scroller.
function scrollTowards(element, box, area) {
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
      const inner = hit && [hit, ...clippers(hit)].find((node) => !scrollsAsPage(node) && takesWheel(node));
      return Boolean(hit) && (isPage ? !inner && !hit.matches('iframe') : inner === scroller);
    };
    const point = spotsIn(overlap(frame, area)).find((spot) => turnsIt(elementAt(...spot)));
    if (point) return {point, box, scroll};
  }
  return null;
}

// How a frame's own pixels lie in this document.
function geometryOf(frame) {
  const {left, top, width, height} = frame.getBoundingClientRect();
  const {paddingLeft, paddingTop} = styleOf(frame);
  // `offsetWidth` is rounded, and that is no scale.
  const scale = [[width, frame.offsetWidth], [height, frame.offsetHeight]].map(([shown, own]) => (Math.abs(shown - own) < 1 ? 1 : shown / own));
  const inset = [frame.clientLeft + parseFloat(paddingLeft), frame.clientTop + parseFloat(paddingTop)];
  return {origin: [left + inset[0] * scale[0], top + inset[1] * scale[1]], scale};
}

const frameArea = (frame) => overlap(edges(frame.getBoundingClientRect()), clipOf(clippers(frame), view()));

// Null if the frame is hidden or covered.
gym.placement = (frame) => {
  const box = frameArea(frame);
  const shows = frame.checkVisibility({opacityProperty: true}) && [...spotsIn(box), ...rimOf(box)].some((spot) => elementAt(...spot) === frame);
  return shows ? {...geometryOf(frame), box} : null;
};

// Bring what `gym.elements` found in a frame into this document, where something else may cover it.
gym.fromFrame = (frame, items, isQuery) => {
  if (!frame.checkVisibility({visibilityProperty: true, opacityProperty: true})) return [];
  const {origin, scale} = geometryOf(frame);
  const here = (numbers) => numbers.map((number, index) => origin[index % 2] + number * scale[index % 2]);
  const reaches = (spot) => elementAt(...spot) === frame;
  const isOpen = (spot) => (isInFrame ? isSafe(spot, reaches) : reaches(spot));
  return items.flatMap((item) => {
    const box = here(item.box);
    const spots = item.spots.map((spot) => here(spot).map(Math.round)).filter(isOpen);
    if (isQuery) {
      const whole = edges(frame.getBoundingClientRect());
      const place = spots.length ? {} : scrollTowards(frame, isEmpty(overlap(box, whole)) ? whole : box, view());
      return {...item, box, spots: place?.point ? [place.point] : spots, scroll: place?.scroll ?? item.scroll};
    }
    if (!spots.length) return [];
    return {...item, spots, box: isSafe(middleOf(box), reaches) ? box : centredOn(spots[0], openPart(spots[0], box, reaches))};
  });
};
