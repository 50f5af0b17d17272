"""Tell `core` about the bundled platforms and the layers above it. All are named, and none is imported."""

from gymnasium.envs.registration import WrapperSpec

from gui_gym.core.platforms import Form, Platform, register_envs, register_platform
from gui_gym.core.providers import provide

REAL_ANDROID = "adb"  # the platform of the tasks that need a real phone

ENVS = {
    "GUI/Android-v0": "gui_gym.envs.android:AndroidEnv",
    "GUI/Captcha-v0": "gui_gym.envs.captcha.env:CaptchaEnv",
    "GUI/Desktop-v0": "gui_gym.envs.desktop.env:DesktopEnv",
    "GUI/Grounding-v0": "gui_gym.envs.grounding.env:GroundingEnv",
    "GUI/Multi-v0": "gui_gym.envs.multi.env:MultiEnv",
    "GUI/Web-v0": "gui_gym.envs.web:WebEnv",
}
WRAPPERS = (
    WrapperSpec("StepBudget", "gui_gym.wrappers.step_budget:StepBudget", {}),
    WrapperSpec("VerifierReward", "gui_gym.wrappers.verifier_reward:VerifierReward", {}),
)
PLATFORMS = (
    Platform(
        "android",
        "GUI/Android-v0",
        fields={"device": None, "start": Form(r"[^:/]+(:(?!//).*)?", "'app' or 'app:/path'")},
        has_hard_world=True,
        hint="android/* tasks need the simulated phone. A real device plays adb/* tasks.",
    ),
    Platform(
        REAL_ANDROID,
        "GUI/Android-v0",
        fields={"apps": "gui_gym.envs.adb:Needs", "start": None},
        is_on_request=True,
        hint="adb/* tasks need a real device: name it with device=SERIAL, or --device.",
    ),
    Platform(
        "captcha",
        "GUI/Captcha-v0",
        fields={"stage": "gui_gym.envs.captcha.stage:CaptchaStage"},
        has_levels=True,
    ),
    Platform(
        "desktop",
        "GUI/Desktop-v0",
        fields={"stage": "gui_gym.envs.desktop.stage:DesktopStage", "start": None},
        has_hard_world=True,
    ),
    Platform(
        "grounding", "GUI/Grounding-v0", fields={"stage": "gui_gym.envs.grounding.stage:GroundingStage"}
    ),
    Platform(
        "multi",
        "GUI/Multi-v0",
        fields={
            "device": None,
            "stage": "gui_gym.envs.multi.stage:MultiStage",
            "start": Form("phone|browser|desktop", "one of phone, browser, desktop"),
        },
        usual_stage="gui_gym.tasks.multi.authoring:USUAL_STAGE",
        has_hard_world=True,
    ),
    Platform(
        "web",
        "GUI/Web-v0",
        fields={
            **dict.fromkeys(("service", "hosts", "device", "start")),
            "stage": "gui_gym.envs.web.stage:OwnPage",
        },
        has_hard_world=True,
    ),
)


def register() -> None:
    for platform in PLATFORMS:
        register_platform(platform)
    register_envs(ENVS, WRAPPERS)
    provide("remote env", "gui_gym.serving.remote.env:RemoteEnv.of")
    provide("outside env", "gui_gym.envs.outside.env:OutsideEnv")
    provide("task file reader", "gui_gym.apps.task_file.reading:load")
