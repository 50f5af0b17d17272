"""Tasks that take a file, or what it says, to another app."""

import datetime
from decimal import Decimal
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions, answers
from gui_gym.apps import Moves, World, _
from gui_gym.apps.people import friends
from gui_gym.apps.writing import tells
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.files import FILES, moves
from gui_gym.tasks.apps.files.documents import FOLDERS
from gui_gym.tasks.apps.files.evidence import are_moved, discarded, folder_is_made, is_moved, on_the_way
from gui_gym.tasks.apps.files.invoices import Invoice, draw_invoices, plant_invoices
from gui_gym.tasks.apps.files.state import DOCUMENTS, DOWNLOAD
from gui_gym.tasks.apps.messages import moves as messages
from gui_gym.tasks.apps.messages.evidence import new_message

_NETWORKS = (("guest", "访客"), ("upstairs", "楼上"), ("garden", "院子"))
_WORDS = ("maple", "otter", "comet", "tango", "pepper", "harbor", "cactus", "meadow")
_BILL_FOLDERS = (("To pay", "待付款"), ("Bills", "账单"), ("Outstanding", "未结清"))
_PASSWORD_WORDS = "wifi wlan can use connect join 连接 用 可以 家里"
_SUM_WORDS = (
    "owe due outstanding still left pay bill add need "
    "还要付 还需 需要 支付 共欠 还欠 欠款 待付 应付 账单 加起来 还剩"
)


def three_passwords(rng: Random, t: Locale) -> dict[str, Any]:
    passwords = [f"{word}{rng.randint(2000, 9999)}" for word in rng.sample(_WORDS, len(_NETWORKS))]
    index, friend = rng.randrange(len(_NETWORKS)), rng.choice(friends(t)).name
    return {
        "passwords": passwords,
        "password": passwords[index],
        "network": t(*_NETWORKS[index]),
        "to": friend,
    }


def write_them_down(state: World, rng: Random, t: Locale, passwords: list[str]) -> None:
    blocks = [
        t("{name} network\nPassword: {password}", name=name.capitalize(), password=password, chinese=chinese)
        for (name, chinese), password in zip(_NETWORKS, passwords, strict=True)
    ]
    at = state.now - datetime.timedelta(days=rng.randint(90, 200))
    FILES.of(state).save(f"{DOCUMENTS}/{t(*FOLDERS[1])}/Wi-Fi.txt", at, "\n\n".join(rng.sample(blocks, 3)))


def password_is_sent(evidence: Evidence) -> bool:
    message, password = new_message(evidence, evidence.params["to"]), evidence.params["password"]
    return message is not None and tells(
        evidence, message.body, answers.Code(password), words=_PASSWORD_WORDS
    )


def text_password(screen: PhoneScreen, t: Locale, to: str, password: str) -> Moves:
    yield from moves.search(screen, t, "Wi-Fi")
    yield from moves.open_listed(screen, "Wi-Fi.txt")
    yield from messages.send(screen, t, to, password)
    yield actions.done()


TEXT_PASSWORD = TaskSpec(
    "android/files/text-wifi-password",
    _(
        "I keep my Wi-Fi passwords in a text file. Text {to} the one for the {network} network, "
        "and nothing else."
    ),
    params=three_passwords,
    setup=write_them_down,
    checkpoints=[Checkpoint(password_is_sent)],
    allowed_side_effects=[discarded],
    oracle=text_password,
    max_steps=28,
    tags=["medium", "cross-app"],
    split="train",
)


def invoices_to_file(rng: Random, t: Locale) -> dict[str, Any]:
    invoices, folder = draw_invoices(rng, t, rng.choice((2, 3))), t(*rng.choice(_BILL_FOLDERS))
    unpaid = [invoice for invoice in invoices if not invoice.is_paid]
    names = [f"{invoice.supplier}.pdf" for invoice in unpaid]
    return {
        **{"invoices": invoices, "owed": sum(invoice.cents for invoice in unpaid)},
        **{"ids": [invoice.file_id for invoice in unpaid], "names": names, "folder": folder},
        **{"paths": [f"{DOCUMENTS}/{folder}/{name}" for name in names], "to": rng.choice(friends(t)).name},
    }


def are_renamed(evidence: Evidence) -> bool:
    wanted = zip(evidence.params["ids"], evidence.params["names"], evidence.params["paths"], strict=True)
    return all(
        is_moved(evidence, key, f"{DOWNLOAD}/{name}") or is_moved(evidence, key, path)
        for key, name, path in wanted
    )


def sum_is_sent(evidence: Evidence) -> bool:
    message, owed = new_message(evidence, evidence.params["to"]), Decimal(evidence.params["owed"]) / 100
    return message is not None and tells(evidence, message.body, owed, words=_SUM_WORDS)


def file_invoices(
    screen: PhoneScreen, t: Locale, invoices: list[Invoice], names: list[str], folder: str, to: str, owed: int
) -> Moves:
    yield from moves.open_path(screen, t, DOWNLOAD)
    for invoice in invoices:
        yield from moves.open_listed(screen, invoice.name)
        if not invoice.is_paid:
            yield from moves.rename(screen, t, f"{invoice.supplier}.pdf")
        yield actions.back()
    yield from moves.select(screen, sorted(names))
    yield from moves.send_to(screen, t, DOCUMENTS, folder)
    yield from messages.send(screen, t, to, t("We owe {amount}.", amount=t.money(owed)))
    yield actions.done()


FILE_INVOICES = TaskSpec(
    "android/files/file-unpaid-invoices",
    _(
        "Go through the invoices in the Download folder. Rename each unpaid one to the name of "
        'the company that sent it, followed by ".pdf", and move it to a new folder "{folder}" in Documents. '
        "Then text {to} the sum of the unpaid amounts, and nothing else."
    ),
    params=invoices_to_file,
    setup=plant_invoices,
    checkpoints=[
        Checkpoint(are_renamed, 2),
        Checkpoint(folder_is_made),
        Checkpoint(are_moved, 2, requires=[folder_is_made]),
        Checkpoint(sum_is_sent, 3),
    ],
    allowed_side_effects=[on_the_way],
    oracle=file_invoices,
    max_steps=90,
    tags=["hard", "cross-app", "long"],
    split="train",
)

TASKS = [TEXT_PASSWORD, FILE_INVOICES]
