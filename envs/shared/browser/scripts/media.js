// Audio and video. While the clock runs they play by themselves. Otherwise they are held, and steps move them on.

const playbackRate = Object.getOwnPropertyDescriptor(HTMLMediaElement.prototype, 'playbackRate');
const heldMedia = new WeakMap(); // with the rate that the page asked for
Object.defineProperty(HTMLMediaElement.prototype, 'playbackRate', {
  ...playbackRate,
  get() {
    return heldMedia.get(this) ?? playbackRate.get.call(this);
  },
  set(rate) {
    playbackRate.set.call(this, rate);
    if (heldMedia.delete(this)) holdMedia(this);
  },
});

// Media from a server that sends no ranges cannot be moved on, so it plays during WAIT.
const canSeek = ({seekable}) => seekable.length > 0 && seekable.end(seekable.length - 1) > 0;

function holdMedia(media) {
  const rate = playbackRate.get.call(media);
  if (clock.isRunning || (isWaiting && !canSeek(media))) {
    if (heldMedia.has(media) && !rate) playbackRate.set.call(media, heldMedia.get(media));
    heldMedia.delete(media);
  } else if (rate) {
    heldMedia.set(media, rate);
    playbackRate.set.call(media, 0);
  }
}
listen('play', ({target}) => target instanceof HTMLMediaElement && holdMedia(target));

function advanceMedia(elapsed) {
  for (const media of allRoots().flatMap((root) => [...root.querySelectorAll('video, audio')])) {
    if (media.paused) continue;
    holdMedia(media);
    if (!elapsed || !heldMedia.has(media) || !canSeek(media)) continue;
    const time = media.currentTime + (elapsed / 1000) * heldMedia.get(media);
    media.currentTime = media.loop ? time % media.duration : time;
    expectJob(firstEvent(media, 'seeked emptied error'));
  }
}
