// Show the HTML that Python rendered.
(() => {
  const gym = window[Symbol.for('gui-gym')];

  gym.setUp = (css) => {
    document.open();
    document.write('<!doctype html><meta charset="utf-8"><style></style><body>');
    document.close();
    document.querySelector('style').textContent = css;
  };

  gym.draw = (html, width, height) => {
    if (innerWidth !== width || innerHeight !== height) throw new Error('The window did not take its size.');
    document.body.innerHTML = html;
    for (const box of document.querySelectorAll('[data-scrolled]')) box.scrollTop = Number(box.dataset.scrolled);
  };
})();
