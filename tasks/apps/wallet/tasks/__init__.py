"""Tasks in Wallet. Those that need another app are in `tasks/cross_app/wallet/`."""
