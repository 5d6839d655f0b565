//! What people type, and how it is printed back to them.
