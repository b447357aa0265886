//! Topics that the fixtures and the tests share. Each example is one fixture library.
