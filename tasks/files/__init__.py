"""The files under /sdcard, photos among them."""
