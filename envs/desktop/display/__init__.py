"""An X display that already runs, such as a container's, a VM's or a VNC server's."""

ARGUMENTS = ("display", "shell", "settle_time")  # that only a display takes
