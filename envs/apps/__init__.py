"""Show apps in a browser: routes and Jinja views in Python, and a script that reports what was clicked."""
