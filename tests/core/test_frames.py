"""Files that are written whole, and what a kill leaves of them."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from gui_gym.core.frames import store_frame, write_atomically


def test_the_next_write_removes_what_a_kill_left_and_spares_a_living_writers_file(tmp_path):
    (tmp_path / f".{'0' * 32}.partial").write_text("of a writer that was killed")
    (tmp_path / ".notes.partial").write_text("mine")

    def parts():
        yield b"one "
        store_frame(tmp_path, np.zeros((2, 2, 3), np.uint8))
        yield b"two"

    write_atomically(tmp_path / "report.html", parts())
    assert {path.name for path in tmp_path.iterdir()} == {".notes.partial", "frames", "report.html"}
    assert (tmp_path / "report.html").read_bytes() == b"one two"


def test_writers_in_one_folder_never_remove_each_others_files(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: write_atomically(tmp_path / str(number % 8), b"whole"), range(800)))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"whole"] * 8
