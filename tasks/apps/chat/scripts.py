"""What people have written. A line is a speaker and their words. Speaker 0 is the user."""

from gui_gym.apps import _

Script = tuple[tuple[int, str], ...]

WITH_COLLEAGUES: tuple[Script, ...] = (
    (
        (1, _("Do you have the slides from the last demo?")),
        (0, _("They're in the team folder, under Demos.")),
        (1, _("Found them, thanks!")),
    ),
    (
        (0, _("Is the test server down for you too?")),
        (1, _("Yes, I'm restarting it now.")),
        (1, _("It should be back. Try again?")),
    ),
    (
        (1, _("I left a few comments on your draft.")),
        (0, _("Great, I'll go through them.")),
        (1, _("No rush, most are about wording.")),
    ),
    (
        (1, _("Did you leave a grey umbrella in the kitchen?")),
        (0, _("That's where it went!")),
        (1, _("I put it on your desk.")),
    ),
    (
        (0, _("Who approves travel expenses these days?")),
        (1, _("Your manager first, then finance.")),
        (1, _("Keep the paper receipts too.")),
    ),
)
WITH_FRIENDS: tuple[Script, ...] = (
    (
        (1, _("Have you finished that series yet?")),
        (0, _("Nearly. No spoilers!")),
        (1, _("My lips are sealed.")),
    ),
    (
        (0, _("Could I borrow your drill?")),
        (1, _("Of course. Shelves again?")),
        (0, _("A mirror this time.")),
        (1, _("Come by whenever you like.")),
    ),
    (
        (1, _("That soup recipe was a hit.")),
        (0, _("Told you! Did you add the ginger?")),
        (1, _("Twice as much as you said.")),
    ),
    (
        (1, _("Landed safely!")),
        (0, _("Good to hear. How was the flight?")),
        (1, _("Long, but I slept through most of it.")),
    ),
)
# Names come in look-alike pairs. The first two groups are of colleagues, and the last is the family.
GROUPS: dict[str, Script] = {
    _("Project Atlas"): (
        (1, _("The new build is ready for testing.")),
        (2, _("Does it include the login fix?")),
        (1, _("Yes, and the faster search.")),
        (0, _("I'll try it on the tablet.")),
        (3, _("Who has the spare test phone?")),
        (2, _("It's in the top drawer by the printer.")),
        (3, _("Release notes are due before the demo.")),
    ),
    _("Project Aurora"): (
        (1, _("The client liked the second design best.")),
        (0, _("Good, that's the easier one to build.")),
        (2, _("Can anyone proofread the proposal?")),
        (3, _("The contract is with legal now.")),
        (1, _("Please log your hours by the end of the week.")),
        (2, _("I've updated the timeline.")),
    ),
    _("Weekend hikers"): (
        (1, _("The ridge trail has reopened.")),
        (2, _("Is it still muddy up there?")),
        (1, _("A little. Wear proper boots.")),
        (3, _("Who can bring a first aid kit?")),
        (0, _("I have room in my car.")),
        (2, _("Park at the north gate, it's free.")),
    ),
    _("Weekend runners"): (
        (1, _("Great pace last time, everyone.")),
        (0, _("My legs disagree.")),
        (2, _("Sign-up for the spring race is open.")),
        (3, _("Does anyone have a spare water belt?")),
        (1, _("The river path is closed for repairs.")),
        (2, _("Let's do laps of the park instead.")),
    ),
    _("Board game night"): (
        (1, _("I bought the expansion!")),
        (2, _("Who's bringing snacks next time?")),
        (0, _("I still want a rematch.")),
        (3, _("Someone left a blue scarf at mine.")),
        (1, _("Read the rules first, please.")),
    ),
    _("Family"): (
        (1, _("The tulips are coming up.")),
        (2, _("Is my old bike still in the shed?")),
        (1, _("Yes, with two flat tyres.")),
        (0, _("I can bring a pump.")),
        (1, _("Dress warmly, both of you.")),
    ),
}
# For the first groups in turn: a question and its options.
POLLS = {
    _("Where shall we have the team lunch?"): (
        _("Noodle bar"),
        _("Pizza place"),
        _("Salad bar"),
        _("Curry house"),
    ),
    _("Which colour for the logo?"): (_("Teal"), _("Navy"), _("Coral"), _("Olive")),
    _("Which trail next?"): (_("Ridge loop"), _("Lake loop"), _("Pine valley"), _("Old quarry")),
}
