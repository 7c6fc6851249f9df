      PROGRAM MAIN
      REAL X(3), Y(3), Z(3), DDOT
      CALL DFILL(3, 2.0, X, 1)
      CALL DFILL(3, 3.0, Y, 1)
      CALL DSVTVP(3, 10.0, X, 1, Y, 1, Z, 1)
      CALL DNEG(3, X, 1)
      CALL DVMUL(3, X, 1, Y, 1, Y, 1)
      CALL DVADD(3, Y, 1, Z, 1, Z, 1)
C     These five leave Z as it is.
      CALL DVSUB(3, Z, 1, X, 1, Y, 1)
      CALL DVMAX(3, X, 1, Y, 1, Y, 1)
      CALL DVADD(3, Y, 1, X, 1, Z, 1)
      CALL DVMUL(3, Z, 1, X, 1, Y, 1)
      CALL DVDIV(3, Y, 1, X, 1, Z, 1)
      CALL REPORT(DDOT(3, X, 1, Z, 1), KIND(X))
      END
