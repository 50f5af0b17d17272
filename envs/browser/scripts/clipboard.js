// A clipboard for this env alone. Chromium's own is shared by every env in the browser, and outlives a reset.

function copy(text) {
  settings.clipboard = String(text);
  post('clipboard', settings.clipboard);
}

listen('copy cut', (event) => {
  if (focused()?.type === 'password') return;
  const selected = getSelection().toString();
  if (selected) copy(selected);
  // The page's handlers run after this one, and may put something else on the clipboard.
  const data = event.clipboardData;
  const setData = data.setData.bind(data);
  data.setData = (type, text) => {
    if (/^text(\/plain)?$/i.test(type)) copy(text);
    setData(type, text);
  };
});

// On Linux the middle button pastes the last selection of any env.
let middleButton = false;
listen('mouseup keydown', (event) => (middleButton = event.button === 1));

listen('paste', (event) => {
  swallow(event);
  if (middleButton) return;
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', settings.clipboard);
  const paste = new ClipboardEvent('paste', {clipboardData, bubbles: true, cancelable: true, composed: true});
  if ((focused() ?? document).dispatchEvent(paste) && settings.clipboard) document.execCommand('insertText', false, settings.clipboard);
});

if (navigator.clipboard) {
  Object.assign(navigator.clipboard, {
    writeText: async (text) => copy(text),
    readText: async () => settings.clipboard,
    write: async ([item]) => copy(item.types.includes('text/plain') ? await (await item.getType('text/plain')).text() : ''),
    read: async () => [new ClipboardItem({'text/plain': new Blob([settings.clipboard], {type: 'text/plain'})})],
  });
}
