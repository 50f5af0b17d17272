// Draw the HTML that Python rendered, and say what lies at a point. The page keeps no state of a phone.
(() => {
  const gym = window[Symbol.for('gui-gym')];
  document.open();
  document.write('<!doctype html><meta charset="utf-8"><div id="phone" class="themed"></div>');
  document.close();
  const phone = document.getElementById('phone');
  const shown = [];
  const CARET_MARGIN = 36;

  gym.addStyle = (css) => document.head.append(Object.assign(document.createElement('style'), {textContent: css}));

  const position = (box) => [Math.round(box.scrollLeft), Math.round(box.scrollTop)];

  function startOf(box, start) {
    if (start === 'end') return [0, box.scrollHeight];
    const current = box.querySelector('[aria-checked=true], .current');
    if (!current) return [0, 0];
    const [item, frame] = [current, box].map((element) => element.getBoundingClientRect());
    const centred = (near, far) => (item[near] + item[far] - frame[near] - frame[far]) / 2 / box.currentCSSZoom;
    return [box.scrollLeft + centred('left', 'right'), box.scrollTop + centred('top', 'bottom')].map(Math.round);
  }

  // Returns the scroller that it moved, with its new position.
  function revealCaret(caret) {
    const box = caret?.closest('[data-scroll]');
    if (!box) return [];
    const [inner, frame] = [caret, box].map((element) => element.getBoundingClientRect());
    const below = (inner.bottom - frame.bottom) / box.currentCSSZoom + CARET_MARGIN;
    const above = (inner.top - frame.top) / box.currentCSSZoom - CARET_MARGIN;
    if (below <= 0 && above >= 0) return [];
    const [left, top] = position(box);
    const wanted = [left, Math.max(Math.round(top + (below > 0 ? below : above)), 0)];
    box.scrollTo(...wanted);
    return [[Number(box.dataset.scroll), wanted]];
  }

  gym.draw = (page) => {
    page.styles.forEach(gym.addStyle);
    Object.assign(document.documentElement, {lang: page.lang, style: `font-size: ${16 * page.fontScale}px`});
    Object.assign(phone, {className: `themed ${page.classes}`, style: `--hue: ${page.hue}; zoom: ${page.zoom}`});
    page.parts.forEach((html, index) => {
      const part = phone.children[index] ?? phone.appendChild(document.createElement('div'));
      if (shown[index] !== html) part.innerHTML = shown[index] = html;
    });
    for (const box of phone.querySelectorAll('[data-scroll]')) {
      const wanted = box.closest('[inert]') ? [0, 0] : page.scrolls[box.dataset.scroll];
      box.scrollTo(...(typeof wanted === 'string' ? startOf(box, wanted) : wanted));
    }
    const caret = phone.querySelector('.caret');
    const moved = page.reveal ? revealCaret(caret) : [];
    const tools = phone.querySelector('.text-tools');
    if (tools && caret) tools.style.top = `${Math.max(Math.round(caret.getBoundingClientRect().top / page.zoom) - 54, 30)}px`;
    return moved;
  };

  // In characters, as Python counts them. A point beside the text is at its end.
  function offsetIn(text, x, y) {
    const caret = text && document.caretPositionFromPoint(x, y);
    if (!caret || !text.contains(caret.offsetNode)) return Number.MAX_SAFE_INTEGER;
    const before = document.createRange();
    before.setStart(text, 0);
    before.setEnd(caret.offsetNode, caret.offset);
    return [...before.toString()].length;
  }

  gym.probe = (x, y) => {
    const hit = document.elementFromPoint(x, y);
    const chain = [];
    for (let node = hit; node && !node.matches('.layer'); node = node.parentElement) {
      const {left, top, right, bottom} = node.getBoundingClientRect();
      const box = [left, top, right, bottom];
      if (node.dataset.scroll) {
        const {overflowX, overflowY} = getComputedStyle(node);
        const room = [overflowX === 'auto' ? node.scrollWidth - node.clientWidth : 0, overflowY === 'auto' ? node.scrollHeight - node.clientHeight : 0];
        chain.push({scroll: Number(node.dataset.scroll), box, at: position(node), room});
      }
      if (node.dataset.on) chain.push({on: Number(node.dataset.on), box});
    }
    return {
      chain,
      key: hit?.closest('[data-key]')?.dataset.key ?? null,
      offset: offsetIn(hit?.closest('[data-on]')?.querySelector('.typed'), x, y),
      zoom: phone.currentCSSZoom,
      is_status_bar: Boolean(hit?.closest('.status')),
    };
  };
})();
