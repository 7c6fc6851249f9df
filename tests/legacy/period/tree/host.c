main()
{
    double reply[2];

    setpid(0);
    load("node", -1, 0);
    crecv(1, reply, sizeof reply);
    waitall(-1, -1);
    printf("%g from %d nodes, in %g bytes\n", reply[0], numnodes(), reply[1]);
}
