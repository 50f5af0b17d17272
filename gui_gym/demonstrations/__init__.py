"""What a person shows: recording it, and the workflows that are made from a recording."""
