/* The place in the program of a call that has come through a library, such as libstdc++. */
#ifndef NX_SITES_H
#define NX_SITES_H

#ifdef __cplusplus
extern "C" {
#endif

/* Says that the program's copy holds a library from there on, in which reports name no place. */
void nx_own_code_ends_at(const char *library);

/* Notes the innermost call in the program's own code, by a walk of the stack. */
void nx_find_site(void);

/* Ends the node there, as abort does. `text` continues "node 3 ...". */
__attribute__((__noreturn__)) void nx_abort(const char *text);

#ifdef __cplusplus
}
#endif

#endif
