from support.adb import adb_port, device, lab  # noqa: F401
