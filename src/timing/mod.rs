//! What the same run costs on other hardware. Knows nothing of C.
