// Find text as a browser's find bar does. This only reads and scrolls: finding.py paints the matches on the screenshot.

(() => {
  const BREAK = '\0'; // between blocks, so that no match spans two
  const TEXT_FIELDS = ['text', 'search', 'email', 'url', 'tel', 'number', 'button', 'submit', 'reset', 'textarea'];
  let matches = [];

  // Accents do not count. Each character stays one, so that offsets hold.
  const folded = (text) =>
    text.replace(/[\u00c0-\u024f\u1e00-\u1eff]/g, (letter) => letter.normalize('NFD')[0]).replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

  function shownChildren(element) {
    if (element.localName === 'details' && !element.open) return element.querySelectorAll(':scope > summary');
    const slotted = element.localName === 'slot' ? element.assignedNodes() : [];
    return slotted.length ? slotted : (shadowOf(element) ?? element).childNodes;
  }

  // The text as it is laid out, and where each piece of it comes from. `owner` is the piece's nearest box.
  function readPage() {
    let text = '';
    const pieces = [];
    function add(node, owner, content) {
      pieces.push({node, owner, start: text.length, end: text.length + content.length});
      text += content;
    }
    function read(element, outer) {
      const {display, visibility, contentVisibility} = styleOf(element);
      if (display === 'none' || contentVisibility === 'hidden' || element.localName === 'select') return;
      const owner = display === 'contents' ? outer : element;
      const isField = element.matches('input, textarea');
      const edge = isField || element.localName === 'br' || !['inline', 'contents'].includes(display) ? BREAK : '';
      text += edge;
      if (isField && visibility === 'visible' && TEXT_FIELDS.includes(element.type)) add(element, element, element.value);
      for (const child of isField ? [] : shownChildren(element)) {
        if (child.nodeType === Node.ELEMENT_NODE) read(child, owner);
        else if (child.nodeType === Node.TEXT_NODE && visibility === 'visible') add(child, owner, child.data);
      }
      text += edge;
    }
    if (document.documentElement) read(document.documentElement, document.documentElement);
    return {text, pieces};
  }

  // A field does not tell where its text lies, so the whole field stands for a match in it.
  function rectanglesOfPart({node, from, to}) {
    if (node.nodeType !== Node.TEXT_NODE) return [...node.getClientRects()];
    const range = document.createRange();
    range.setStart(node, Math.min(from, node.length));
    range.setEnd(node, Math.min(to, node.length));
    return [...range.getClientRects()].filter(({width, height}) => width && height);
  }

  gym.findText = (query, limit) => {
    const {text, pieces} = readPage();
    const pattern = folded(query).replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
    matches = [];
    let first = 0;
    for (const {index, 0: {length}} of folded(text).matchAll(new RegExp(pattern, 'giu'))) {
      if (matches.length >= limit) break;
      while (first < pieces.length && pieces[first].end <= index) first++;
      const parts = [];
      for (let at = first; pieces[at]?.start < index + length; at++) {
        const {node, owner, start} = pieces[at];
        parts.push({node, owner, from: Math.max(index - start, 0), to: index + length - start});
      }
      if (parts.some((part) => rectanglesOfPart(part).length)) matches.push(parts);
    }
    return matches.length;
  };

  function* clippingBoxes(element) {
    for (let node = element; node && node !== document.documentElement; node = parentOf(node)) {
      const {overflow, position} = styleOf(node);
      const isViewport = node === document.body && styleOf(document.documentElement).overflow === 'visible';
      if (overflow !== 'visible' && node.clientHeight && !isViewport) yield node;
      if (position === 'fixed') return;
    }
  }

  const isOpaque = (element) => element.matches('img, iframe, video') || !/^rgba.*, 0(\.[0-8]\d*)?\)$|\/ 0/.test(styleOf(element).backgroundColor);

  // The part of a rectangle of text that can be seen, if any.
  function seenBox({left, top, right, bottom}, owner) {
    const within = (box, edges) => {
      const cut = [Math.max(box[0], edges.left), Math.max(box[1], edges.top), Math.min(box[2], edges.right), Math.min(box[3], edges.bottom)];
      return cut[2] - cut[0] >= 1 && cut[3] - cut[1] >= 1 ? cut : null;
    };
    const inView = within([left, top, right, bottom], {left: 0, top: 0, right: innerWidth, bottom: innerHeight});
    if (!inView) return null;
    const clipped = [...clippingBoxes(owner)].reduce((box, node) => box && within(box, node.getBoundingClientRect()), inView);
    const box = clipped ?? inView;
    const stack = owner.getRootNode().elementsFromPoint((box[0] + box[2]) / 2, (box[1] + box[3]) / 2);
    // A positioned box may escape what clips its parent, and then the pointer still reaches it.
    if (!clipped && !stack.includes(owner)) return null;
    const depth = stack.findIndex((element) => element.contains(owner));
    return stack.slice(0, Math.max(depth, 0)).some(isOpaque) ? null : box;
  }

  // Each box in view, with the number of its match.
  gym.foundBoxes = () =>
    matches.flatMap((parts, number) =>
      parts.flatMap((part) => rectanglesOfPart(part).map((rectangle) => seenBox(rectangle, part.owner))).filter(Boolean).map((box) => [number, box]),
    );

  gym.revealFound = (number) => {
    const part = matches[number]?.find((each) => rectanglesOfPart(each).length);
    if (!part) return;
    // This also scrolls the frames around this one. The owner may be taller than the view, so the rest is by hand.
    part.owner.scrollIntoView({block: 'center', inline: 'nearest', behavior: 'instant'});
    for (const scroller of [...clippingBoxes(part.owner), window]) {
      const [match] = rectanglesOfPart(part);
      const {left, top, right, bottom} = scroller === window ? {left: 0, top: 0, right: innerWidth, bottom: innerHeight} : scroller.getBoundingClientRect();
      const sideways = match.left < left || match.right > right ? (match.left + match.right - left - right) / 2 : 0;
      const isUsersToScroll = scroller === window || /auto|scroll/.test(styleOf(scroller).overflow);
      if (isUsersToScroll) scroller.scrollBy({left: sideways, top: (match.top + match.bottom - top - bottom) / 2, behavior: 'instant'});
    }
  };
})();

// A form or an image named "title" hides the document's own.
const titleOf = Object.getOwnPropertyDescriptor(Document.prototype, 'title').get;
gym.title = () => titleOf.call(document);
