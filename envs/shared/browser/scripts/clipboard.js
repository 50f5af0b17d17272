// A clipboard for this env alone. Chromium's own is shared by every env in the browser, and outlives a reset.

const PLAIN = 'text/plain';
const MARKUP = 'text/html';
const parseJson = JSON.parse;

// `formats` is the text for each type. The plain text is kept apart, since the toolbar reads and replaces it.
function copy(formats) {
  settings.clipboard = formats[PLAIN] ?? '';
  settings.formats = Object.keys(formats).some((type) => type !== PLAIN) ? toJson(formats) : '';
  post('formats', settings.formats);
  post('clipboard', settings.clipboard);
}

function copied() {
  const formats = parseJson(settings.formats || '{}');
  return settings.formats && (formats[PLAIN] ?? '') === settings.clipboard ? formats : {[PLAIN]: settings.clipboard};
}

// The selection with what formats it: a link, a list or a table may begin outside of it.
function selectedMarkup() {
  if (!getSelection().rangeCount || focused()?.matches('input, textarea')) return '';
  const range = getSelection().getRangeAt(0);
  if (range.collapsed) return '';
  const copies = document.implementation.createHTMLDocument(''); // in which nothing loads or runs
  let content = copies.adoptNode(range.cloneContents());
  const around = range.commonAncestorContainer;
  for (let node = around.nodeType === Node.ELEMENT_NODE ? around : around.parentElement; node; node = node.parentElement) {
    const isPartOfWhole = (node.matches('ul, ol, table, thead, tbody, tr') && content.querySelector('li, td, th') && !content.matches?.('ul, ol, table'));
    const isInline = styleOf(node).display === 'inline' && !node.hasAttribute('contenteditable');
    if (!isInline && !isPartOfWhole) break;
    const wrapper = copies.importNode(node, false);
    wrapper.append(content);
    content = wrapper;
  }
  copies.body.append(content);
  for (const name of ['href', 'src']) {
    for (const element of copies.querySelectorAll(`[${name}]`)) {
      const url = URL.parse?.(element.getAttribute(name), document.baseURI);
      if (url) element.setAttribute(name, url.href);
    }
  }
  return copies.body.innerHTML;
}

// As in Chromium, pasted markup brings no code with it.
function withoutCode(markup) {
  const {body} = new DOMParser().parseFromString(ownMarkup(markup), MARKUP);
  body.querySelectorAll('script, style, iframe, object, embed, link, meta, base, animate, set').forEach((element) => element.remove());
  for (const element of body.querySelectorAll('*')) {
    for (const {name, value} of [...element.attributes]) {
      if (name.startsWith('on') || /^javascript:/i.test(value.replace(/[\0- ]/g, ''))) element.removeAttribute(name);
    }
  }
  return ownMarkup(body.innerHTML);
}

// A page that asks for Trusted Types takes no plain string as markup.
let markupPolicy;
function ownMarkup(text) {
  markupPolicy ??= window.trustedTypes?.createPolicy('gui-gym', {createHTML: (same) => same});
  return markupPolicy?.createHTML(text) ?? text;
}

listen('copy cut', (event) => {
  if (focused()?.type === 'password') return;
  const [text, markup] = [getSelection().toString(), selectedMarkup()];
  if (text || markup) copy({[PLAIN]: text, ...(markup && {[MARKUP]: markup})});
  // The page's handlers run after this one, and may put something else on the clipboard.
  const data = event.clipboardData;
  const setData = data.setData.bind(data);
  const given = {};
  data.setData = (type, value) => {
    given[/^text$/i.test(type) ? PLAIN : String(type).toLowerCase()] = String(value);
    copy(given);
    setData(type, value);
  };
});

// On Linux the middle button pastes the last selection of any env. With Shift, only the text is pasted.
let middleButton = false;
let asPlainText = false;
listen('mouseup keydown', (event) => {
  middleButton = event.button === 1;
  asPlainText = event.shiftKey && event.code === 'KeyV';
});

function pasteMarkup(markup) {
  try {
    return Boolean(markup) && document.execCommand('insertHTML', false, withoutCode(markup));
  } catch {
    return false; // the page allows no policy of ours
  }
}

listen('paste', (event) => {
  swallow(event);
  if (middleButton) return;
  const formats = asPlainText ? {[PLAIN]: settings.clipboard} : copied();
  const dataTransfer = new DataTransfer();
  Object.entries(formats).forEach(([type, text]) => dataTransfer.setData(type, text));
  const target = focused() ?? document;
  const how = {bubbles: true, cancelable: true, composed: true};
  if (!target.dispatchEvent(new ClipboardEvent('paste', {clipboardData: dataTransfer, ...how}))) return;
  const isRich = target.isContentEditable && !target.matches('input, textarea');
  // Some editors take a paste only here.
  if (isRich && !target.dispatchEvent(new InputEvent('beforeinput', {inputType: 'insertFromPaste', dataTransfer, ...how}))) return;
  if (isRich && target.contentEditable !== 'plaintext-only' && pasteMarkup(formats[MARKUP])) return;
  if (settings.clipboard) document.execCommand('insertText', false, settings.clipboard);
});

if (navigator.clipboard) {
  const isTextType = (type) => /^(web )?text\//.test(type);
  Object.assign(navigator.clipboard, {
    writeText: async (text) => copy({[PLAIN]: String(text)}),
    readText: async () => settings.clipboard,
    write([item]) {
      const entry = async (type) => [type, await (await item.getType(type)).text()];
      const writing = RealPromise.all(item.types.filter(isTextType).map(entry)).then((entries) => copy(Object.fromEntries(entries)));
      expectJob(writing);
      return writing;
    },
    async read() {
      const blobs = Object.entries(copied()).filter(([type]) => isTextType(type)).map(([type, text]) => [type, new Blob([text], {type})]);
      return blobs.length ? [new ClipboardItem(Object.fromEntries(blobs))] : [];
    },
  });
}
