"""Everything Discord: messages, their controls, and getting them there."""
