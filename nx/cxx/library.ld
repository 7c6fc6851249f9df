/* Keeps the code of libstdc++, which has no source lines, after all of the program's own. */
SECTIONS
{
    PROVIDE_HIDDEN(nx_end_of_own_code = .);
    nx_cxx_library : { *libstdc++.a:*(.text .text.*) */nxcxx.o(.text .text.*) }
}
INSERT AFTER .fini;
