/* Linked into every C++ program, ahead of a static libstdc++.
 *
 * The library is then part of each node's copy of the program. So its streams, locales and
 * exceptions in flight are the node's own, and the loader redirects its calls of the C library as
 * it does the program's. This file replaces the few parts that would not suit a node. */
#include <cstdio>
#include <cxxabi.h>
#include <exception>
#include <typeinfo>

#include "nx/core/sites.h"

extern "C" {

/* library.ld defines this. */
extern const char nx_end_of_own_code[] __attribute__((visibility("hidden")));

/* Metered code from the library's headers tests this. The C library's own tells of the board's
 * threads, which depend on the layout. */
char __libc_single_threaded = 1;

/* The usual ones wait on a futex, and keep a list for the thread that all nodes share. */
int __cxa_guard_acquire(__cxxabiv1::__guard *guard)
{
    return *guard == 0;
}

void __cxa_guard_release(__cxxabiv1::__guard *guard) noexcept
{
    *guard = 1;
}

void __cxa_guard_abort(__cxxabiv1::__guard *) noexcept
{
}

__attribute__((weak)) int pthread_once(int *done, void (*routine)())
{
    if (!*done) {
        routine();
        *done = 1;
    }
    return 0;
}

__attribute__((weak)) void __cxa_pure_virtual()
{
    nx_abort("called a pure virtual function");
}
}

/* What std::terminate calls, unless the program has chosen otherwise. */
void __gnu_cxx::__verbose_terminate_handler()
{
    const std::type_info *type = abi::__cxa_current_exception_type();
    if (!type) {
        nx_abort("called std::terminate");
    }
    const char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    const char *what = "";
    try {
        throw;
    } catch (const std::exception &thrown) {
        what = thrown.what();
    } catch (const char *thrown) {
        what = thrown ? thrown : what;
    } catch (...) {
        what = "";
    }
    char text[400];
    snprintf(text, sizeof text, "did not catch an exception of type %.160s%s%.160s%s",
             name ? name : type->name(), *what ? " (" : "", what, *what ? ")" : "");
    nx_abort(text);
}

__attribute__((constructor(101))) static void mark_library()
{
    nx_own_code_ends_at(nx_end_of_own_code);
}
