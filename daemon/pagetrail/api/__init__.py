"""Every use case, once. The commands and the server only parse and present."""
