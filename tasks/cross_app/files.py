"""Tasks that take what a file says to another app."""

import datetime
from collections.abc import Iterator
from decimal import Decimal
from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, answers
from gui_gym.apps import Step, World, _, look, step, task
from gui_gym.apps.people import friends
from gui_gym.apps.writing import tells
from gui_gym.tasks.apps.files import FILES, skills
from gui_gym.tasks.apps.files.documents import FOLDERS
from gui_gym.tasks.apps.files.evidence import are_moved, discarded, folder_is_made, is_moved, partly_moved
from gui_gym.tasks.apps.files.invoices import Invoice, draw_invoices, plant_invoices
from gui_gym.tasks.apps.files.state import DOCUMENTS, DOWNLOAD
from gui_gym.tasks.apps.messages.evidence import new_message
from gui_gym.tasks.apps.messages.skills import TEXT_CONTACT

_NETWORKS = (_("guest"), _("upstairs"), _("garden"))
_WORDS = ("maple", "otter", "comet", "tango", "pepper", "harbor", "cactus", "meadow")
_BILL_FOLDERS = (_("To pay"), _("Bills"), _("Outstanding"))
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
        "network": t(_NETWORKS[index]),
        "to": friend,
    }


def _wifi_file(t: Locale) -> str:
    return f"{DOCUMENTS}/{t(FOLDERS[1])}/Wi-Fi.txt"


def write_them_down(state: World, rng: Random, t: Locale, passwords: list[str]) -> None:
    blocks = [
        t("{name} network\nPassword: {password}", name=t(name).capitalize(), password=password)
        for name, password in zip(_NETWORKS, passwords, strict=True)
    ]
    at = state.now - datetime.timedelta(days=rng.randint(90, 200))
    FILES.of(state).save(_wifi_file(t), at, "\n\n".join(rng.sample(blocks, 3)))


def password_is_sent(evidence: Evidence) -> bool:
    message, password = new_message(evidence, evidence.params["to"]), evidence.params["password"]
    return message is not None and tells(
        evidence, message.body, answers.Code(password), words=_PASSWORD_WORDS
    )


TEXT_PASSWORD = task(
    "android/files/text-wifi-password",
    _(
        "I keep my Wi-Fi passwords in a text file. Text {to} the one for the {network} network, "
        "and nothing else."
    ),
    params=three_passwords,
    setup=write_them_down,
    steps=[
        look("files:/search", search="Wi-Fi"),
        look(lambda world, t: f"files:/file/{FILES.of(world).find(_wifi_file(t)).id}"),
        step(TEXT_CONTACT(contact="{to}", body="{password}"), check=password_is_sent),
    ],
    allowed_side_effects=[discarded],
    max_steps=28,
    tags=["medium", "cross-app"],
    split="train",
)


def invoices_to_file(rng: Random, t: Locale) -> dict[str, Any]:
    invoices, folder = draw_invoices(rng, t, rng.choice((2, 3))), t(rng.choice(_BILL_FOLDERS))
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


def read_and_rename(invoices: list[Invoice]) -> Iterator[Step]:
    for invoice in invoices:
        yield look(f"files:/file/{invoice.file_id}")
        if not invoice.is_paid:
            yield skills.RENAME(file=invoice.file_id, name=f"{invoice.supplier}.pdf")


FILE_INVOICES = task(
    "android/files/file-unpaid-invoices",
    _(
        "Go through the invoices in the Download folder. Rename each unpaid one to the name of "
        'the company that sent it, followed by ".pdf", and move it to a new folder "{folder}" in Documents. '
        "Then text {to} the sum of the unpaid amounts, and nothing else."
    ),
    params=invoices_to_file,
    setup=plant_invoices,
    steps=[
        look("files:/folder/download"),
        read_and_rename,
        look("files:/folder/documents"),
        skills.CREATE_FOLDER(parent="documents", name="{folder}"),
        skills.MOVE_ALL,
        TEXT_CONTACT(contact="{to}", body=lambda t, owed: t("We owe {amount}.", amount=t.money(owed))),
    ],
    checkpoints=[
        Checkpoint(are_renamed, 2),
        Checkpoint(folder_is_made),
        Checkpoint(are_moved, 2, requires=[folder_is_made]),
        Checkpoint(sum_is_sent, 3),
    ],
    allowed_side_effects=[partly_moved],
    max_steps=90,
    tags=["hard", "cross-app", "long"],
    split="train",
)
