// What Chromium shows under a field, and a screenshot would miss: suggestions and validation messages.

listen('click input', (event) => {
  const field = focused();
  if (!(field instanceof HTMLInputElement && field.list) || hasPicker(field) || field.type === 'range' || !isEditable(field)) return;
  if (event.type === 'click' && elementAt(event.clientX, event.clientY) !== field) return;
  // In a field for several addresses, only the last one is completed.
  const entry = field.multiple ? field.value.match(/[^,;，；、]*$/)[0].trimStart() : field.value;
  if (field.multiple && !entry) return closePicker();
  const [finished, typed] = [field.value.slice(0, field.value.length - entry.length), entry.toLowerCase()];
  const matching = [...field.list.options].filter(
    ({value, label, disabled}) => !disabled && value !== entry && `${value}\n${label}`.toLowerCase().includes(typed),
  );
  if (!matching.length) return closePicker();
  openPicker(field, matching.map(({value, label}) => {
    const text = label && label !== value ? `${value} (${label})` : value;
    return pickerItem(text, {role: 'option'}, () => setValue(field, finished + value));
  }));
});

// `checkValidity` fires the same event as a submit does, but shows nothing.
let silentChecks = 0;
for (const kind of ['Form', 'Input', 'Select', 'TextArea']) {
  const owner = window[`HTML${kind}Element`].prototype;
  owner.checkValidity = new Proxy(owner.checkValidity, {
    apply(method, receiver) {
      silentChecks++;
      try {
        return method.call(receiver);
      } finally {
        silentChecks--;
      }
    },
  });
}

// Chromium's own bubble fades in by the real clock.
function showValidationMessage(event) {
  const field = event.target;
  if (event.defaultPrevented || !field.validationMessage) return;
  event.preventDefault();
  if (picker) return; // only the first invalid field is reported
  field.focus();
  if (focused() !== field) return;
  openPicker(field, [pickerItem(field.validationMessage, {class: 'message'})], 'validation');
  picker.host.style.pointerEvents = 'none';
  picker.isMessage = true;
}
// Added now, it runs after the page's own handlers.
listen('invalid', ({target}) => silentChecks || target.addEventListener('invalid', showValidationMessage, {once: true}));
