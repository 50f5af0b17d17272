// Show HTML that Python rendered, and report the controls that are used. No state of an app lives here.
(() => {
  const gym = window[Symbol.for('gui-gym')];
  const root = document.getElementById('root');
  const FIELDS = 'input, select, textarea';
  const isToggle = (field) => field.type === 'checkbox' || field.type === 'radio';
  let number = 0; // of the drawing
  let sent = new Set();
  let drawing = false;
  let submitted = null;
  let dragged = null;

  function valuesOf(fields) {
    const values = {};
    for (const field of fields) {
      const {name, type, value, checked} = field;
      if (!name || field.disabled || !field.matches(FIELDS) || (type === 'radio' && !checked)) continue;
      if (name.endsWith('[]')) (values[name.slice(0, -2)] ??= []).push(...(checked === false && isToggle(field) ? [] : [value]));
      else values[name] = type === 'checkbox' ? checked : value;
    }
    return values;
  }

  // A double click on a button acts once, as it does on a well-made site.
  function send(element, gesture, details) {
    if (!element.dataset[gesture]) return;
    const message = {drawing: number, control: Number(element.dataset[gesture]), gesture, ...details, scroll: scrollY};
    if (!drawing && !sent.has(JSON.stringify(message))) gym.send(message);
    sent.add(JSON.stringify(message));
  }

  function sendWithForm(element, gesture, form) {
    submitted = form;
    send(element, gesture, {fields: valuesOf(form?.elements ?? [])});
  }

  root.addEventListener('click', (event) => {
    const control = event.target.closest(`[data-tap], label, button, ${FIELDS}`);
    if (event.target.closest('a') && !event.target.closest(FIELDS)) event.preventDefault();
    const submitsForm = control?.type === 'submit' && control.form;
    if (control?.dataset.tap && !submitsForm) sendWithForm(control, 'tap', control.form ?? control.closest('form'));
  });
  // Escape, or a press beside it, closes a dialog that allows this. Only the one on top counts.
  const topBackdrop = () => [...root.querySelectorAll('.backdrop')].at(-1);
  const close = (backdrop) => backdrop?.matches('[data-closes]') && backdrop.querySelector('header button').click();
  document.addEventListener('keydown', ({key}) => key === 'Escape' && close(topBackdrop()));
  root.addEventListener('mousedown', ({target, button}) => !button && close(target));

  // A box with `data-all` ticks the rows of its form, and shows whether all of them are ticked.
  root.addEventListener('change', ({target}) => {
    const all = target.form?.querySelector('[data-all]');
    const rows = all ? [...target.form.querySelectorAll('[name="ids[]"]')] : [];
    if (target === all) rows.forEach((row) => (row.checked = all.checked));
    else if (all) all.checked = rows.every((row) => row.checked);
  });
  root.addEventListener('auxclick', (event) => event.preventDefault());
  root.addEventListener('change', ({target}) => send(target, 'change', {fields: valuesOf([target])}));
  root.addEventListener('submit', (event) => {
    event.preventDefault();
    if (event.submitter?.dataset.tap) sendWithForm(event.submitter, 'tap', event.target);
    else sendWithForm(event.target, 'enter', event.target);
  });
  root.addEventListener('dragstart', (event) => {
    dragged = event.target.closest?.('[data-drag]');
    if (!dragged) event.preventDefault();
  });
  root.addEventListener('dragover', (event) => event.target.closest('[data-drop]') && event.preventDefault());
  root.addEventListener('drop', (event) => {
    event.preventDefault();
    const zone = event.target.closest('[data-drop]');
    if (zone && dragged) send(zone, 'drop', {dragged: Number(dragged.dataset.drag)});
  });

  // Keys that find the same element again after a redraw.
  function keyed() {
    const seen = {};
    return new Map([...root.querySelectorAll('*:not(svg *)')].map((element) => {
      const isField = element.matches(FIELDS);
      const identity = isField ? [element.form?.getAttribute('id'), element.name, isToggle(element) && element.value] : [element.localName, element.classList[0]];
      return [`${identity} ${(seen[identity] = (seen[identity] ?? 0) + 1)}`, element];
    }));
  }

  const isEdited = (field) =>
    isToggle(field) ? field.checked !== field.defaultChecked
    : field.localName === 'select' ? field.selectedIndex !== Math.max([...field.options].findIndex((option) => option.defaultSelected), 0)
    : field.value !== field.defaultValue;

  // What the user has done to the page that Python does not know of.
  function capture(forget) {
    const state = {values: {}, scrolls: {}, focus: null, scroll: scrollY};
    for (const [key, element] of keyed()) {
      const isDraft = element.matches(FIELDS) && !element.dataset.change && !(forget && element.form === forget) && isEdited(element);
      if (isDraft) state.values[key] = isToggle(element) ? element.checked : element.value;
      if (element.scrollTop || element.scrollLeft) state.scrolls[key] = [element.scrollLeft, element.scrollTop];
      if (element === document.activeElement) state.focus = {key, range: [element.selectionStart, element.selectionEnd, element.selectionDirection]};
    }
    return state;
  }

  function apply({values = {}, scrolls = {}, focus = null, scroll = 0}) {
    const elements = focus || Object.keys({...values, ...scrolls}).length ? keyed() : new Map();
    for (const [key, value] of Object.entries(values)) {
      const field = elements.get(key);
      if (field) field[isToggle(field) ? 'checked' : 'value'] = value;
    }
    const scope = [...root.querySelectorAll('[aria-modal]')].at(-1) ?? root;
    const kept = scope.contains(elements.get(focus?.key) ?? null) && elements.get(focus.key);
    (kept || scope.querySelector('[data-focus]'))?.focus({preventScroll: true, focusVisible: false});
    if (kept && typeof focus.range[0] === 'number') kept.setSelectionRange(...focus.range);
    for (const [key, [left, top]] of Object.entries(scrolls)) elements.get(key)?.scrollTo(left, top);
    scrollTo(0, scroll);
  }

  // Without `state` this is the same page again, and drafts stay, except those of a form that went through.
  gym.draw = (page) => {
    const state = page.state ?? capture(page.submitted && submitted);
    if (page.style !== null) document.getElementById('app-style').textContent = page.style;
    document.documentElement.lang = page.lang;
    drawing = true; // removing a field that was typed in fires `change`
    document.activeElement?.blur();
    getSelection().removeAllRanges();
    root.innerHTML = page.html;
    root.querySelectorAll('form').forEach((form) => (form.noValidate = true));
    apply(state);
    number = page.number;
    drawing = false;
    sent = new Set();
    submitted = null;
  };

  // For oracles: what each field holds, and how far the user has got with the one that has the focus.
  gym.editing = () => {
    const fields = [...root.querySelectorAll(FIELDS)];
    const {selectionStart, selectionEnd, value} = document.activeElement ?? {};
    return {
      states: fields.map((field) => (isToggle(field) ? field.checked : field.value)),
      focus: fields.indexOf(document.activeElement),
      is_all_selected: selectionStart === 0 && selectionEnd === value.length,
      has_open_picker: gym.hasOpenPicker(),
    };
  };

  gym.capture = () => (gym.hasOpenPicker() || !getSelection().isCollapsed ? null : capture());
})();
