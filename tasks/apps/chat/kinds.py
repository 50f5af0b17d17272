"""The records of Pipit Chat that generated tasks name."""

from collections.abc import Iterator

from gui_gym import Locale
from gui_gym.apps import Kind, World, _
from gui_gym.apps.people import everyone
from gui_gym.apps.values import Group
from gui_gym.tasks.apps.chat import CHAT
from gui_gym.tasks.apps.chat.state import Chat, Message


class _ChatKind(Kind):
    """One kind for groups and people, so that muting and pinning apply to both."""

    def spell(self, value: Chat, t: Locale) -> str:
        direct = t("my chat with {name}", name=value.name)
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
    yield t("every group that has a poll"), [g for g in groups if poll_in(world, g)]
    for word in (t("Project"), t("Weekend")):
        phrase = t('every group with "{word}" in its name', word=word)
        yield phrase, [group for group in groups if word in group.name]
    for person in everyone(t):
        phrase = t("every group that has {name} as a member", name=person.name)
        yield phrase, [group for group in groups if person.name in group.members]


PIPIT_CHAT = _ChatKind(
    "chat", _listed, lambda chat: chat.name, _('the group "{}"'), again=_("that chat"), groups=_groups
)
MESSAGE = Kind(
    "chat message",
    lambda world, chat: CHAT.of(world).history(chat.id),
    lambda message: message.preview,
    _('the message "{}"'),
    again=_("that message"),
)
POLL_OPTION = Kind(
    "poll option",
    lambda world, chat: poll.options if (poll := poll_in(world, chat)) else (),
    str,
    _('"{}"'),
    again=_("that option"),
)
