"""For every type: an answer at the edge of its tolerance passes, and one just outside fails."""

import math

import pytest

import gui_gym
from gui_gym import actions
from gui_gym.envs.captcha import puzzles
from gui_gym.envs.captcha.puzzles import BOARD
from gui_gym.envs.shared.drawing.geometry import moved

NAMES = [name.removeprefix("captcha/") for name in gui_gym.list_tasks("captcha/*")]

ANY_ORDER = ("arithmetic/pair", "logic/mines", "spatial/differences", "spatial/inside")


def types(kind):
    engines = {name: gui_gym.get_task(f"captcha/{name}").stage.engine for name in NAMES}
    return pytest.mark.parametrize(
        "name", [name for name, engine in engines.items() if engine.__annotations__["return"] is kind]
    )


def edge(is_inside, center):
    """The last whole pixel inside a region and the first outside it, on the way to the board's middle."""
    x, y = map(round, center)
    step = 1 if x < BOARD.center[0] else -1
    while is_inside((x + step, y)):
        x += step
    return (x, y), (x + step, y)


@types(puzzles.Slider)
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
@pytest.mark.parametrize("way", [1, -1])
def test_a_slider_one_pixel_too_far_fails(captcha, name, difficulty, way):
    def passes(beyond):
        driver = captcha(name, 3, difficulty=difficulty)
        travel = driver.puzzle.goal + way * (math.floor(driver.puzzle.tolerance) + beyond)
        return driver.drag((20, 268), (20 + travel, 275)).passes()

    assert passes(0) and not passes(1)


@pytest.mark.parametrize(("degrees", "right"), [(7.5, True), (9.4, False)])
def test_a_free_rotation_may_be_eight_degrees_off(captcha, degrees, right):
    driver = captcha("rotation/upright")
    travel = driver.puzzle.goal + round(degrees / 360 * puzzles.SHORT_TRAVEL)
    assert driver.drag((20, 268), (20 + travel, 268)).passes() is right


@types(puzzles.Clicks)
def test_a_click_one_pixel_off_its_target_fails(captcha, name):
    *others, last = captcha(name).puzzle.targets
    inside, outside = edge(last.__contains__, last.center)
    earlier = [target.center for target in others]
    assert captcha(name).tap(*earlier, inside).passes()
    assert not captcha(name).tap(*earlier, outside).passes()


@types(puzzles.Clicks)
def test_clicks_count_in_number_and_in_order(captcha, name):
    puzzle = captcha(name).puzzle
    centers = [target.center for target in puzzle.targets]
    if len(centers) == 1:
        assert not captcha(name).tap((0, 0) if (0, 0) not in puzzle.targets[0] else (319, 239)).passes()
        return
    assert not captcha(name).tap(*centers[:-1]).passes()
    assert not captcha(name).tap(*centers, (0, 0)).passes()
    assert captcha(name).tap(*reversed(centers)).passes() is (name in ANY_ORDER)
    assert captcha(name).tap((0, 0), (0, 0), *centers).passes()  # a second click takes a mark away


@types(puzzles.Pieces)
def test_a_piece_one_pixel_off_its_place_fails(captcha, name):
    def passes(side):
        driver = captcha(name)
        *others, last = [piece for piece in driver.puzzle.pieces if piece.goal]
        for piece in others:
            driver.drag(piece.center, piece.drop or piece.goal.center)
        # A piece keeps its place under the pointer, which is on a whole pixel.
        grip = tuple(map(round, last.center))
        offset = last.center[0] - grip[0], last.center[1] - grip[1]
        return driver.drag(
            grip, edge(lambda p: moved(p, *offset) in last.goal, last.goal.center)[side]
        ).passes()

    assert passes(0) and not passes(1)


def test_a_wrong_piece_left_in_a_gap_fails(captcha):
    driver = captcha("drag/pattern")
    wanted = [piece for piece in driver.puzzle.pieces if piece.goal]
    driver.drag(next(piece for piece in driver.puzzle.pieces if not piece.goal).center, wanted[0].goal.center)
    for piece in wanted:
        driver.drag(piece.center, piece.goal.center)
    assert not driver.passes()


@types(puzzles.Hold)
def test_a_hold_a_hundredth_of_a_second_off_fails(captcha, name):
    puzzle = captcha(name).puzzle

    def passes(seconds, point=puzzle.target.center):
        driver = captcha(name)
        return driver.do(actions.long_press(*driver.on_board(*point), seconds)).passes()

    assert passes(puzzle.least) and not passes(puzzle.least - 0.01)
    assert passes(5) if puzzle.most == math.inf else passes(puzzle.most) and not passes(puzzle.most + 0.01)
    inside, outside = edge(puzzle.target.__contains__, puzzle.target.center)
    assert passes(puzzle.least, inside) and not passes(puzzle.least, outside)


@types(puzzles.Trace)
def test_a_line_must_reach_its_end_and_take_no_short_cut(captcha, name):
    puzzle = captcha(name).puzzle
    route, stop = puzzle.route, puzzle.stops[-1]
    along = [(route[-1][axis] - route[-2][axis]) / math.dist(*route[-2:]) for axis in (0, 1)]

    def ending(short):
        return [*route[:-1], moved(route[-1], -short * along[0], -short * along[1])]

    assert captcha(name).drag(*ending(stop.radius - 1)).passes()
    assert not captcha(name).drag(*ending(stop.radius + 1)).passes()
    assert not captcha(name).drag(route[0], route[-1]).passes()
    assert not captcha(name).drag(*reversed(route)).passes()


@pytest.mark.parametrize("name", ["trace/maze", "trace/road"])
def test_a_line_one_pixel_off_the_way_fails(captcha, name):
    puzzle = captcha(name).puzzle
    first, bend, *rest = puzzle.route
    inside, outside = edge(puzzle.allowed, bend)
    assert captcha(name).drag(first, bend, inside, bend, *rest).passes()
    assert not captcha(name).drag(first, bend, outside, bend, *rest).passes()


@types(puzzles.Grid)
def test_one_tile_more_or_fewer_fails(captcha, name):
    puzzle = captcha(name).puzzle
    wanted = [puzzle.cells[index].center for index in puzzle.wanted]
    other = next(cell.center for cell in puzzle.cells if cell.center not in wanted)
    assert captcha(name).tap(other, *reversed(wanted), other).passes()
    assert not captcha(name).tap(*wanted, other).passes()
    assert not captcha(name).tap(*wanted[1:]).passes()


@types(puzzles.Typed)
def test_one_wrong_character_fails_and_case_does_not_matter(captcha, name):
    key = captcha(name).puzzle.key_text

    def passes(text):
        return captcha(name).click("Answer").do(actions.type(text)).passes()

    assert passes(f" {key.lower()} ") and passes(f"{key}\n")
    assert not any(map(passes, [key[:-1], key + key[-1], key[:-1] + chr(ord(key[-1]) ^ 1), f"-{key}"]))


@types(puzzles.Stepper)
@pytest.mark.parametrize("arrow", ["Next", "Previous"])
def test_the_option_beside_the_right_one_fails(captcha, name, arrow):
    driver = captcha(name)
    for _ in range(driver.puzzle.goal):
        driver.click("Next")
    assert not driver.click(arrow).passes()


@types(puzzles.Swaps)
def test_one_swap_short_fails_and_clicks_swap_too(captcha, name):
    moves = [(move.point, move.end) for move in captcha(name).puzzle.answer()]
    assert captcha(name).tap(*(point for move in moves for point in move)).passes()
    assert not captcha(name).tap(*(point for move in moves[:-1] for point in move)).passes()


@types(puzzles.Turns)
def test_one_turn_too_many_fails(captcha, name):
    points = [move.point for move in captcha(name).puzzle.answer()]
    assert captcha(name).tap(*points, *[points[0]] * 4).passes()
    assert not captcha(name).tap(*points, points[0]).passes()


@pytest.mark.parametrize("name", NAMES)
def test_difficulty_changes_every_type_and_never_raises_its_chance(captcha, name):
    drivers = {level: [captcha(name, seed, difficulty=level) for seed in range(4)] for level in (0, 1)}
    easy, hard = (sum(driver.puzzle.chance() for driver in drivers[level]) for level in (0, 1))
    assert hard <= easy
    assert (drivers[0][0].screenshot != drivers[1][0].screenshot).any()
