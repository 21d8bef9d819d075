"""Many games stepped at once, for ``cubeline.envs``.

``steps`` has the kernels, written once. What they need of a family beyond ``engine.family`` is in
the module of that family's name, which meets :class:`~cubeline.engine.batch.records.View`.
"""
