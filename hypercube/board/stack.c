#include "hypercube/board/stack.h"

#include <errno.h>
#include <stdint.h>
#include <sys/mman.h>

enum {
    GUARD_BYTES = 128 << 10,
    PAGE_BYTES = 4096,
    MARGIN_BYTES = 256 /* for the frames of hc_stack_trim and what it calls */
};

/* Stacks that all began at one offset would fight over a few sets of the cache and the TLB.
 * Each begins in the upper half of a page, so that a shallow one needs no second page. */
static size_t top_offset(unsigned colour)
{
    return (size_t)colour % 31 * PAGE_BYTES + (size_t)colour % 8 * 256;
}

void hc_stack_init(hc_stack *self, size_t bytes, unsigned colour, void (*entry)(void))
{
    bytes = (bytes / GUARD_BYTES + 3) * GUARD_BYTES;
    char *base = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (base == MAP_FAILED) {
        *self = (hc_stack){.failure = errno};
        return;
    }
    *self = (hc_stack){.base = base, .bytes = bytes};
    madvise(base, bytes, MADV_NOHUGEPAGE);
    if (mprotect(base + GUARD_BYTES, bytes - GUARD_BYTES, PROT_READ | PROT_WRITE) != 0) {
        self->failure = errno;
        return;
    }
    /* As if `entry` had been called from address 0, which ends a debugger's backtrace. */
    self->top = base + bytes - top_offset(colour);
    self->left = (hc_context){.pointer = self->top - sizeof(void *), .code = entry};
}

#define IN_ASSEMBLY __attribute__((unused))

__attribute__((naked, noipa)) void hc_stack_run_main(IN_ASSEMBLY char *pointer,
                                                     IN_ASSEMBLY hc_main *main_function,
                                                     IN_ASSEMBLY int argc, IN_ASSEMBLY char **argv,
                                                     IN_ASSEMBLY char **environment,
                                                     IN_ASSEMBLY void (*end)(int))
{
#ifdef __x86_64__
    __asm__(".cfi_undefined %rip\n"
            "mov %rdi, %rsp; mov %rsi, %rax; mov %r9, %rbx\n"
            "mov %edx, %edi; mov %rcx, %rsi; mov %r8, %rdx; call *%rax\n"
            "mov %eax, %edi; call *%rbx; ud2");
#else
    __asm__(".cfi_undefined %eip\n"
            "pop %eax; pop %eax; pop %ecx; pop %edx; pop %esi; pop %edi; pop %ebx; mov %eax, %esp\n"
            "mov %edx, (%esp); mov %esi, 4(%esp); mov %edi, 8(%esp); call *%ecx\n"
            "mov %eax, (%esp); call *%ebx; ud2");
#endif
}

__attribute__((naked, noipa)) uintptr_t
hc_stack_call(IN_ASSEMBLY char *pointer, IN_ASSEMBLY void (*routine)(void),
              IN_ASSEMBLY const uintptr_t arguments[HC_CALL_ARGUMENTS])
{
#ifdef __x86_64__
    __asm__("push %rbp; .cfi_def_cfa_offset 16; .cfi_offset %rbp, -16\n"
            "mov %rsp, %rbp; .cfi_def_cfa_register %rbp\n"
            "test %rdi, %rdi; cmovnz %rdi, %rsp; and $-16, %rsp; mov %rsi, %r11\n"
            "mov (%rdx), %rdi; mov 8(%rdx), %rsi; mov 24(%rdx), %rcx; mov 32(%rdx), %r8\n"
            "mov 16(%rdx), %rdx; xor %eax, %eax; call *%r11; leave; .cfi_def_cfa %rsp, 8; ret");
#else
    __asm__("push %ebp; .cfi_def_cfa_offset 8; .cfi_offset %ebp, -8\n"
            "mov %esp, %ebp; .cfi_def_cfa_register %ebp\n"
            "mov 8(%ebp), %eax; test %eax, %eax; cmovnz %eax, %esp; and $-16, %esp; sub $12, %esp\n"
            "mov 16(%ebp), %eax; push 16(%eax); push 12(%eax); push 8(%eax); push 4(%eax)\n"
            "push (%eax); call *12(%ebp); leave; .cfi_def_cfa %esp, 4; ret");
#endif
}

void hc_stack_free(hc_stack *self)
{
    if (self->base) {
        munmap(self->base, self->bytes);
    }
}

void hc_stack_trim(const hc_stack *self)
{
    size_t unused = (size_t)((char *)__builtin_frame_address(0) - self->base) - MARGIN_BYTES;
    madvise(self->base, unused - unused % PAGE_BYTES, MADV_DONTNEED);
}

bool hc_stack_allow_code(hc_stack *self)
{
    if (!self->runs_code) {
        self->runs_code = mprotect(self->base + GUARD_BYTES, self->bytes - GUARD_BYTES,
                                   PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
    }
    return self->runs_code;
}

bool hc_stack_guards(const hc_stack *self, const void *address)
{
    return (uintptr_t)address - (uintptr_t)self->base < GUARD_BYTES;
}
