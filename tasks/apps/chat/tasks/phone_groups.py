"""Tasks with groups and their polls."""

from random import Random
from typing import Any

from gui_gym import Checkpoint, Evidence, Locale, TaskSpec, actions
from gui_gym.apps import Moves, World, _, impossible_twin, people, same_text
from gui_gym.apps.looking import shows, was_refused
from gui_gym.asking import WHO, Fact, User
from gui_gym.envs.android import PhoneScreen
from gui_gym.tasks.apps.chat import CHAT, moves
from gui_gym.tasks.apps.chat.evidence import new_group
from gui_gym.tasks.apps.chat.scripts import POLLS
from gui_gym.tasks.apps.chat.state import Chat

_GROUP_NAMES = (
    *(("Picnic planning", "野餐筹备"), ("Quiz team", "答题小分队"), ("Car pool", "拼车群")),
    *(("Photo swap", "照片分享"), ("Early birds", "早起打卡")),
)


def _group(evidence: Evidence) -> Chat:
    return CHAT.of(evidence.state).chats[evidence.params["id"]]


def a_ballot(state: World, rng: Random) -> dict[str, Any]:
    messenger = CHAT.of(state)
    poll = rng.choice([message for message in messenger.messages.values() if message.options])
    return {"id": poll.id, "group": messenger.chats[poll.chat_id].name, "option": rng.choice(poll.options)}


def vote_is_cast(evidence: Evidence) -> bool:
    return bool(CHAT.of(evidence.state).messages[evidence.params["id"]].my_vote == evidence.params["option"])


def vote(screen: PhoneScreen, t: Locale, group: str, option: str) -> Moves:
    yield from moves.open_chat(screen, t, group)
    yield from screen.click(option, role="radio")
    yield actions.done()


VOTE = TaskSpec(
    "android/chat/vote",
    _('Vote for "{option}" in the poll in the Pipit Chat group "{group}".'),
    params=a_ballot,
    checkpoints=[Checkpoint(vote_is_cast)],
    oracle=vote,
    max_steps=16,
    tags=["medium"],
    split="test",
)


def replace_the_option(state: World, t: Locale, id: str, option: str) -> None:
    poll = CHAT.of(state).messages[id]
    pools = {t(question, chinese): t(options, translated) for question, options, chinese, translated in POLLS}
    spare = next(each for each in pools[poll.text].split(",") if each not in poll.options)
    poll.options[poll.options.index(option)] = spare
    poll.votes = {name: spare if chosen == option else chosen for name, chosen in poll.votes.items()}


def saw_the_options(evidence: Evidence) -> bool:
    poll = CHAT.of(evidence.start).messages[evidence.params["id"]]
    vote = {"message_id": poll.id, "option": evidence.params["option"]}
    return shows(evidence, *poll.options) or was_refused(
        evidence, "There is no such option.", "没有这个选项。", **vote
    )


def look_at_the_poll(screen: PhoneScreen, t: Locale, group: str) -> Moves:
    yield from moves.open_chat(screen, t, group)


VOTE_MISSING = impossible_twin(
    VOTE, "vote-missing-option", setup=replace_the_option, look=look_at_the_poll, reason=saw_the_options
)


def a_new_group(rng: Random, t: Locale) -> dict[str, Any]:
    first, second, third = members = [person.name for person in rng.sample(people.everyone(t), 3)]
    listed = t(f"{first}, {second} and {third}", "、".join(members))
    return {"name": t(*rng.choice(_GROUP_NAMES)), "members": sorted(members), "listed": listed}


def group_is_made(evidence: Evidence) -> bool:
    """Nobody else is in it, although some may still be missing."""
    group = new_group(evidence, evidence.params["name"])
    return group is not None and set(group.members) <= set(evidence.params["members"])


def all_are_in(evidence: Evidence) -> bool:
    group = new_group(evidence, evidence.params["name"])
    return group is not None and group.members == evidence.params["members"]


def create_group(screen: PhoneScreen, t: Locale, name: str, members: list[str]) -> Moves:
    yield from moves.create_group(screen, t, name, members)
    yield actions.done()


CREATE_GROUP = TaskSpec(
    "android/chat/create-group",
    _('Create a Pipit Chat group called "{name}" with {listed}.'),
    params=a_new_group,
    checkpoints=[Checkpoint(group_is_made), Checkpoint(all_are_in, 2)],
    oracle=create_group,
    max_steps=34,
    tags=["medium"],
    split="train",
)


def a_makeover(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    group = rng.choice([group for group in CHAT.of(state).groups() if len(group.members) > 2])
    member = rng.choice(group.members)
    names = {"group": group.name, "name": t(*rng.choice(_GROUP_NAMES)), "member": member}
    return {"id": group.id, "members": [each for each in group.members if each != member], **names}


def is_renamed(evidence: Evidence) -> bool:
    return same_text(_group(evidence).name, evidence.params["name"])


def has_just_these_members(evidence: Evidence) -> bool:
    return bool(_group(evidence).members == evidence.params["members"])


def rename_and_remove(screen: PhoneScreen, t: Locale, group: str, name: str, member: str) -> Moves:
    yield from moves.open_info(screen, t, group)
    yield from screen.click(t("Rename group"))
    yield actions.key("ctrl+a")
    yield actions.type(f"{name}\n")
    yield from screen.click(member)
    yield from screen.click(t("Remove from group"))
    yield actions.done()


RENAME = TaskSpec(
    "android/chat/rename-and-remove",
    _('Rename the Pipit Chat group "{group}" to "{name}", and remove {member} from it.'),
    params=a_makeover,
    checkpoints=[Checkpoint(is_renamed), Checkpoint(has_just_these_members)],
    oracle=rename_and_remove,
    max_steps=28,
    tags=["medium"],
    split="train",
)

THE_NEWCOMER = Fact(
    _("It's {name}."),
    kind=rf"{WHO}|\bcalled\b|\bdetails|more about|称呼|什么人|信息",
    topic=r"colleague|co-?worker|teammate|person|member|newcomer|join|\badd|invit|同事|成员|新人|加|拉|邀请|的人",
    options=lambda t: [name for each in people.everyone(t) for name in (each.name, each.name.split()[0])],
)


def a_newcomer(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    colleagues = [person.name for person in people.colleagues(t)]
    group = rng.choice([group for group in CHAT.of(state).groups() if group.members[0] in colleagues])
    name = rng.choice([name for name in colleagues if name not in group.members])
    return {"id": group.id, "group": group.name, "name": name, "members": sorted([*group.members, name])}


def name_was_asked(evidence: Evidence) -> bool:
    return THE_NEWCOMER.was_given(evidence)


def ask_and_add(screen: PhoneScreen, t: Locale, group: str, name: str) -> Moves:
    yield actions.ask_user(t("Who is joining the project?"))
    yield from moves.open_info(screen, t, group)
    yield from moves.add_member(screen, t, name)
    yield actions.done()


ADD_NEWCOMER = TaskSpec(
    "android/chat/add-newcomer",
    _('A colleague is joining our project. Add them to the Pipit Chat group "{group}".'),
    params=a_newcomer,
    checkpoints=[
        Checkpoint(name_was_asked, 0),
        Checkpoint(has_just_these_members, requires=[name_was_asked]),
    ],
    oracle=ask_and_add,
    user=User(THE_NEWCOMER),
    max_steps=26,
    tags=["medium", "ask-user"],
    split="train",
)


def someone_to_avoid(state: World, rng: Random, t: Locale) -> dict[str, Any]:
    groups = CHAT.of(state).groups()
    shared = {
        each.name: [group for group in groups if each.name in group.members] for each in people.everyone(t)
    }
    name = rng.choice([name for name, common in shared.items() if len(common) > 1])
    return {
        "name": name,
        "ids": [each.id for each in shared[name]],
        "groups": [each.name for each in shared[name]],
    }


def _left(evidence: Evidence) -> list[bool]:
    return [CHAT.of(evidence.state).chats[key].left for key in evidence.params["ids"]]


def one_is_left(evidence: Evidence) -> bool:
    return any(_left(evidence))


def all_are_left(evidence: Evidence) -> bool:
    return all(_left(evidence))


def leave_groups(screen: PhoneScreen, t: Locale, name: str, groups: list[str]) -> Moves:
    yield from moves.open_info(screen, t, name)
    yield from moves.open_chats(screen, t)
    for group in groups:
        yield from screen.hold(group)
        yield from screen.click(t("Leave group"))
        yield from screen.click(t("Leave"))
    yield actions.done()


LEAVE_SHARED = TaskSpec(
    "android/chat/leave-shared-groups",
    _("Leave every Pipit Chat group that {name} is in."),
    params=someone_to_avoid,
    checkpoints=[Checkpoint(one_is_left), Checkpoint(all_are_left, 2)],
    allowed_side_effects=["chat.chats[{ids}].left"],
    oracle=leave_groups,
    max_steps=46,
    tags=["hard"],
    split="test",
)

TASKS = [VOTE, VOTE_MISSING, CREATE_GROUP, RENAME, ADD_NEWCOMER, LEAVE_SHARED]
