"""What tasks may ask of Tasklane."""
