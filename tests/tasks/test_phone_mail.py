from gui_gym import Locale, actions
from gui_gym.tasks.mail import phone_moves, picks
from gui_gym.tasks.people import colleagues

EN = Locale("en")


def test_the_shared_moves_work_wherever_the_app_was_left(phone):
    driver = phone()
    screen, (first, second, *_) = driver.screen, colleagues(EN)
    old, archived = picks.from_colleagues(driver.world)[-1], picks.from_colleagues(driver.world, "archive")[0]
    driver.play(phone_moves.open_message(screen, EN, old.subject)).play(phone_moves.reply(screen, EN, "Fine"))
    driver.play(phone_moves.compose(screen, EN, first.name, "Hello", "Text", cc=second.email))
    driver.play(phone_moves.open_message(screen, EN, archived.subject, "archive"))
    driver.play(phone_moves.search(screen, EN, archived.subject))
    driver.play(phone_moves.tap_message(screen, archived.subject)).tap("Forward")
    driver.do(actions.type("maya p")).tap(second.name).play(phone_moves.send(screen, EN))
    forward, note, reply = driver.world.mail.newest_first("sent")[:3]
    assert (reply.to, reply.body, reply.reply_to) == ([old.sender.email], "Fine", old.id)
    assert (note.to, note.cc, note.subject, note.body) == ([first.email], [second.email], "Hello", "Text")
    assert (forward.to, forward.forward_of) == ([second.email], archived.id)
