int main(void)
{
    for (volatile int spin = 1; spin;) {
    }
    return 0;
}
