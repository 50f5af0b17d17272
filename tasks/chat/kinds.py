"""The records of Pipit Chat that generated tasks name."""

from collections.abc import Iterator

from gui_gym import Locale
from gui_gym.apps import World
from gui_gym.tasks.chat import moves
from gui_gym.tasks.chat.app import CHAT
from gui_gym.tasks.chat.state import Chat, Message
from gui_gym.tasks.generated.values import Group, Kind
from gui_gym.tasks.people import everyone


class _ChatKind(Kind):
    """One kind for groups and people, so that muting and pinning apply to both."""

    def spell(self, value: Chat, t: Locale) -> str:
        direct = t(f"my chat with {value.name}", f"与{value.name}的单聊")
        return super().spell(value, t) if value.is_group else direct


def poll_in(world: World, chat: Chat) -> Message | None:
    polls = [message for message in CHAT.of(world).history(chat.id) if message.options]
    return polls[0] if len(polls) == 1 else None


def _listed(world: World) -> list[Chat]:
    messenger = CHAT.of(world)
    shown = {chat.id for chat in messenger.listed()}
    return [chat for chat in messenger.chats.values() if chat.id in shown]


def _groups(world: World, t: Locale) -> Iterator[Group]:
    groups = CHAT.of(world).groups()
    yield t("every group that has a poll", "每个有投票的群"), [g for g in groups if poll_in(world, g)]
    for word in (t("Project", "项目"), t("Weekend", "周末")):
        phrase = t(f'every group with "{word}" in its name', f"每个名字带“{word}”的群")
        yield phrase, [group for group in groups if word in group.name]
    for person in everyone(t):
        phrase = t(f"every group that has {person.name} as a member", f"{person.name}所在的每个群")
        yield phrase, [group for group in groups if person.name in group.members]


PIPIT_CHAT = _ChatKind(
    "chat",
    _listed,
    lambda chat: chat.name,
    ('the group "{}"', "群聊“{}”"),
    again=("that chat", "这个聊天"),
    open=lambda screen, t, chat: moves.open_chat(screen, t, chat.name),
    groups=_groups,
)
MESSAGE = Kind(
    "chat message",
    lambda world, chat: CHAT.of(world).history(chat.id),
    lambda message: message.preview,
    ('the message "{}"', "消息“{}”"),
    again=("that message", "那条消息"),
)
POLL_OPTION = Kind(
    "poll option",
    lambda world, chat: poll.options if (poll := poll_in(world, chat)) else (),
    str,
    ('"{}"', "“{}”"),
    again=("that option", "那个选项"),
)
