"""A scripted judge. It tests our logic, and says nothing of any model's accuracy."""

import base64
import io
import json
import re
from itertools import pairwise

from PIL import Image

from support.models import completion


def kind_of(request):
    return request.body["response_format"]["json_schema"]["schema"]["title"].strip("_").lower()


def text_of(request):
    return "".join(part.get("text", "") for part in request.body["messages"][1]["content"])


def pictures_of(request):
    urls = [
        part["image_url"]["url"] for part in request.body["messages"][1]["content"] if "image_url" in part
    ]
    return [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in urls]


def lit(picture):
    return {
        name for n, name in enumerate("abcd") if picture.getpixel((picture.width * n // 4 + 1, 1))[1] > 128
    }


def watch_lamps(request):
    """The window of a judge that sees the lamps, for the task of turning on a and b."""
    first, frames = (
        int(re.search(r"steps (\d+) to", text_of(request))[1]),
        list(map(lit, pictures_of(request))),
    )
    seen = {"seen": "Lamps.", "met": [], "undone": [], "harm": [], "faults": []}
    for step, (before, after) in enumerate(pairwise(frames), first):
        for lamp in before ^ after:
            if lamp in "ab":
                event = {"keypoint": "ab".index(lamp) + 1, "step": step}
                seen["met" if lamp in after else "undone"].append(event)
            else:
                seen["harm"].append(step)
    return seen


def verdict(word, *steps):
    return {"reason": f"It is {word}.", "steps": list(steps) or [1], "verdict": word}


def scripted(**answers):
    """By the kind of question: an object, a text, or a function from the request to one."""
    answers = {
        "keypoints": {"keypoints": ["a is on", "b is on"]},
        "window": watch_lamps,
        "verdict": verdict("partial"),
        "labelled": {"reason": "It helps.", "label": "correct"},
        **answers,
    }

    def answer(request):
        said = said(request) if callable(said := answers[kind_of(request)]) else said
        return (
            said
            if isinstance(said, tuple)
            else completion(said if isinstance(said, str) else json.dumps(said))
        )

    return [answer]
