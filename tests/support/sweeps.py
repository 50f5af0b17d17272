import pytest


def sweep_but(names, *kept):
    """Parameters for `make check-tasks`. `make test` runs those that end in one of `kept`."""
    return [pytest.param(name, marks=() if name.endswith(kept) else pytest.mark.sweep) for name in names]
