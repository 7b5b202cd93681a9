"""Exact methods: CP-SAT models, presolve and GF(2) algebra."""
