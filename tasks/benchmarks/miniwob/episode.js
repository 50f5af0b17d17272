// Start episodes on a MiniWoB++ page, and report its raw reward.
(() => {
  const gym = window[Symbol.for('gui-gym')];
  // All of this lies outside the task's area in the `miniwob` package too. `#query-wrap` is the side panel
  // of the flight pages, which names the right answers. The other pages' instruction bar stays.
  const HIDDEN = '#reward-display, #click-canvas, #query-wrap, #sync-task-cover { display: none !important; } html { scrollbar-width: none; }';
  document.head.append(Object.assign(document.createElement('style'), {textContent: HIDDEN}));
  // It paints a canvas that is hidden, and marks what was clicked in a way that nothing here reads.
  document.body.removeEventListener('click', core.canvasDrawClick);
  core.canvasDrawClick = core.canvasClear = core.countdownTimer = () => {};

  const endEpisode = core.endEpisode;
  core.endEpisode = (rawReward, ...rest) => {
    if (core.EP_TIMER !== null) gym.send(rawReward);
    endEpisode(rawReward, ...rest);
  };

  gym.startMiniWob = (seed) => {
    Math.seedrandom(seed);
    core.setDataMode('train'); // as the `miniwob` package does, so that a seed gives the same problem there
    core.startEpisodeReal();
    // The id stays in EP_TIMER, because `endEpisode` is ignored while that is null.
    clearTimeout(core.EP_TIMER);
    const utterance = core.getUtterance();
    return utterance.utterance ?? utterance;
  };

  let pristine;
  gym.restartMiniWob = async (seed) => {
    // First, so that the old body cannot score as it loses the focus.
    core.cover_div = core.EP_TIMER = null;
    pristine ??= new DOMParser().parseFromString(await (await fetch(location.href)).text(), 'text/html');
    getSelection().removeAllRanges();
    // Tab goes on from where the last focused element was. Only if that place falls after the new body
    // does it start afresh in both directions, so `replaceWith` will not do.
    const played = document.body;
    played.before(document.importNode(pristine.body, true));
    played.remove();
    for (const {textContent} of pristine.querySelectorAll('script:not([src])')) {
      document.head.appendChild(Object.assign(document.createElement('script'), {textContent})).remove();
    }
    window.onload();
    return gym.startMiniWob(seed);
  };
})();
