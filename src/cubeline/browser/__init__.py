"""The host of :mod:`cubeline.api` where there is no server: Pyodide, in the page's web worker.

The worker, in ``web/src/local``, steps each request's generator, and does what its events ask.
"""
