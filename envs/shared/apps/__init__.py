"""What sites and phone apps share: routes, Jinja views, and calls to the functions behind them."""
