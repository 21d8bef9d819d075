"""Making every table of weights that cubeline ships: ``python -m cubeline.engine.training``.

``selfplay`` and ``nnue`` make the networks that play, ``value_net`` the one that orders the cage's
exact searches, ``qubic_solver`` the weights that order the Qubic solver's, and ``policy`` those of
the tree search for three or more players.
"""
