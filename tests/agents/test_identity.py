"""A model is known by its content, and a judge's cache goes by that."""

import contextlib
import json
import os
import shutil
from pathlib import Path

import pytest
from pydantic import BaseModel

from gui_gym import SetupError
from gui_gym.judges import Model
from gui_gym.judges.asking import Asker
from gui_gym.judges.cache import Cache
from gui_gym.judges.model import settings_of
from gui_gym.models import identity
from gui_gym.models.identity import model_identity, served_identity
from support.models import ModelServer, completion

FILES = ["model.safetensors", "config.json", "tokenizer.json", "processor_config.json", "chat_template.jinja"]


class Said(BaseModel):
    word: str


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "caches"))
    (folder := tmp_path / "model").mkdir()
    for name in FILES:
        (folder / name).write_text("{}")
    return folder


def listing(*cards):
    return {"/models": {"data": cards}}


def test_a_folder_is_known_by_the_files_that_are_loaded(folder, tmp_path):
    seen = [model_identity(str(folder))]
    (folder / "trainer_state.json").write_text("{}")
    assert model_identity(str(shutil.copytree(folder, tmp_path / "copy"))) == seen[0]
    judges = [settings_of(Model(str(folder)))]
    for name in FILES:
        (folder / name).write_text("[]")
        seen.append(model_identity(str(folder)))
    assert len(set(seen)) == len(FILES) + 1 and settings_of(Model(str(folder))) not in judges


def test_large_weights_are_read_once_and_one_changed_byte_shows(folder, monkeypatch):
    os.truncate(weights := folder / FILES[0], 70_000_000)
    read, checksum = [], identity._checksum
    monkeypatch.setattr(identity, "_checksum", lambda path: read.append(path) or checksum(path))
    before, status = model_identity(str(folder)), weights.stat()
    assert model_identity(str(folder)) == before and read.count(weights) == 1
    with weights.open("r+b") as file:
        file.seek(41_234_567)
        file.write(b"\1")
    os.utime(weights, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert model_identity(str(folder)) != before


def test_an_adapter_is_known_with_its_base(folder, tmp_path):
    (tmp_path / "adapter_config.json").write_text(json.dumps({"base_model_name_or_path": str(folder)}))
    before = model_identity(str(tmp_path))
    (folder / FILES[0]).write_text("trained")
    assert model_identity(str(tmp_path)) != before


def test_a_hubs_model_is_known_by_its_commit(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    for name, text in {"refs/main": "a" * 40, f"snapshots/{'a' * 40}/config.json": "{}"}.items():
        (path := Path(tmp_path, "models--me--mine", name)).parent.mkdir(parents=True)
        path.write_text(text)
    assert model_identity("me/mine") == "a" * 40
    with pytest.raises(SetupError, match="cannot be loaded"):
        model_identity("me/absent")


def test_a_server_names_its_weights_the_same_after_a_restart(model):
    def known(*cards):
        model.pages = listing(*cards)
        return served_identity(model.url, "m")

    first = known({"id": "other", "root": "/x"}, {"id": "m", "root": "/runs/1", "created": 1})
    assert first == known({"id": "m", "root": "/runs/1", "created": 2, "permission": [{"id": "drawn"}]})
    others = [
        known({"id": "m", "root": "/runs/2"}),
        known({"id": "any.gguf", "meta": {"size": 5}}),
        known({"id": "any.gguf", "meta": {"size": 6}}),
        *(known({"id": "m", "owned_by": "library", "created": day}) for day in (1, 2)),
    ]
    assert len({first, *others, None}) == 7 and known({"id": "m", "created": 1}) is None


@pytest.mark.parametrize("page", [(501, ""), (401, ""), "<html>", [], {"data": [3]}, {"data": []}])
def test_a_server_that_lists_nothing_has_no_identity(model, page):
    model.pages["/models"] = page
    assert served_identity(model.url, "m") is None


def test_the_cache_gives_no_judge_the_reply_of_another(model, tmp_path):
    def is_asked(server=model, system="Judge.", **fields):
        server.script, before = [completion('{"word": "yes"}')], len(server.requests)
        judge = Model("m", **{"base_url": server.url, **fields})
        with contextlib.closing(Asker(judge, 0, cache, 1, system)) as asker:
            asker.ask(None, ["Well?"], Said)
        return len(server.requests) > before

    with contextlib.closing(Cache(tmp_path / "cache")) as cache, contextlib.closing(ModelServer()) as second:
        model.pages = second.pages = listing({"id": "m", "root": "/runs/1"})
        assert is_asked() and not is_asked(base_url=model.url.replace("//", "//me:made-up@") + "/")
        assert is_asked(second) and is_asked(system="Rule.") and is_asked(temperature=1)
        model.pages = listing({"id": "m", "root": "/runs/2"})
        assert is_asked() and not is_asked()
