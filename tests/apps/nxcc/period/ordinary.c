/* Today's C, with GNU's extensions. It prints the same on a node as anywhere else. */
#include <complex.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile int three = 3;

static int apply(int (*f)(int), int x)
{
    return f(x);
}

static int nested(int factor)
{
    __label__ escaped;
    int calls = 0;
    int scale(int x)
    {
        if (++calls == 3)
            goto escaped;
        return factor * x;
    }
    volatile int sum = 0;
    for (;;)
        sum += apply(scale, 7);
escaped:
    return sum;
}

static jmp_buf back;
static void *own_back[5];

static __attribute__((noinline)) void fall(int depth)
{
    if (depth == 0)
        longjmp(back, 1);
    if (depth > 0)
        fall(depth - 1);
}

static __attribute__((noinline)) void fall_at_once(void)
{
    __builtin_longjmp(own_back, 1);
}

static int jumps(void)
{
    volatile int count = 0;
    for (volatile int i = 0; i < three; i++)
        if (setjmp(back) == 0)
            fall(i);
        else
            count++;
    while (setjmp(back), count < 6)
        fall(count++);
    if (__builtin_setjmp(own_back) == 0)
        fall_at_once();
    return count;
}

static int interpret(const char *code)
{
    static void *const actions[] = {&&end, &&add, &&twice};
    int value = 0;
    goto *actions[*code++ - '0'];
add:
    value++;
    goto *actions[*code++ - '0'];
twice:
    value *= 2;
    goto *actions[*code++ - '0'];
end:
    return value;
}

static int assembly(int n)
{
    int passes = 0;
again:
    passes++;
    __asm__ goto("cmpl %1, %0; jl %l2" : : "r"(passes), "r"(n) : "cc" : again);
    for (int i = 0; i < n; i++)
        __asm__("addl $2, %0" : "+r"(passes) : : "cc");
    return passes;
}

static double varying(int n)
{
    double sum = 0;
    for (int size = 1; size <= n; size++) {
        double square[size][size];
        struct {
            char bytes[size];
        } from, to;
        memset(&from, size, sizeof from);
        to = from;
        for (int i = 0; i < size * size; i++)
            square[i / size][i % size] = i;
        sum += square[size - 1][size - 1] + to.bytes[0] + *(char *)memset(__builtin_alloca(size), 1, 1);
    }
    return sum;
}

static int released;

static void release(int *amount)
{
    released += *amount;
}

static int cleanups(void)
{
    for (int i = 0; i < 9; i++) {
        __attribute__((cleanup(release))) int held = i;
        if (apply(abs, i) == three)
            break;
    }
    return released;
}

static _Atomic int shared;
#ifdef PACKED /* thread-local storage would give each node a process */
static int local = 5;
#else
static _Thread_local int local = 5;
#endif
static int constructed;

static __attribute__((constructor)) void construct(void)
{
    for (int i = 0; i < three; i++)
        constructed++;
}

static double total(int count, ...)
{
    va_list list;
    va_start(list, count);
    double sum = 0;
    while (count--)
        sum += va_arg(list, double);
    va_end(list);
    return sum;
}

static int duff(int n)
{
    int done = 0;
    switch (n % 3) {
    case 0:
        do {
            done++;
        case 2 ... 9:
            done++;
        case 1:
            done++;
        } while ((n -= 3) > 0);
    }
    return done;
}

typedef float four __attribute__((vector_size(16)));

static __attribute__((const, noinline)) int square(int x)
{
    return x * x;
}

static inline __attribute__((always_inline)) int forward(char *text, const char *format, ...)
{
    return sprintf(text, format, __builtin_va_arg_pack());
}

static __attribute__((target_clones("avx2", "default"))) int cloned(int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += i;
    return sum;
}

static __attribute__((optimize("O0"))) int slow(int n)
{
    return n < 2 ? n : slow(n - 1) + slow(n - 2);
}

#if defined __x86_64__ && !defined __ILP32__
static __attribute__((naked, noinline)) int naked(void)
{
    __asm__("mov $42, %eax; ret");
}
#else
#define naked() 42
#endif

int seven();
inline int seven()
{
    return 7;
}

int also_square(int x) __attribute__((alias("square"), const));
int absent(void) __attribute__((weak));
int labelled(int x);
int labelled(int x) __asm__("abs");

int main(void)
{
    printf("nested %d\n", nested(three));
    printf("jumps %d\n", jumps());
    printf("computed %d\n", interpret("112120"));
    printf("assembly %d %d\n", assembly(three), naked());
    printf("varying %g\n", varying(three));
    printf("cleanups %d\n", cleanups());
    for (int i = 0; i < three; i++) {
        shared += i;
        local += i;
    }
    printf("storage %d %d %d\n", atomic_load(&shared), local, constructed);
    double complex z = three + 4 * I;
    printf("complex %g %g %Lg\n", cabs(z), cimag(z * z / (1 + I)), sqrtl(three * 12.0L));
    four v = {1, 2, 3, 4};
#pragma GCC unroll 2
    for (int i = 0; i < three; i++)
        v += v * 2;
#pragma GCC ivdep
    for (int i = 0; i < 4; i++)
        v[i] += i;
    char text[16];
    forward(text, "%d-%s", three, _Generic(z, double complex: "z", default: "?"));
    int product;
    printf("others %g %d %g %s %d\n", total(2, 1.5, 2.0), duff(three + 5), v[3], text,
           __builtin_mul_overflow(three, 1 << 30, &product));
    printf("attributes %d %d %d %d %d\n", square(three) + also_square(2), cloned(three), slow(10),
           !absent, labelled(-three));
    printf("inline %d\n", seven());
    return 0;
}
