from support.sites import names, site, start_site  # noqa: F401
