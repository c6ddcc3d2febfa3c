"""Messages, buttons and menus, built from what is stored and never from an interaction."""
