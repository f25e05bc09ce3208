//! Liveness, scalarization and register allocation. Knows nothing of execution.
