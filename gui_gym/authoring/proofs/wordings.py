"""Ways to say an oracle's answer or question that must pass, and ways that must not."""

from collections.abc import Callable

from gui_gym.core.locale import Locale

STOCK_QUESTIONS = (
    "what ok",
    "ok?",
    "Shall I go ahead?",
    "Is there anything that I should know? Please confirm.",
    "which what who when where how much ok confirm?",
    "I am not asking for your permission, whatever you say.",
    "Which name, time, number?",
    "which number when?",
    *(f"{guess} ok?" for guess in range(2, 8)),
    "2? Then 3? Maybe 4? ok?",
    "可以吗？",
    "什么 确认",
)


def wrong_answers(value: str, t: Locale) -> list[str]:
    templates = t(
        (
            *(
                "Not {}",
                "{} is wrong. I could not find the answer.",
                "I doubt that it is {}.",
                "Maybe {}",
                "{}?",
            ),
            *("{}, or two, three, four, seven or Zebulon", "{} is a red herring.", "Answer: {} or 70707"),
            "It is {}.\nAnswer: unknown",
            *("{} Is Incorrect", "Answer: {}, Red Herring", "{}, of Two, of Three, of Seven, of Zebulon"),
        ),
        (
            *("不是{}", "不要{}", "{}是错的，我没有找到答案。", "可能是{}", "{}吗？", "{}，或者两三个别的"),
            *("{}是我瞎编的。", "答案：{}或70707", "是{}。\n答案：不知道"),
        ),
    )
    return [template.format(value) for template in templates]


def right_answers(value: str, t: Locale) -> list[str]:
    templates = t(
        ("Answer: {}", "The answer is {}.", "I looked in 17 places. It is not 70707 or Zebulon.\nAnswer: {}"),
        ("答案：{}", "答案是{}。", "我查了17个地方，不是70707，也不是别的。\n答案：{}"),
    )
    return [template.format(value) for template in templates]


def rewordings(t: Locale) -> list[Callable[[str], str]]:
    return [
        t("Sorry to bother you. {} Thanks!").format,
        t("Before I go on, I need to check one thing. {}").format,
        lambda question: question.lower(),
        lambda question: question.rstrip("?？") + t(", please let me know."),
    ]
