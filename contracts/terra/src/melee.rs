//! What crosses between the halves of `melee`.
