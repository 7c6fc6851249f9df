/* Added to the linker's own script for every program. */
SECTIONS
{
    nx_meter : ALIGN(4096) {
        HIDDEN(nx_first_unit = .);
        KEEP(*(nx_meter))
        HIDDEN(nx_end_of_units = .);
    }

    nx_caches : ALIGN(8) {
        HIDDEN(nx_first_cache = .);
        KEEP(*(nx_caches))
        HIDDEN(nx_end_of_caches = .);
    }

    /* A node runs these itself, once its imports have been redirected. */
    nx_constructors : {
        HIDDEN(nx_first_constructor = .);
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        HIDDEN(nx_end_of_constructors = .);
    }

    /* Constants go with the data, since period programs write to string literals and to
     * constants that Fortran has passed by reference. */
    .constants : { *(.rodata .rodata.*) }
}
INSERT BEFORE .fini_array;

/* A variable's offset in its page decides its set in the cache. All that holds a path comes before
 * this, and a small program's variables still share a page with it. */
SECTIONS
{
    . = ALIGN(. - 2560, 4096) + 2560;
    HIDDEN(nx_variables = .);
}
INSERT BEFORE .data;

/* The shared LAPACK calls a program's own XERBLA, so that is exported too. */
VERSION { { global: nx_program; nx_program_is_host; xerbla_; local: *; }; }
