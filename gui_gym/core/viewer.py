"""The window behind `render_mode="human"`."""

from gui_gym.core.errors import SetupError
from gui_gym.core.spaces import Frame


class Viewer:
    def __init__(self) -> None:
        try:
            import pygame
        except ImportError:
            raise SetupError("render_mode='human' needs the `human` extra: pip install pygame-ce") from None
        self._pygame = pygame

    def show(self, frame: Frame, caption: str) -> None:
        display = self._pygame.display
        picture = self._pygame.surfarray.make_surface(frame.swapaxes(0, 1))
        display.init()
        window = display.get_surface()
        if window is None or window.get_size() != picture.get_size():
            window = display.set_mode(picture.get_size())
        display.set_caption(caption.replace("\0", ""))
        window.blit(picture, (0, 0))
        self._pygame.event.pump()
        display.flip()

    def close(self) -> None:
        self._pygame.display.quit()
