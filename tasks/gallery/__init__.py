"""The photos in the phone's storage, by date and by album."""
