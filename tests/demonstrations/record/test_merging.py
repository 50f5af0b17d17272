import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym.core.action import Action, ActionType
from gui_gym.core.keys import parse_chord
from gui_gym.core.spaces import MAX_TEXT
from gui_gym.demonstrations.record.events import Area, ButtonEvent, KeyEvent, WheelEvent
from gui_gym.demonstrations.record.merging import MODIFIERS, Merger

AREA = Area(-100, 0, 1000, 500)  # a monitor left of the primary one has negative places

letters = st.characters(categories=["L", "N", "P", "S"]) | st.just(" ")
places = st.tuples(st.integers(-100, 899), st.integers(0, 499))
anywhere = st.tuples(st.integers(-200, 1000), st.sampled_from([-1, 0, 3, 499, 500]))
times = st.floats(0, 20)
keys = letters | st.sampled_from([*MODIFIERS, "alt_gr", "backspace", "enter", "media_next", "\u0301", "+"])
any_event = (
    st.builds(ButtonEvent, times, st.sampled_from(["left", "right", "middle", "x1"]), st.booleans(), anywhere)
    | st.builds(WheelEvent, times, st.tuples(st.integers(-80, 80), st.integers(-80, 80)), anywhere)
    | st.builds(KeyEvent, times, keys, st.booleans())
)


def merged(events):
    """Each event's screen is its number."""
    merger = Merger(AREA)
    for number, event in enumerate(events):
        merger.add(event, number)
    return merger.actions()


def described(events):
    return [action.described() for action, _ in merged(events)]


def tap(*names):
    return [KeyEvent(0, name, is_down) for name in names for is_down in (True, False)]


def click(time, place=(400, 250), button="left", seconds=0.05, to=None):
    return [ButtonEvent(time, button, True, place), ButtonEvent(time + seconds, button, False, to or place)]


@given(st.lists(any_event, max_size=60))
def test_any_input_gives_valid_actions_and_leaves_no_key_down(events):
    moves, held = merged(sorted(events, key=lambda event: event.time)), ""
    for action, _ in moves:
        action.check()
        assert action.text or action.type is not ActionType.TYPE
        if action.type in (ActionType.KEY, ActionType.KEY_DOWN):
            assert parse_chord(action.text)
        if action.type in (ActionType.KEY_DOWN, ActionType.KEY_UP):
            assert held == (action.text if action.type is ActionType.KEY_UP else "")
            held = "" if held else action.text
    assert not held


@given(st.lists(letters | st.sampled_from(["backspace", "backspace", "enter"]), max_size=40))
def test_the_actions_leave_the_text_that_the_keys_left(names):
    def edited(strokes):
        text = "already there"
        for stroke in strokes:
            text = text[:-1] if stroke == "backspace" else text + ("\n" if stroke == "enter" else stroke)
        return text

    actions = [action for action, _ in merged(tap(*names))]
    strokes = [each for a in actions for each in (a.text if a.type is ActionType.TYPE else [a.text])]
    assert edited(strokes) == edited(names)
    assert "TYPE TYPE" not in " ".join(action.type.name for action in actions)


@given(st.lists(st.tuples(places, st.integers(1, 3)), max_size=10))
def test_bursts_of_clicks_are_counted_and_keep_the_screen_of_their_first_press(bursts):
    events, wanted = [], []
    for second, (place, count) in enumerate(bursts):
        kind = (ActionType.CLICK, ActionType.DOUBLE_CLICK, ActionType.TRIPLE_CLICK)[count - 1]
        wanted.append((Action(kind, ((place[0] + 100) / 1000, place[1] / 500)), len(events)))
        events += [event for n in range(count) for event in click(second + n * 0.15, place)]
    assert merged(events) == wanted


@given(st.lists(st.sampled_from([-3, -1, 1, 3, 20]), max_size=40))
def test_no_notch_is_lost_and_none_cancels_another(turns):
    scrolls = [a.scroll[1] for a, _ in merged([WheelEvent(0, (0, dy), (5, 5)) for dy in turns])]
    assert (sum(scrolls), sum(map(abs, scrolls))) == (sum(turns), sum(map(abs, turns)))


@pytest.mark.parametrize(
    ("events", "wanted"),
    [
        (click(0, to=(403, 252)), ["click(0.5, 0.5)"]),
        (click(0, to=(2000, 250)), ["drag(0.5, 0.5, 1, 0.5)"]),
        (click(0, seconds=60), ["long_press(0.5, 0.5, 5 s)"]),
        ([*click(0), *click(0.5)], ["click(0.5, 0.5)"] * 2),
        ([*click(0), *tap("a"), *click(0.1)], ["click(0.5, 0.5)", "type('a')", "click(0.5, 0.5)"]),
        ([event for n in range(4) for event in click(n / 10)], ["triple_click(0.5, 0.5)", "click(0.5, 0.5)"]),
        ([*tap("a"), *click(0, (950, 5)), *tap("b")], ["type('a')", "type('b')"]),
        ([KeyEvent(0, "ctrl", True), *click(0)], ["key_down('ctrl')", "click(0.5, 0.5)", "key_up('ctrl')"]),
        ([KeyEvent(0, "meta", True), *tap("d"), KeyEvent(0, "meta", False)], ["key('meta+d')"]),
        ([KeyEvent(0, "ctrl", True), *tap("+", " ")], ["key('ctrl++')", "key('ctrl+space')"]),
        ([*tap("a"), KeyEvent(0, "ctrl", True), *tap("backspace")], ["type('a')", "key('ctrl+backspace')"]),
        ([KeyEvent(0, "ctrl", True), KeyEvent(0, "alt_gr", True), *tap("@")], ["type('@')"]),
        (tap("\u0302", "o", "\u0302", " ", "\u0301", "backspace", "e"), ["type('ô^e')"]),
    ],
)
def test_gestures(events, wanted):
    assert described(events) == wanted


def test_long_text_is_split_at_the_limit():
    assert [len(action.text) for action, _ in merged(tap(*"a" * (MAX_TEXT + 1)))] == [MAX_TEXT, 1]


def test_a_modifier_that_is_let_go_during_a_pause_does_not_stick():
    merger = Merger(AREA)
    merger.add(KeyEvent(0, "ctrl", True), 0)
    merger.skip(KeyEvent(0, "ctrl", False))
    merger.add(KeyEvent(0, "a", True), 1)
    assert merger.actions() == [(Action(ActionType.TYPE, text="a"), 1)]
