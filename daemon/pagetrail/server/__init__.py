"""The daemon: aiohttp on loopback, for the extension, the command line and the dashboard."""
