C     Prints the same whatever the sizes of REAL and INTEGER. DCLOCK, GRAY
C     and CSENDRECV are left to be implicitly REAL.
      PROGRAM KINDS
      EXTERNAL ETIME, DTIME, SECOND, RAND, MCLOCK
      REAL TIMES(2), LAPS(2), X(2), WORK(2)
      REAL, ALLOCATABLE :: Y(:)
      INTEGER ITEMS(2), IWORK(2), ALL(4), TOTAL, ROWS, COLS
      LOGICAL FLAGS(2), LWORK(2)
      ME = MYNODE()
      CALL SLEEP(2)
      T1 = ETIME(TIMES)
      T2 = DTIME(LAPS)
      T3 = SECOND()
      T4 = DCLOCK()
      CALL CPU_TIME(T5)
      MILLI = MCLOCK()
      CALL SYSTEM_CLOCK(ICOUNT, IRATE)
      X = (/ ME + 1.5, -1.0 * ME /)
      Y = X
      CALL GSSUM(X, 2, WORK)
      CALL GSHIGH(Y, 2, WORK)
      ITEMS = (/ ME + 1, -3 /)
      CALL GISUM(ITEMS, 2, IWORK)
      FLAGS = (/ .TRUE., ME .EQ. 0 /)
      CALL GLAND(FLAGS, 2, LWORK)
      LEN = STORAGE_SIZE(ME) / 8
      TOTAL = -1
      ROWS = -1
      COLS = -1
      CALL GCOL(ME, LEN, ALL, 4 * LEN, TOTAL)
      CALL MYPART(ROWS, COLS)
      GOT = CSENDRECV(1, ME, LEN, 1 - ME, 0, 1, IWORK, LEN)
      IF (ME .NE. 0) STOP
      PRINT '(A, 11F5.1)', 'clocks', T1, TIMES, T2, LAPS, T3, T4, T5,
     &    MILLI / 1000.0, REAL(ICOUNT) / IRATE
      PRINT '(A, F8.5, F4.1)', 'values', RAND(0), GRAY(3)
      PRINT '(A, 4F5.1, 2I3, 2L2)', 'global', X, Y, ITEMS, FLAGS
      PRINT '(A, 3I3)', 'counts', TOTAL / LEN, ROWS * COLS,
     &    NINT(GOT) / LEN
      END
