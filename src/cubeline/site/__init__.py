"""Building the static site, in which the page runs :mod:`cubeline.browser` in place of a server."""
