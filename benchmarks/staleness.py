"""Whether a click's own frame shows its result, when that comes after a timer, a request or a transition."""

from statistics import median

import gymnasium as gym
from measure import conclude, served, timed

from gui_gym import actions

STEPS = 1000
# Click number n turns the page the colour (n % 256, n // 256, 0), after a delay that differs each time.
REACTIONS = {
    "timer": "setTimeout(paint, Math.random() * 900)",
    "request": "fetch(`/reply?delay=${Math.random() * (n % 10 ? 30 : 400)}`).then(paint)",
    "transition": "document.body.style.transition = `background ${Math.random() * 900}ms`; paint()",
    "all-three": "setTimeout(() => fetch(`/reply?delay=${Math.random() * 30}`).then(() => "
    "{ document.body.style.transition = 'background 300ms'; paint() }), Math.random() * 300)",
}
PAGE = """<body><script>let clicks = 0; onclick = () => {{
const n = ++clicks, paint = () => (document.body.style.background = `rgb(${{n % 256}}, ${{n >> 8}}, 0)`);
{} }}</script>"""


def main() -> None:
    stale_in_all = 0
    with served({name: PAGE.format(code) for name, code in REACTIONS.items()}) as url:
        for name in REACTIONS:
            stale, times = 0, []
            with gym.make("GUI/Web-v0", url=f"{url}/{name}", size=(320, 240), max_steps=STEPS) as env:
                env.reset(seed=0)
                for n in range(1, STEPS + 1):
                    frame = timed(times, env.step, actions.click(0.5, 0.5))[0]["screenshot"]
                    stale += not (frame == (n % 256, n >> 8, 0)).all()
            stale_in_all += stale
            print(f"  {name}: {stale} stale of {STEPS}, median step {median(times):.0f} ms")
    conclude("no stale frame", stale_in_all == 0)


if __name__ == "__main__":
    main()
