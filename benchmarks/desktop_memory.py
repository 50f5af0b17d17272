"""The memory (PSS) of desktops, and whether 16 at once keep to their own screens."""

from measure import conclude, megabytes

import gui_gym
from gui_gym import actions

LIGHT = ("files", "terminal", "images", "calculator", "editor")


def each(count: int, programs: tuple[str, ...]) -> tuple[float, bool]:
    """After a second reset, when the next desktop is waiting too."""
    before, envs = megabytes(), gui_gym.make_vec("GUI/Desktop-v0", count, instruction="")
    envs.reset(), envs.reset()
    for program in programs:
        envs.step([actions.open(program)] * count)
    infos = envs.step([actions.type(f"env {index}\n") for index in range(count)])[-1]
    used = (megabytes() - before) / count
    shown = [{element.value.strip() for element in env.unwrapped.elements()} for env in envs.envs]
    is_own = all(f"env {index}" in values for index, values in enumerate(shown)) and not any(
        infos["env_error"]
    )
    envs.close()
    print(f"  {count} with {', '.join(programs)}: {used:.0f} MB each; each shows its own text: {is_own}")
    return used, is_own


if __name__ == "__main__":
    light = [each(count, programs) for programs in (LIGHT[-1:], LIGHT) for count in (1, 16)]
    office = [each(count, ("calc",)) for count in (1, 16)]
    held = all(used <= 200 for used, _ in light) and all(is_own for _, is_own in [*light, *office])
    conclude("at most 200 MB an env with light programs, and no clash", held)
