"""What the tasks in GIMP and Inkscape share: their pictures and drawings, and how those are compared."""
