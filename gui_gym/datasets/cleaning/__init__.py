"""Take wasted steps out of recorded successes. See docs/judges.md."""
