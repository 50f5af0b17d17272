// Chromium opens a <select> list or a date picker in a separate widget that takes no input from DevTools.
// These open in the page instead, and leave the closed field's look and layout as they are.

const PICKER_STYLE = `
  .picker { box-sizing: border-box; max-height: inherit; overflow-y: auto; border: 1px solid #767676; background: #fff; color: #111; cursor: default; }
  .picker div { white-space: nowrap; }
  [role=option], .group, .message { padding: 0.2em 0.5em; min-height: 1.2em; }
  .group { font-weight: bold; }
  .group ~ .grouped { padding-left: 1.4em; }
  [aria-disabled=true] { color: #999; }
  [role]:not([aria-disabled=true]):hover { background: #dbe7fb; }
  [role][role][aria-selected=true] { background: #1967d2; color: #fff; }
  .calendar { display: grid; grid-template-columns: repeat(7, 2.3em); padding: 0.4em; text-align: center; line-height: 2; }
  .calendar .month { grid-column: span 3; font-weight: bold; }
  .calendar .weekday { color: #666; }`;
const VALUE_FORMATS = {
  date: 'YYYY-MM-DD', 'datetime-local': 'YYYY-MM-DDTHH:MM', time: 'HH:MM', month: 'YYYY-MM', week: 'YYYY-Www', color: '#rrggbb',
};
const PICKER_ICON_WIDTH = 28;

const setInputValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set;
const pickActions = new WeakMap();
let picker = null;
let closedByThisClick = false;

const hasPicker = (element) => element instanceof HTMLInputElement && element.type in VALUE_FORMATS;
const isEditable = (field) => !field.matches(':disabled') && !field.readOnly;

function announceChange(field) {
  field.dispatchEvent(new Event('input', {bubbles: true, composed: true}));
  field.dispatchEvent(new Event('change', {bubbles: true}));
}

function pickerItem(text, attributes, onPick) {
  const item = document.createElement('div');
  item.textContent = text;
  for (const [name, value] of Object.entries(attributes)) item.setAttribute(name, value);
  if (onPick && !attributes['aria-disabled']) pickActions.set(item, onPick);
  return item;
}

function closePicker() {
  picker?.host.remove();
  picker = null;
}

function openPicker(field, items, kind = '') {
  closePicker();
  const host = document.createElement('gui-gym-picker');
  const root = host.attachShadow({mode: 'closed'});
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(PICKER_STYLE);
  root.adoptedStyleSheets = [sheet];
  const list = root.appendChild(pickerItem('', {class: `picker ${kind}`}));
  list.append(...items);
  // Everything outside a modal dialog is inert.
  let parent = field;
  while (parent && !parent.matches('dialog:modal')) parent = parentOf(parent);
  (parent ?? document.documentElement).append(host);
  const {fontSize, fontFamily} = styleOf(field);
  const anchor = field.getBoundingClientRect();
  host.popover = 'manual';
  host.style.cssText = `all: initial; position: fixed; font: ${fontSize} ${fontFamily}; min-width: ${kind ? 0 : anchor.width}px; max-width: 100vw; box-shadow: 0 2px 8px #0004`;
  host.showPopover();
  const {offsetWidth: width, offsetHeight: natural} = list;
  const below = innerHeight - anchor.bottom;
  const height = Math.min(natural, kind ? innerHeight : Math.max(below, anchor.top, Math.min(innerHeight, 120)), 480);
  const top = height <= below ? anchor.bottom : Math.max(anchor.top - height, 0);
  const left = Math.max(Math.min(anchor.left, innerWidth - width), 0);
  Object.assign(host.style, {top: `${top}px`, left: `${left}px`, maxHeight: `${height}px`});
  const selected = list.querySelector('[aria-selected=true]');
  if (selected) list.scrollTop = selected.offsetTop - height / 2;
  picker = {field, host};
}

function chooseOption(select, option) {
  closePicker();
  if (option.selected && !select.multiple) return;
  option.selected = !(select.multiple && option.selected);
  announceChange(select);
}

function openList(select) {
  const shown = [...select.querySelectorAll('option, optgroup')].filter((item) => !item.hidden && styleOf(item).display !== 'none');
  openPicker(select, shown.map((option) => {
    if (option.localName === 'optgroup') return pickerItem(option.label, {class: 'group'});
    const state = {'aria-selected': option.selected, 'aria-disabled': option.matches(':disabled')};
    const grouped = option.parentElement === select ? '' : 'grouped';
    return pickerItem(option.label, {role: 'option', class: grouped, ...state}, () => chooseOption(select, option));
  }));
}

function showPicker(field) {
  if (!isEditable(field)) return;
  if (field instanceof HTMLSelectElement) openList(field);
  else if (field.type.startsWith('date') || 'guiGymCalendar' in field.dataset) openCalendar(field);
  else post('note', `Give this field's value with TYPE or SELECT, as ${VALUE_FORMATS[field.type]}.`);
}
HTMLSelectElement.prototype.showPicker = function () { showPicker(this); };
HTMLInputElement.prototype.showPicker = new Proxy(HTMLInputElement.prototype.showPicker, {
  apply: (method, field) => (hasPicker(field) ? showPicker(field) : method.call(field)),
});

// A validation message goes at the next input, and takes none for itself.
listen('pointerdown keydown', () => picker?.isMessage && closePicker());

listen('pointerdown mousedown pointerup mouseup click dblclick', (event) => {
  if (event.type === 'pointerdown') closedByThisClick = Boolean(picker?.field.isConnected) && event.target !== picker.host;
  if (!picker && !closedByThisClick && event.type !== 'mousedown' && event.type !== 'click') return;
  const target = event.detail || event.type !== 'click' ? elementAt(event.clientX, event.clientY) : event.composedPath()[0];
  if (picker && event.target === picker.host) {
    event.stopImmediatePropagation();
    if (event.type === 'mousedown') event.preventDefault(); // the field keeps the focus
    if (event.type === 'click') pickActions.get(target)?.();
  } else if (closedByThisClick) {
    // As in Chromium, a click outside a list only closes it. One outside a calendar also goes through.
    const wasList = !picker || picker.field instanceof HTMLSelectElement;
    closePicker();
    if (wasList) event.type === 'pointerdown' ? event.stopImmediatePropagation() : swallow(event);
    closedByThisClick = wasList && event.type !== 'click';
  } else if (event.type === 'mousedown' && event.button === 0 && isDropDown(target) && styleOf(target).appearance !== 'base-select') {
    event.preventDefault();
    target.focus();
    openAfterClick = target;
  } else if (event.type === 'click' && target instanceof HTMLInputElement) {
    const onIcon = event.detail && event.clientX > target.getBoundingClientRect().right - PICKER_ICON_WIDTH - parseFloat(styleOf(target).paddingRight);
    if (hasPicker(target) ? onIcon || target.type === 'color' : event.detail === 1 && 'guiGymCalendar' in target.dataset) {
      event.preventDefault();
      showPicker(target);
    }
  }
});

// The list opens on release, so that the page's own handlers have filled it and the release picks nothing.
let openAfterClick = null;
listen('mouseup', () => {
  if (openAfterClick) showPicker(openAfterClick);
  openAfterClick = null;
});

listen('keydown', (event) => {
  const field = focused();
  const opens = event.key === 'F4' || (event.altKey && event.key === 'ArrowDown') || (event.key === ' ' && !typingAhead);
  typingAhead = event.key.length === 1 && !opens;
  if (picker?.field instanceof HTMLSelectElement && (opens || event.key === 'Enter' || event.key === 'Escape')) {
    swallow(event);
    closePicker();
  } else if (!picker && (isDropDown(field) ? opens || event.key === 'Enter' : hasPicker(field) && opens)) {
    event.preventDefault();
    showPicker(field);
  } else if (!(picker?.field instanceof HTMLSelectElement)) {
    if (picker && event.key === 'Escape') swallow(event);
    closePicker();
  }
});
let typingAhead = false; // a space within typed letters belongs to an option's name
listen('pointerdown', () => (typingAhead = false));

// Arrow keys and typed letters change the closed field underneath, and the list follows.
listen('input', () => picker?.field instanceof HTMLSelectElement && openList(picker.field));
listen('focusout', closePicker);
listen('wheel', (event) => event.target === picker?.host || closePicker());
configureHooks.push((isNewEpisode) => isNewEpisode && closePicker());

function setValue(field, text, asDate) {
  const value = field.type === 'date' || field.type === 'text' ? asDate || text : text.trim().replace(' ', 'T');
  const trial = Object.assign(document.createElement('input'), {type: field.type, value});
  if (!trial.value || (field.type === 'color' && trial.value !== value.toLowerCase())) return false;
  closePicker();
  setInputValue.call(field, trial.value);
  announceChange(field);
  return true;
}

// TYPE of a whole value into a date or time field, whose keystrokes would land in the wrong parts.
gym.typeValue = (text, asDate) => document.hasFocus() && hasPicker(focused()) && isEditable(focused()) && setValue(focused(), text, asDate);

// Whether Enter has only begun a new line after this one, so that the lines to come can be inserted together.
gym.hasTypedLine = (line) => {
  const field = focused();
  return document.hasFocus() && field instanceof HTMLTextAreaElement && field.value.slice(0, field.selectionStart).endsWith(line);
};

gym.select = (point, text, asDate) => {
  let field = point ? elementAt(...point) : picker?.field ?? (document.hasFocus() ? focused() : null);
  field = field?.closest('select') ?? field?.closest('label')?.control ?? field;
  if (!(field instanceof HTMLSelectElement || hasPicker(field) || (field?.dataset && 'guiGymCalendar' in field.dataset))) return null;
  if (!isEditable(field)) return 'That field is disabled.';
  field.focus();
  if (field instanceof HTMLInputElement) return setValue(field, text, asDate) ? '' : `That field takes ${VALUE_FORMATS[field.type]}.`;
  const options = [...field.options].filter((option) => !option.matches(':disabled') && !option.hidden);
  const wanted = tidy(text);
  const option =
    options.find(({label}) => tidy(label) === wanted) ??
    options.find(({label}) => tidy(label).toLowerCase() === wanted.toLowerCase()) ??
    options.find(({value}) => value === text);
  if (!option) return `There is no such option. The options are: ${options.map(({label}) => tidy(label)).join(', ')}`;
  chooseOption(field, option);
  return '';
};
gym.hasOpenPicker = () => picker !== null;
