"""SmolVLM-256M as a trajectory judge, against the exact verifiers. It resumes from runs/judge-accuracy."""

import subprocess
import sys

TASKS = (
    *("android/notes/archive", "android/clock/pause-timer", "android/wallet/decline-request"),
    *("android/files/restore", "web/mail/unarchive", "web/shop/cancel-order"),
)
MODEL = ["--model", "HuggingFaceTB/SmolVLM-256M-Instruct", "--max-pixels", str(384**2), "--max-tokens", "768"]

if __name__ == "__main__":
    tasks = [part for task in TASKS for part in ("--task", task)]
    command = [sys.executable, "-m", "gui_gym", "judge", "runs/judge-accuracy", "--calibrate", *tasks, *MODEL]
    sys.exit(subprocess.run(command).returncode)
