"""The package keeps the shape that docs/architecture.md shows. import-linter checks its layers."""

import re

from support.processes import ROOT

SUBPACKAGES = sorted(file.parent.name for file in ROOT.glob("gui_gym/*/__init__.py"))


def test_the_package_has_at_most_14_subpackages():
    assert "core" in SUBPACKAGES
    assert len(SUBPACKAGES) <= 14, "Put a new command's code in the subpackage of its concept."


def test_the_architecture_page_names_every_subpackage():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    assert set(SUBPACKAGES) <= set(re.findall(r"`gui_gym/(\w+)", page))
