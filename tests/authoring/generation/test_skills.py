"""Every skill and story is proved on the apps' state. `make test` plays a part of them on the screen."""

import zlib
from random import Random

import pytest

from gui_gym import Locale
from gui_gym.apps.devices import DEFAULT_DEVICES, default_device
from gui_gym.apps.values import given
from gui_gym.authoring.generation.drafts import Drafter
from gui_gym.authoring.generation.validation import validate
from gui_gym.authoring.generation.weights import Rejected, Weights
from gui_gym.tasks.apps.contacts.numbers import canonical
from support.drafting import drafted, play
from support.sweeps import unless_due

SKILLS = [(platform, name) for platform in DEFAULT_DEVICES for name in default_device(platform).skills]
STORIES = [(platform, name) for platform in DEFAULT_DEVICES for name in default_device(platform).scenarios]


def in_both_languages(pairs, share):
    cases = [(*pair, locale) for pair in pairs for locale in ("en", "zh")]
    return [pytest.param(*case, marks=unless_due(zlib.crc32(repr(case).encode()), share)) for case in cases]


def singles(platform, name, count):
    skill = default_device(platform).skills[name]
    return drafted(platform, lambda drafter: drafter.record("single", [drafter.part(skill)]), count)


@pytest.mark.parametrize(("platform", "name"), SKILLS)
def test_a_skill_is_proved_on_the_state(platform, name):
    assert len(singles(platform, name, 1)) == 1


@pytest.mark.parametrize(("platform", "name", "locale"), in_both_languages(SKILLS, 24))
def test_a_skill_is_solved_on_the_screen(platform, name, locale, make):
    play(make, singles(platform, name, 2)[-(locale == "zh")], locale)


@pytest.mark.parametrize(("platform", "name", "locale"), in_both_languages(STORIES, 8))
def test_a_story_is_solved_on_the_screen(platform, name, locale, make):
    records = drafted(platform, lambda drafter: drafter.draft("scenario"), 3, [name])
    assert len(records) == 3
    play(make, records[locale == "zh"], locale)


@pytest.mark.parametrize(("platform", "name"), STORIES)
def test_each_wish_of_a_story_can_be_met_and_says_what_is_drawn(platform, name):
    known, met = default_device(platform), set()
    for seed in range(12):
        drafter = Drafter(known, list(known.skills.values()), seed, Random(seed), Weights({}))
        told = [
            given(known.scenarios[name], world, {}, rng=Random(seed)) for world in drafter.worlds.values()
        ]
        for index, asks in enumerate(zip(*(story.wishes for story in told), strict=True)):
            drawn = set(known.skills[asks[0].skill].values) - set(asks[0].values)
            said = [world.t(ask.says) for world, ask in zip(drafter.worlds.values(), asks, strict=True)]
            assert all(f"{{{value}}}" in words for value in drawn for words in said), asks[0]
            if index not in met and drafter.asked(dict(zip(drafter.worlds, asks, strict=True))):
                met.add(index)
        if len(met) == len(told[0].wishes):
            break
    assert [ask.skill for index, ask in enumerate(told[0].wishes) if index not in met] == []


@pytest.mark.parametrize(("field", "fold"), [("phone", canonical), ("city", lambda city: "")])
def test_a_fold_that_lets_words_through_is_rejected(field, fold, monkeypatch):
    (record,), known = singles("web", "shop.add-address", 1), default_device("web")
    monkeypatch.setitem(known.skills["shop.add-address"].folds, field, fold)
    with pytest.raises(Rejected, match=rf"a denial in shop\.addresses\..*\.{field}"):
        validate(record, known.world(record.world, Locale()), Random(0))
