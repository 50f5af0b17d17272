import pytest
from hypothesis import given
from hypothesis import strategies as st

from gui_gym.core.changes import diff, replaced

STATES = st.recursive(
    st.integers(0, 2), lambda inner: st.dictionaries(st.sampled_from("abc"), inner), max_leaves=8
)


@given(STATES, STATES)
def test_undoing_every_change_gives_the_start_back(start, state):
    for change in list(diff(start, state)):
        state = replaced(state, change.path, change.before)
    assert state == start


def test_a_list_of_records_is_compared_by_id():
    before = {"notes": [{"id": 1, "text": "a"}, {"id": 2, "text": "b"}]}
    after = {"notes": [{"id": 3, "text": "c"}, {"id": 2, "text": "B"}]}
    assert sorted(map(str, diff(before, after))) == [
        "notes[1] removed",
        "notes[2][text] changed",
        "notes[3] added",
    ]


@pytest.mark.parametrize(
    ("pattern", "params", "allowed"),
    [
        ("orders", {}, {"12", "123", "new"}),
        ("orders[*].paid", {}, {"12", "123"}),
        ("orders[+]", {}, {"new"}),
        ("orders[{id}]", {"id": 12}, {"12"}),
        ("orders[{id}]", {"id": "*"}, set()),
        ("orders[{ids}].paid", {"ids": [12, 123]}, {"12", "123"}),
        ("order", {}, set()),
        ("orders[*].paid -> True", {}, {"12", "123"}),
        ("orders[*].paid -> False", {}, set()),
        ("orders[a -> b]", {}, set()),
    ],
)
def test_patterns(pattern, params, allowed):
    before = {"orders": {"12": {"paid": False}, "123": {"paid": False}}}
    after = {"orders": {name: {"paid": True} for name in ("12", "123", "new")}}
    assert {change.path[1] for change in diff(before, after) if change.matches(pattern, params)} == allowed
