// The picker of a date field, and of a text field marked `data-gui-gym-calendar`.

const DAY = 86400000;
const isoDay = (date) => date.toISOString().slice(0, 10);

function openCalendar(field, shown) {
  const chosen = /^\d{4}-\d\d-\d\d/.exec(field.value)?.[0];
  const [min, max] = ['min', 'max'].map((name) => field.getAttribute(name)?.slice(0, 10));
  shown ??= [chosen, min && min > isoDay(new Date()) ? min : null].map((day) => new Date(day ?? NaN)).find((date) => !isNaN(date)) ?? new Date();
  const monthStart = (offset) => new Date(Date.UTC(shown.getUTCFullYear(), shown.getUTCMonth() + offset, 1));
  const format = (date, options) => date.toLocaleDateString(undefined, {timeZone: 'UTC', ...options});
  const isChinese = navigator.language.startsWith('zh');
  const pager = (text, months, english, chinese) =>
    pickerItem(text, {role: 'button', 'aria-label': isChinese ? chinese : english}, () => openCalendar(field, monthStart(months)));

  const first = monthStart(0);
  const items = [
    pager('«', -12, 'Previous year', '上一年'),
    pager('‹', -1, 'Previous month', '上个月'),
    pickerItem(format(first, {year: 'numeric', month: 'short'}), {class: 'month'}),
    pager('›', 1, 'Next month', '下个月'),
    pager('»', 12, 'Next year', '下一年'),
  ];
  const cell = (index) => new Date(+first + (index - first.getUTCDay()) * DAY);
  for (let index = 0; index < 7; index++) items.push(pickerItem(format(cell(index), {weekday: 'narrow'}), {class: 'weekday'}));
  // Always six weeks, so that the arrows stay in place from month to month.
  for (let index = 0; index < 42; index++) {
    const day = isoDay(cell(index));
    if (cell(index).getUTCMonth() !== first.getUTCMonth()) {
      items.push(pickerItem('\u00a0', {}));
      continue;
    }
    const state = {'aria-selected': day === chosen, 'aria-disabled': Boolean((min && day < min) || (max && day > max))};
    const time = field.type === 'datetime-local' ? field.value.slice(10) || 'T00:00' : '';
    items.push(pickerItem(cell(index).getUTCDate(), {role: 'button', 'aria-label': day, ...state}, () => setValue(field, day + time)));
  }
  openPicker(field, items, 'calendar');
}
