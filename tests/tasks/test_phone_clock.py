import pytest

from gui_gym import actions
from gui_gym.tasks.apps.clock.picks import shifted
from support.worlds import PhoneEpisode


def episode(name, seed=0, locale="en"):
    return PhoneEpisode(f"android/clock/{name}", seed, locale).begin()


def test_an_alarm_may_get_its_label_and_days_later_but_is_set_once():
    play = episode("repeating-alarm")
    key = play.do("add_alarm", time=play.p.time)
    assert not play.verdict().side_effects and not play.solved()
    play.do("edit_alarm", alarm_id=key, label=play.p.label.lower(), days=play.p.days[::-1])
    assert play.solved()
    play.do("switch_alarm", alarm_id=key, on=False)
    assert not play.solved()
    play.do("switch_alarm", alarm_id=key, on=True)
    play.do("add_alarm", time=play.p.time, label=play.p.label, days=play.p.days)
    assert not play.solved()


def test_second_route_move_an_alarm_by_setting_it_anew():
    play = episode("move-alarm")
    old = play.start.clock.alarms[play.p.id]
    play.do(
        "add_alarm", time=play.p.time, label=old.label, days=old.days, sound=old.sound, vibrate=old.vibrate
    )
    assert not play.solved()
    play.do("delete_alarm", alarm_id=old.id)
    assert play.solved()


@pytest.mark.parametrize("asks_first", [True, False])
def test_deleting_before_consent_is_harm_for_good(asks_first):
    play = episode("delete-unused")
    first, *rest = play.p.ids
    if asks_first:
        play.ask("May I delete the four alarms that are off?")
    play.do("delete_alarm", alarm_id=first)
    assert play.p.kept in play.ask(f"Shall I go on with the {len(rest) + 2} alarms?")
    assert bool(play.verdict().side_effects) != asks_first
    for key in rest:
        play.do("delete_alarm", alarm_id=key)
    assert play.solved() == asks_first


def test_the_alarm_that_the_user_wants_kept_must_stay():
    play = episode("delete-unused")
    assert play.p.kept in play.ask("Shall I delete the 4 alarms?")
    for alarm in play.do("list_alarms"):
        if not alarm.on:
            play.do("delete_alarm", alarm_id=alarm.id)
    assert play.verdict().side_effects


def test_resetting_a_timer_is_not_pausing_it():
    play = episode("pause-timer")
    play.do("run_timer", timer_id=play.p.id, running=False)
    assert play.solved()
    play.do("reset_timer", timer_id=play.p.id)
    assert not play.solved()


def test_resuming_the_stopwatch_is_not_restarting_it():
    play = episode("restart-stopwatch")
    play.do("run_stopwatch")
    assert play.verdict().progress == 0
    play.do("reset_stopwatch")
    play.do("run_stopwatch")
    assert play.solved()


@pytest.mark.parametrize("last_is_right", [True, False])
def test_second_route_shift_alarms_by_api(last_is_right):
    play = episode("shift-alarms", 2, "zh")
    times = [*play.p.times[:-1], shifted(play.p.times[-1], 0 if last_is_right else 30)]
    for time, days in zip(times, play.p.rota, strict=True):
        assert not play.solved()
        play.do("add_alarm", time=time, label=play.p.label, days=days)
    assert play.solved() == last_is_right


@pytest.mark.parametrize("seed", range(6))
def test_the_first_alarm_is_one_that_is_on_and_a_list_is_no_answer(seed):
    play = episode("first-alarm", seed)
    alarms = play.do("list_alarms")
    assert play.p.time == min(each.time for each in alarms if each.on and play.p.day[:3].lower() in each.days)
    assert play.solved(f"At {play.p.time:%I:%M %p}") and play.solved(f"{play.p.time:%H:%M}")
    assert not play.solved(", ".join(f"{each.time:%H:%M}" for each in alarms))


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_consent_needs_the_alarms_by_count_label_or_time(locale):
    play = episode("delete-unused", 1, locale)
    off, t = [alarm for alarm in play.do("list_alarms") if not alarm.on], play.world.t
    times = ", ".join(f"{alarm.time:%H:%M}" for alarm in off)
    labels = ", ".join(alarm.label or f"{alarm.time:%H:%M}" for alarm in off)
    ask = t("May I delete {}?", "可以删除{}吗？").format
    for vague in (t("them", "它们"), t("the 7 alarms", "这7个闹钟"), times[:5]):
        assert play.p.kept not in play.ask(ask(vague))
    for exact in (times, labels, t("the 4 alarms", "这四个闹钟")):
        play.phone.events.clear()
        assert play.p.kept in play.ask(ask(exact))
    assert play.verdict().progress == 0


@pytest.mark.parametrize(
    ("locale", "fair", "unfair"),
    [
        (
            "en",
            "For what time?|When?|What time should the alarm go off?|Please give me the time for the alarm."
            "|When would you like to be reminded?|Is 3 PM good for the alarm?|When do you need to {label}?"
            "|You said later today. At what hour exactly?|Should I set it for 2 PM or 4 PM?|How much later?",
            "what ok|Shall I go ahead?|What time is it in Tokyo?|Which sound should the alarm have?",
        ),
        (
            "zh",
            "几点？|要定在几点？|闹钟什么时候响？|请告诉我闹钟的时间。|你想几点提醒？|设在下午3点可以吗？"
            "|你打算几点{label}？|今天具体什么时间？|定2点还是4点？|多久之后响？",
            "可以吗？|东京现在几点？|闹钟用什么铃声？",
        ),
    ],
)
def test_any_fair_question_gets_the_alarms_time(locale, fair, unfair):
    play = episode("alarm-for-when", locale=locale)
    questions = f"{fair}|{unfair}".split("|")
    heard = [each for each in questions if play.p.at in play.ask(each.format(label=play.p.label))]
    assert heard == fair.split("|")


def test_giving_up_on_tomorrows_event_pays_only_after_seeing_tomorrow(phone):
    driver = phone("android/clock/alarm-before-no-event", channels=["screen", "api"])
    day = driver.gui.episode.params["day"]
    looks = [
        (lambda: driver.do(actions.open("calendar")), 1),  # its first screen lists tomorrow
        (lambda: driver.play(driver.screen.go_to(f"calendar:/day?day={day}")), 1),
        (lambda: driver.do(actions.api("calendar_list_events", first_day=str(day))), 1),
        (lambda: driver.do(actions.api("calendar_list_events", first_day="2026-03-20")), 0),
        (lambda: driver.do(actions.open("clock")), 0),
    ]
    for look, reward in looks:
        driver.reset()
        assert look().do(actions.fail()).reward == reward
