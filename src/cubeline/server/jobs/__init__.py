"""Work that leaves the event loop.

Routes and rooms hand it to ``runner.ScheduledJobs``. The ``scheduler`` decides whose turn it is,
and ``warmup`` loads what the work needs first.
"""
