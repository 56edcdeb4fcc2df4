//! The browser board and its server.
