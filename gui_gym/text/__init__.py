"""Reading what a policy writes: numbers, dates, times, and the words around them."""
