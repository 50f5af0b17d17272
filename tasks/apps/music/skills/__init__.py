"""What tasks may ask of Larkline."""
