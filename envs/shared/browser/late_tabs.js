// In a browser that is not ours, a new tab cannot be paused until it is set up without pausing the user's too.
// So it opens blank, and goes to its page when Window calls this function in it.
const GO = Symbol.for('gui-gym-go');
const realOpen = window.open.bind(window);

function isNew(tab) {
  try {
    return !tab[Symbol.for('gui-gym')];
  } catch {
    return false; // an existing window of that name, on another site
  }
}

function openLate(url, name, features) {
  const isApart = /noopener|noreferrer/.test(features);
  const tab = realOpen('', name, features.replace(/,?\s*no(opener|referrer)(=\w*)?/g, ''));
  if (!tab) return null;
  if (!isNew(tab)) return realOpen(url, name, features);
  tab[GO] = () => {
    if (isApart) tab.opener = null;
    const rel = /noreferrer/.test(features) ? 'noreferrer' : '';
    Object.assign(tab.document.createElement('a'), {href: url, rel}).click();
  };
  return isApart ? null : tab;
}

window.open = (url = '', name = '_blank', features = '') => {
  const {href} = Object.assign(document.createElement('a'), {href: url});
  return url && /^https?:/.test(href) ? openLate(href, name, String(features)) : realOpen(url, name, features);
};

function followLink(event) {
  const link = event.composedPath().find((node) => node.matches?.('a[href], area[href]'));
  if (event.defaultPrevented || event.button > 1 || !/^https?:/.test(link?.href) || link.hasAttribute('download')) return;
  const isForced = event.button === 1 || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!isForced && (link.target || document.querySelector('base[target]')?.target) !== '_blank') return;
  event.preventDefault();
  openLate(link.href, '_blank', link.relList.contains('noreferrer') ? 'noreferrer' : link.relList.contains('opener') ? '' : 'noopener');
}

// Added anew for each click, so that it comes after the page's own listeners.
for (const type of ['click', 'auxclick']) {
  addEventListener(type, () => (removeEventListener(type, followLink), addEventListener(type, followLink)), true);
}
