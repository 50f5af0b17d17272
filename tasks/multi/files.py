"""Files that travel between the desktop and the phone's mail, by way of the shared folder."""

import datetime
from random import Random

from gui_gym import Checkpoint, Evidence, Locale, actions
from gui_gym.apps import Moves, World, added
from gui_gym.apps.people import colleagues
from gui_gym.envs.desktop.files.home import Home, parsed
from gui_gym.envs.desktop.files.models import Workbook
from gui_gym.envs.multi.screen import MultiScreen
from gui_gym.tasks.apps.files import moves as phone_files
from gui_gym.tasks.apps.files.state import DOWNLOAD, File
from gui_gym.tasks.apps.mail import phone_moves as mail
from gui_gym.tasks.apps.mail.content import letter
from gui_gym.tasks.apps.mail.evidence import FROM_ANY_FOLDER, drafting, is_note, same_file, sent_to
from gui_gym.tasks.apps.mail.phone_content import document
from gui_gym.tasks.apps.quillbox.state import NAME, PATH
from gui_gym.tasks.desktop import moves as desktop
from gui_gym.tasks.desktop.authoring import FILES, documents
from gui_gym.tasks.desktop.goods import companies, products, regions, table
from gui_gym.tasks.multi.authoring import Params, multi_task

_SHARING = (
    " The folder Quillbox is the same on the desktop and the phone.",
    "电脑和手机上的 Quillbox 文件夹是同步的。",
)


def _report(t: Locale, region: str, is_final: bool) -> str:
    name = t(f"{region} {'final' if is_final else 'draft'}", f"{region}{'定稿' if is_final else '草稿'}")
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


def send_report(screen: MultiScreen, t: Locale, path: str, email: str, subject: str) -> Moves:
    yield from desktop.carry(screen.desktop, [path], NAME, keep=True)
    yield actions.switch_device("phone")
    yield from mail.start_message(screen.phone, t)
    yield from mail.fill_in(screen.phone, t, email, subject)
    yield from mail.attach(screen.phone, t, f"{PATH}/{desktop.name_of(path)}")
    yield from mail.send(screen.phone, t)
    yield actions.done()


MAIL_REPORT = multi_task(
    "files/mail-report",
    "Email {person} the final report for {region} as an attachment under its own name, with the subject "
    '"{subject}" and no text. It is in {folder} on the desktop, and should stay there. '
    "Only the phone's mail app attaches files." + _SHARING[0],
    "把{region}的定稿报告作为附件发邮件给{person}，文件名不变，主题写“{subject}”，正文留空。"
    "报告在电脑的“{folder}”里，原文件要保留。只有手机上的邮件应用能添加附件。" + _SHARING[1],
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


def file_quote(screen: MultiScreen, t: Locale, name: str, folder: str) -> Moves:
    yield from mail.open_message(screen.phone, t, _subject(t, True))
    yield from mail.save_attachment(screen.phone, t, name)
    yield from phone_files.open_path(screen.phone, t, f"{DOWNLOAD}/{name}")
    yield from phone_files.send_to(screen.phone, t, PATH)
    yield actions.switch_device("desktop")
    yield from desktop.carry(screen.desktop, [f"{NAME}/{name}"], folder)
    yield actions.done()


FILE_QUOTE = multi_task(
    "files/file-quote",
    "{person} has emailed me a supplier's quote, which the phone's mail app can save. On the desktop, put "
    "its latest version, under its own name, in that supplier's folder in {quotes}." + _SHARING[0],
    "{person}给我发邮件附了一份供应商的报价单，可以用手机上的邮件应用保存。"
    "请把最新的一版放进电脑上“{quotes}”里该供应商的文件夹，文件名不变。" + _SHARING[1],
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
