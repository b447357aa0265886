//! What crosses between the halves of `lab`.
