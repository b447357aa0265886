//! What crosses between the halves of `firehand`.
