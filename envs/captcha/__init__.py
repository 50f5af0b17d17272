"""Synthetic CAPTCHAs, drawn with Pillow. The types are in `tasks/captcha`."""
