/* Linked only into programs that ask. Each name is weak, so that a program's own wins. */
#include <ieeefp.h>

__attribute__((weak)) fp_except fpgetmask(void)
{
    return fegetexcept();
}

__attribute__((weak)) fp_except fpsetmask(fp_except mask)
{
    fp_except earlier = fedisableexcept(FE_ALL_EXCEPT);
    feenableexcept(mask);
    return earlier;
}

__attribute__((weak)) fp_except fpgetsticky(void)
{
    return fetestexcept(FE_ALL_EXCEPT);
}

__attribute__((weak)) fp_except fpsetsticky(fp_except flags)
{
    fp_except earlier = fetestexcept(FE_ALL_EXCEPT);
    fesetexceptflag(&(fexcept_t){(fexcept_t)flags}, FE_ALL_EXCEPT);
    return earlier;
}

__attribute__((weak)) fp_rnd fpgetround(void)
{
    return fegetround();
}

__attribute__((weak)) fp_rnd fpsetround(fp_rnd mode)
{
    fp_rnd earlier = fegetround();
    fesetround(mode);
    return earlier;
}
