"""Play by link: each person keeps a copy of the game, and a link carries all of it to the next.

:mod:`.turns` says who may do what with their copy, and :mod:`.codes` writes and reads the link.
"""
