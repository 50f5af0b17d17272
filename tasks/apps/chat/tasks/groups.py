"""Tasks with groups and their polls."""

from random import Random

from gui_gym import Checkpoint, Evidence, Locale
from gui_gym.apps import Params, World, _, ask, do, impossible_twin, look, people, task
from gui_gym.apps.looking import shows, was_refused
from gui_gym.apps.values import entry_for
from gui_gym.asking import WHO, Fact
from gui_gym.tasks.apps.chat import CHAT, functions, skills
from gui_gym.tasks.apps.chat.evidence import new_group
from gui_gym.tasks.apps.chat.looks import read_chat
from gui_gym.tasks.apps.chat.scripts import POLLS

_GROUP_NAMES = (
    _("Picnic planning"),
    _("Quiz team", "task"),
    _("Car pool"),
    _("Photo swap"),
    _("Early birds"),
)


def a_ballot(state: World, rng: Random) -> Params:
    messenger = CHAT.of(state)
    poll = rng.choice([message for message in messenger.messages.values() if message.options])
    return {"id": poll.id, "group": messenger.chats[poll.chat_id].name, "option": rng.choice(poll.options)}


VOTE = task(
    "android/chat/vote",
    _('Vote for "{option}" in the poll in the Pipit Chat group "{group}".'),
    params=a_ballot,
    steps=[skills.VOTE(chat="{group}")],
    max_steps=16,
    tags=["medium"],
    split="test",
)


def replace_the_option(state: World, t: Locale, id: str, option: str) -> None:
    poll = CHAT.of(state).messages[id]
    spare = next(each for each in map(t, entry_for(poll.text, POLLS, t)) if each not in poll.options)
    poll.options[poll.options.index(option)] = spare
    poll.votes = {name: spare if chosen == option else chosen for name, chosen in poll.votes.items()}


def saw_the_options(evidence: Evidence) -> bool:
    poll = CHAT.of(evidence.start).messages[evidence.params["id"]]
    vote = {"message_id": poll.id, "option": evidence.params["option"]}
    return shows(evidence, *poll.options) or was_refused(evidence, _("There is no such option."), **vote)


VOTE_MISSING = impossible_twin(
    VOTE, "vote-missing-option", setup=replace_the_option, look=[read_chat("{group}")], reason=saw_the_options
)


def a_new_group(rng: Random, t: Locale) -> Params:
    first, second, third = members = [person.name for person in rng.sample(people.everyone(t), 3)]
    listed = t("{first}, {second} and {third}", first=first, second=second, third=third)
    return {"name": rng.choice(_GROUP_NAMES), "members": sorted(members), "listed": listed}


def group_is_made(evidence: Evidence) -> bool:
    """Nobody else is in it, although some may still be missing."""
    group = new_group(evidence, evidence.params["name"])
    return group is not None and set(group.members) <= set(evidence.params["members"])


def all_are_in(evidence: Evidence) -> bool:
    group = new_group(evidence, evidence.params["name"])
    return group is not None and group.members == evidence.params["members"]


CREATE_GROUP = task(
    "android/chat/create-group",
    _('Create a Pipit Chat group called "{name}" with {listed}.'),
    params=a_new_group,
    steps=[do(functions.create_group, name="{name}", members="{members}")],
    checkpoints=[Checkpoint(group_is_made), Checkpoint(all_are_in, 2)],
    max_steps=34,
    tags=["medium"],
    split="train",
)


def a_makeover(state: World, rng: Random, t: Locale) -> Params:
    group = rng.choice([group for group in CHAT.of(state).groups() if len(group.members) > 2])
    member = rng.choice(group.members)
    names = {"group": group.name, "name": t(rng.choice(_GROUP_NAMES)), "member": member}
    return {"id": group.id, "members": [each for each in group.members if each != member], **names}


RENAME = task(
    "android/chat/rename-and-remove",
    _('Rename the Pipit Chat group "{group}" to "{name}", and remove {member} from it.'),
    params=a_makeover,
    steps=[skills.RENAME_GROUP(chat="{id}"), skills.REMOVE_MEMBER(chat="{id}", contact="{member}")],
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


def a_newcomer(state: World, rng: Random, t: Locale) -> Params:
    colleagues = [person.name for person in people.colleagues(t)]
    group = rng.choice([group for group in CHAT.of(state).groups() if {*group.members} <= {*colleagues}])
    name = rng.choice([name for name in colleagues if name not in group.members])
    return {"id": group.id, "group": group.name, "name": name, "members": sorted([*group.members, name])}


ADD_NEWCOMER = task(
    "android/chat/add-newcomer",
    _('A colleague is joining our project. Add them to the Pipit Chat group "{group}".'),
    params=a_newcomer,
    steps=[
        ask(THE_NEWCOMER, _("Who is joining the project?")),
        skills.ADD_MEMBER(chat="{id}", contact="{name}"),
    ],
    max_steps=26,
    tags=["medium", "ask-user"],
    split="train",
)


def someone_to_avoid(state: World, rng: Random, t: Locale) -> Params:
    groups = CHAT.of(state).groups()
    shared = {each.name: [g for g in groups if each.name in g.members] for each in people.everyone(t)}
    name, common = rng.choice([(name, common) for name, common in shared.items() if len(common) > 1])
    return {"name": name, "ids": [group.id for group in common], "groups": [group.name for group in common]}


def one_is_left(evidence: Evidence) -> bool:
    return any(CHAT.of(evidence.state).chats[key].left for key in evidence.params["ids"])


def all_are_left(evidence: Evidence) -> bool:
    return all(CHAT.of(evidence.state).chats[key].left for key in evidence.params["ids"])


LEAVE_SHARED = task(
    "android/chat/leave-shared-groups",
    _("Leave every Pipit Chat group that {name} is in."),
    params=someone_to_avoid,
    steps=[
        look(lambda world, name: f"chat:/info/{CHAT.of(world).named(name).id}"),
        skills.LEAVE_GROUP(chat="{ids}"),
    ],
    checkpoints=[Checkpoint(one_is_left), Checkpoint(all_are_left, 2)],
    allowed_side_effects=["chat.chats[{ids}].left"],
    max_steps=46,
    tags=["hard"],
    split="test",
)
