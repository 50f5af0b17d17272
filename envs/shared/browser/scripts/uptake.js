// Whether the page did anything with the input that it has been sent. See uptake.py.

let uptake = null;
const noteScroll = () => uptake && (uptake.scrolled = true);
listen('keydown wheel touchmove contextmenu auxclick beforeinput input', (event) => uptake?.events.push(event));

gym.watchInput = () => {
  uptake = {events: [], scrolled: false, mutations: mutationCount()};
  // A scroll event does not leave its shadow root.
  allRoots().forEach((root) => root.addEventListener('scroll', noteScroll, true));
};

gym.uptake = () => {
  if (!uptake) return null;
  const {events, scrolled, mutations: before} = uptake;
  uptake = null;
  const count = (list) => list.reduce((counts, {type}) => ({...counts, [type]: (counts[type] ?? 0) + 1}), {});
  const prevented = events.filter((event) => event.defaultPrevented);
  // Line breaks alone are announced as text, and then arrive as another kind of input.
  const isInsert = ({inputType, data, defaultPrevented}) => inputType === 'insertText' && /[^\n]/.test(data ?? '') && !defaultPrevented;
  const inserts = (type) => events.filter((event) => event.type === type && isInsert(event));
  const field = focused();
  return {
    heard: Object.keys(count(events)),
    prevented: Object.keys(count(prevented)),
    scrolled,
    changed: mutationCount() !== before,
    // An editor with an EditContext gets its text with no input event.
    typed: Boolean(field?.editContext) || events.some(({type}) => type === 'input'),
    dropped: field?.editContext ? 0 : inserts('beforeinput').length - inserts('input').length,
  };
};
