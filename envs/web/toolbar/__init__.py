"""The browser around a page: its shortcuts, tabs, address bar and find bar. See docs/toolbar.md."""
