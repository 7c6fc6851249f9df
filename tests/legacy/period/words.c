total_(values)
long *values;
{
    struct { char tag; double value; } record;
    long work[2];

    gisum(values, 2L, work);
    if (mynode() == 0)
        printf("%d %d %d\n", sizeof(long), sizeof(char *), sizeof record);
    fflush(0);
}
