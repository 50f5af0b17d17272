"""Files that travel between the desktop and the phone's mail, by way of the shared folder."""

import datetime
from random import Random

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves, World, _, added, do, hinted, look
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home, parsed
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.files.functions import move
from gui_gym.tasks.apps.files.state import DOWNLOAD, File
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.evidence import FROM_ANY_FOLDER, drafting, is_note, same_file, sent_to
from gui_gym.tasks.apps.mail.phone.content import document
from gui_gym.tasks.apps.mail.phone.functions import save_attachment, send
from gui_gym.tasks.apps.quillbox.state import NAME, PATH
from gui_gym.tasks.desktop import moves as desktop
from gui_gym.tasks.desktop.authoring import FILES, documents
from gui_gym.tasks.desktop.goods import companies, products, regions, table
from gui_gym.tasks.multi.authoring import Params, multi_task, shared_folder


def _report(t: Locale, region: str, is_final: bool) -> str:
    name = t(_("{region} final") if is_final else _("{region} draft"), region=region)
    return f"{documents(t)}/{t('Reports')}/{name}.xlsx"


def reports(home: Home, rng: Random, t: Locale) -> None:
    for region in regions(t):
        for is_final in (False, True):
            rows = [[product, rng.randint(5, 400)] for product in products(t)[:5]]
            home.write(
                _report(t, region, is_final),
                Workbook.of({region: table(t("Product|Sold"), rows)}),
            )


def a_report(rng: Random, t: Locale) -> Params:
    region, person = rng.choice(regions(t)), rng.choice(colleagues(t))
    path = _report(t, region, True)
    subject = t("{region} sales", region=region)
    names = {"region": region, "person": person.name, "email": person.email, "subject": subject}
    return {**names, "path": path, "folder": desktop.folder_of(path)}


def _is_the_report(e: Evidence, file: File) -> bool:
    """Save As gives other bytes, and under another suffix the same bytes do not open."""
    original = e.start.desktop.workbook(e.params["path"])
    return bool(file.data) and parsed(file.name, file.data).content == original


def report_is_sent(e: Evidence) -> bool:
    message = sent_to(e, e.params["email"])
    files = [each.file for each in e.state.mail.attached(message.id)] if message else []
    if len(files) != 1 or not is_note(message, e.params["subject"], ""):
        return False
    file, name = files[0], desktop.name_of(e.params["path"])
    bare = File("", "", name, file.modified_at, file.size, data=file.data)
    return same_file(file, bare) and _is_the_report(e, file)


def copies_of_the_report(e: Evidence) -> list[str]:
    data = e.start.desktop.data(e.params["path"])
    return [
        f"files.records[{f.id}]"
        for f in added(e.start.files.records, e.state.files.records)
        if f.data == data or _is_the_report(e, f)
    ]


def send_report(screen: MultiScreen, path: str) -> Moves:
    sending = do(send, to="{email}", subject="{subject}", files=[f"{PATH}/{desktop.name_of(path)}"])
    yield from desktop.carry(screen.desktop, [path], NAME, keep=True)
    yield from screen.on_phone(hinted(sending, folder=shared_folder))
    yield actions.done()


MAIL_REPORT = multi_task(
    "files/mail-report",
    _(
        "Email {person} the final report for {region} as an attachment under its own name, with the subject "
        '"{subject}" and no text. It is in {folder} on the desktop, and should stay there. '
        "Only the phone's mail app attaches files."
        " The folder Quillbox is the same on the desktop and the phone."
    ),
    files=[reports],
    needs=[FILES],
    params=a_report,
    checkpoints=[report_is_sent],
    allowed_side_effects=[copies_of_the_report, drafting],
    free_fields=[FROM_ANY_FOLDER],
    oracle=send_report,
    start="desktop",
    max_steps=48,
    tags=["hard"],
    split="test",
)


def _quotes(t: Locale) -> str:
    return f"{documents(t)}/{t('Quotes')}"


def quote_folders(home: Home, rng: Random, t: Locale) -> None:
    for company in companies(t)[:4]:
        home.write(f"{_quotes(t)}/{company}", None)


def a_quote(rng: Random, t: Locale) -> Params:
    company, (old, new) = rng.choice(companies(t)[:4]), rng.sample(range(800, 9000), 2)
    name = t("Quote {}.txt").format(rng.randint(100, 999))
    stale, text = (t("{company}\nTotal: {n}\n", company=company, n=n) for n in (old, new))
    mailed = {"person": rng.choice(colleagues(t)).name, "name": name, "stale": stale, "text": text}
    return {**mailed, "quotes": _quotes(t), "folder": f"{_quotes(t)}/{company}"}


def _subject(t: Locale, is_new: bool) -> str:
    return t("Corrected quote") if is_new else t("Quote")


def quotes_arrive(state: World, t: Locale, person: str, name: str, stale: str, text: str) -> None:
    sender, mailbox = next(each for each in colleagues(t) if each.name == person), state.mail
    words = (
        t("Here is the supplier's quote."),
        t("Please use this one."),
    )
    for is_new, content in enumerate((stale, text)):
        at = state.now - datetime.timedelta(hours=3 - 2 * is_new)
        body = letter(t, mailbox.owner, words[is_new], sender)
        message = mailbox.receive(sender, _subject(t, bool(is_new)), body, at)
        mailbox.attach(message.id, document(name, content, at))


def quote_is_filed(e: Evidence) -> bool:
    path, data = f"{e.params['folder']}/{e.params['name']}", e.params["text"].encode()
    return bool(e.state.desktop.data(path) == data and e.state.desktop.files[path] == parsed(path, data))


def copies_of_the_quotes(e: Evidence) -> list[str]:
    new, texts = added(e.start.files.records, e.state.files.records), (e.params["text"], e.params["stale"])
    return [f"files.records[{file.id}]" for file in new if file.text in texts]


def _newest_quote(world: World) -> str:
    return str(next(reversed(world.mail.attachments)))


def _saved_quote(world: World, name: str) -> str:
    return str(world.files.find(f"{DOWNLOAD}/{name}").id)


def file_quote(screen: MultiScreen, name: str, folder: str) -> Moves:
    yield from screen.on_phone(
        do(save_attachment, attachment_id=_newest_quote),
        look(lambda world: f"files:/file/{_saved_quote(world, name)}"),
        do(move, files=[_saved_quote], folder=shared_folder),
    )
    yield actions.switch_device("desktop")
    yield from desktop.carry(screen.desktop, [f"{NAME}/{name}"], folder)
    yield actions.done()


FILE_QUOTE = multi_task(
    "files/file-quote",
    _(
        "{person} has emailed me a supplier's quote, which the phone's mail app can save. On the desktop, "
        "put its latest version, under its own name, in that supplier's folder in {quotes}. The folder "
        "Quillbox is the same on the desktop and the phone."
    ),
    files=[quote_folders],
    needs=[FILES],
    params=a_quote,
    setup=quotes_arrive,
    checkpoints=[Checkpoint(quote_is_filed)],
    allowed_side_effects=[copies_of_the_quotes],
    oracle=file_quote,
    max_steps=48,
    tags=["hard"],
)

TASKS = [MAIL_REPORT, FILE_QUOTE]
