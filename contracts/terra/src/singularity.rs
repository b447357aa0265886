//! What crosses between the halves of `singularity`.
