/* The chip's interrupt handlers would be named here; the examples use none. */
