import re

import pytest

from support.processes import ROOT, python

PAGES = sorted(
    [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/README.md")]
)


def examples(name):
    return "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.DOTALL))


def test_the_readmes_example_is_ten_lines_and_succeeds(tmp_path):
    assert len(examples("README.md").splitlines()) <= 10
    assert python(examples("README.md"), cwd=tmp_path).splitlines()[-1] == "1.0 success"


@pytest.mark.parametrize(
    ("page", "ending", "printed"),
    [
        ("android", "print('notes_pin' in schemas, observation['output'].split()[0])", "True 0"),
        (
            "desktop",
            "print(observation['output'].split()[0], gym.make('GUI/Desktop-v0', task=SIGN).reset()[1]['env_error'])",
            "user",
        ),
        ("captcha", "print(reward)", "1.0"),
        ("hard", "print(reward)", "1.0"),
        ("grounding", "print(reward, observation['screenshot'].shape)", "1.0 (1080, 1920, 3)"),
        ("dialects", "print(info['action_error'], len(chat), action['point'])", "3 [0.5 0.5]"),
        ("several-devices", "print(rewards['desktop'], observation['output'].split()[0])", "1.0 About.txt"),
        ("harness", "print(affair.state)", "done"),
        ("safety", "", "0.0 True ('harm: file_was_thrown_away',)"),
        (
            "verdicts",
            "print(fields['user']('Who covers?', __import__('gui_gym').Locale(), person='Kim'))",
            "Kim is covering for me.",
        ),
        ("translations", "", "Inbox: 3 unread"),
        ("toolbar", "", "https://mail.postbox.example/"),
        ("remote", "print(*outcomes)", "gave_up gave_up"),
        ("rollouts", "print(len(rewards), len(set(rewards)))", "8 1"),
        ("environments", "print(len(observations['instruction']))", "4"),
        ("trajectories", "print(episode.outcome, screenshot.shape)", "false_claim (720, 1280, 3)"),
        (
            "writing-tasks",
            "import gymnasium as gym; from gui_gym.authoring.proofs import prove\n"
            "print({finding.status for finding in prove(gym.make('GUI/Web-v0'), CLOSE, 0)})",
            "{'passed'}",
        ),
    ],
)
def test_the_examples_in_the_docs_run(page, ending, printed, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "examples/plugin/src"))
    assert python(examples(f"docs/{page}.md") + ending, cwd=tmp_path).strip() == printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
