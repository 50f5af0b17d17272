"""No app, but what the feed and the short videos share: accounts, comments and collections."""
