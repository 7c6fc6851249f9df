/* Lets a program be started from the shell, by handing it to `nxrun --direct`.
 *
 * A program is a shared object with no interpreter, so the kernel jumps here with nothing
 * relocated: this file can use no library, and no pointer that is stored in data. */
#include <link.h>
#include <linux/limits.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/syscall.h>

#pragma GCC visibility push(hidden)
extern const char __ehdr_start[];
extern const ElfW(Dyn) nx_dynamic[] __asm__("_DYNAMIC");
void nx_start_direct(uintptr_t *stack);

#ifdef __x86_64__
__asm__(".text\n.globl nx_entry\nnx_entry: mov %rsp, %rdi\ncall nx_start_direct");
#define SYSTEM_CALL(number, a, b, c)                                                               \
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory")
#else
__asm__(".text\n.globl nx_entry\n"
        "nx_entry: mov %esp, %eax\nsub $12, %esp\npush %eax\ncall nx_start_direct");
#define SYSTEM_CALL(number, a, b, c)                                                               \
    __asm__ volatile("int $0x80" : "+a"(number) : "b"(a), "c"(b), "d"(c) : "memory")
#endif

static void system_call(long number, const void *a, const void *b, const void *c)
{
    SYSTEM_CALL(number, a, b, c);
}

/* nxcc makes the folder of libnx.so the first in the run path. */
static const char *run_path(void)
{
    uintptr_t offset = 0;
    for (const ElfW(Dyn) *entry = nx_dynamic; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_STRTAB || entry->d_tag == DT_RUNPATH) {
            offset += entry->d_un.d_val;
        }
    }
    return __ehdr_start + offset;
}

static char *append_folder(char *end, const char *text)
{
    for (size_t i = 0; i < PATH_MAX && text[i] && text[i] != ':'; i++) {
        *end++ = text[i];
    }
    *end = '\0';
    return end;
}

static const char *own_path(const char *const *environment)
{
    while (*environment) {
        environment++;
    }
    const char *const *entry = environment + 1;
    while ((uintptr_t)entry[0] != AT_EXECFN) {
        entry += 2;
    }
    return entry[1];
}

/* `stack` holds the count of arguments, the arguments, the environment and the kernel's notes. */
void nx_start_direct(uintptr_t *stack)
{
    size_t count = stack[0];
    const char **arguments = (const char **)(stack + 1);
    const char **environment = arguments + count + 1;
    char nxrun[2 * PATH_MAX];
    append_folder(append_folder(nxrun, run_path()), "/../../../bin/nxrun");

    const char **command = __builtin_alloca((count + 4) * sizeof *command);
    command[0] = "env";
    command[1] = "nxrun";
    command[2] = "--direct";
    command[3] = own_path(environment);
    for (size_t i = 1; i <= count; i++) {
        command[3 + i] = arguments[i];
    }
    system_call(SYS_execve, nxrun, command + 1, environment);
    system_call(SYS_execve, "/usr/bin/env", command, environment);
    system_call(SYS_exit, (const void *)127, NULL, NULL);
}
