/* No header at all, and a main that falls off its end. */
main()
{
    int me = mynode(), total = me + 1, work, got;
    double start = dclock();

    if (me == 0)
        csend(5, &total, sizeof total, -1, 0);
    else
        crecv(-1, &got, sizeof got);
    gisum(&total, 1, &work);
    if (me == 1)
        printf("got %d, total %d, clock %s\n", got, total,
               dclock() - start > 75e-6 && dclock() - start < 0.01 ? "sane" : "mad");
    strlen("a value in the result register");
}
