// These files run in every frame before the page's own scripts, joined in one scope (see tab.py).

const gym = {};
Object.defineProperty(window, Symbol.for('gui-gym'), {value: gym});

// Pages declare classes of their own under these names.
const {Event, Map, Node, Set} = window;
const binding = window.__guiGymPost;
const toJson = JSON.stringify;
const realSetTimeout = window.setTimeout.bind(window);
const realClearTimeout = window.clearTimeout.bind(window);
const realSleep = (delay) => ({then: (resume) => realSetTimeout(resume, delay)});
const realNow = performance.now.bind(performance);
const styleOf = window.getComputedStyle.bind(window);

const post = (kind, value) => (binding ?? window.__guiGymPost)?.(toJson([kind, value]));
gym.send = (message) => post('message', message);

// Ours are the first listeners on the window, so they see each event before the page does.
const listeners = [];
function listen(types, handler) {
  for (const type of types.split(' ')) {
    const listener = (event) => event.isTrusted && handler(event);
    listeners.push([type, listener]);
    window.addEventListener(type, listener, true);
  }
}
// `document.open()` removes them.
const listenAgain = () => listeners.forEach(([type, listener]) => window.addEventListener(type, listener, true));

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// Call `after(result, receiver)` whenever a built-in method is called.
function watch(owner, name, after) {
  if (!owner?.[name]) return;
  owner[name] = new Proxy(owner[name], {
    apply(method, receiver, parameters) {
      const result = Reflect.apply(method, receiver, parameters);
      after(result, receiver);
      return result;
    },
  });
}

// Times are in ms.
const settings = {
  seed: '',
  seeded: true,
  now: Date.now(), // the date
  offset: null, // if a number, the date is the real one plus this instead
  following: false, // whether the clock also keeps up with real time
  realTime: false, // whether it does nothing else, so that no step skips ahead
  short: 1000, // how far ahead a step waits for a timer
  work: 1000, // how long it runs timers
  clipboard: '',
  formats: '',
};
const configureHooks = [];
gym.configure = (update) => {
  const isNewEpisode = update.episode !== settings.episode;
  Object.assign(settings, update);
  configureHooks.forEach((hook) => hook(isNewEpisode));
};

let mutations = 0;
const observer = new MutationObserver(() => mutations++);
const observe = (root) => observer.observe(root, {subtree: true, childList: true, attributes: true, characterData: true});
function mutationCount() {
  if (observer.takeRecords().length) mutations++;
  return mutations;
}
observe(document);

const shadowRoots = new WeakMap();
let rootReferences = [];
const shadowOf = (element) => element.shadowRoot ?? shadowRoots.get(element);
function trackRoot(root) {
  if (shadowRoots.has(root.host)) return;
  shadowRoots.set(root.host, root);
  rootReferences.push(new WeakRef(root));
  observe(root);
}
function allRoots() {
  rootReferences = rootReferences.filter((reference) => reference.deref());
  return [document, ...rootReferences.map((reference) => reference.deref())];
}
function trackDeclaredRoots(root) {
  for (const {shadowRoot} of root.querySelectorAll('*')) {
    if (!shadowRoot) continue;
    trackRoot(shadowRoot);
    trackDeclaredRoots(shadowRoot);
  }
}
watch(Element.prototype, 'attachShadow', trackRoot);
listen('DOMContentLoaded', () => trackDeclaredRoots(document));

// The innermost element that `pick` gives, through shadow roots.
function deepest(pick) {
  let element = pick(document);
  for (let inner; element && shadowOf(element) && (inner = pick(shadowOf(element))) && inner !== element; ) element = inner;
  return element;
}
const focused = () => deepest((root) => root.activeElement);

// Parents and children as they are laid out: through shadow roots and slots. A closed root hides `assignedSlot`.
const slotOf = (node) =>
  node.assignedSlot ?? [...(shadowRoots.get(node.parentNode)?.querySelectorAll('slot') ?? [])].find((slot) => slot.assignedNodes().includes(node));
const parentOf = (node) => slotOf(node) ?? node.parentElement ?? node.parentNode?.host;
function childrenOf(element) {
  const assigned = element.localName === 'slot' ? element.assignedNodes?.() : null;
  return assigned?.length ? assigned : [...(shadowOf(element) ?? element).childNodes];
}

// What a click would land on. For text in a slot the browser names the host, but the click goes through the slot.
function elementAt(x, y) {
  const element = deepest((root) => root.elementFromPoint(x, y));
  if (!element || !shadowOf(element)) return element;
  const range = document.createRange();
  const holdsPoint = ({left, top, right, bottom}) => x + 1 > left && x < right && y + 1 > top && y < bottom;
  const text = [...element.childNodes].find(
    (node) => node.nodeType === Node.TEXT_NODE && (range.selectNodeContents(node), [...range.getClientRects()].some(holdsPoint)),
  );
  return (text && slotOf(text)) ?? element;
}

const tidy = (text) => (text ?? '').replace(/\s+/g, ' ').trim();
const isDropDown = (element) => element instanceof HTMLSelectElement && !element.multiple && element.size <= 1;
