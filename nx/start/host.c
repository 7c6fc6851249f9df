/* Linked into a program for the host. */
const char nx_program_is_host = 1;
