"""What tasks may ask of Habits."""

from gui_gym.apps import Kind, Words, skill
from habits import functions

HABIT = Kind("habit", functions.list_habits, lambda habit: habit.name, 'the habit "{}"', again="that habit")

ADD = skill(
    "habits.add",
    functions.add,
    "start a habit called {name}[ in Habits]",
    name=Words(["Drink water", "Practise piano", "Tidy the desk", "Call a friend"]),
    makes=HABIT,
    names="name",
)
TICK = skill(
    "habits.tick",
    functions.tick,
    "mark {habit} as done today",
    habit=HABIT,
    when=lambda habit: not habit.is_done,
)
DELETE = skill("habits.delete", functions.delete, "delete {habit}", habit=HABIT, effect="removes")
