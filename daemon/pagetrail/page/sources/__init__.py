"""Where pages come from: addresses, files, folders, standard input and web archives."""
