C     The cases of programs/pitfalls.c.
      PROGRAM PITFAL
      INCLUDE 'fcube.h'
      CHARACTER*20 WHICH
      DOUBLE PRECISION X
      REAL LARGE(25000), HELD(:)
      ALLOCATABLE HELD
      POINTER (NOWHER, IWILD)
      CALL GETARG(1, WHICH)
      ME = MYNODE()
      IF (WHICH .EQ. 'hopeless_poll' .AND. ME .EQ. 0) THEN
   10    IF (IPROBE(1) .EQ. 0) GO TO 10
      ELSE IF (WHICH .EQ. 'long_computation') THEN
         X = 1
         DO 20 I = 1, 3000000 * (1 - MIN(ME, 1))
   20    X = 3 / (X + 2)
         CALL GSYNC
         IF (ME .EQ. 0) PRINT '(F3.1, L2)', X, DCLOCK() .GT. 3
      ELSE IF (WHICH .EQ. 'strand' .AND. ME .NE. 1) THEN
         CALL GSYNC
      ELSE IF (WHICH .EQ. 'order' .AND. ME .EQ. 1) THEN
         ID = ISEND(1, LARGE, 100000, 0, 0)
         CALL CSEND(1, LARGE, 4, 0, 0)
         CALL MSGWAIT(ID)
      ELSE IF (WHICH .EQ. 'order' .AND. ME .EQ. 0) THEN
         DO 30 I = 1, 2
            CALL CRECV(1, LARGE, 100000)
   30    PRINT '(I0)', INFOCOUNT()
      ELSE IF (WHICH .EQ. 'crash') THEN
         PRINT '(A, $)', 'begun'
         CALL GSYNC
         PRINT '(I2)', ME
         CALL GSYNC
         NOWHER = IARGC()
         IF (ME .EQ. 1) IWILD = 1
      ELSE IF (WHICH .EQ. 'overflow' .AND. ME .EQ. 1) THEN
         CALL DESCEN(0)
      ELSE IF (WHICH .EQ. 'memory') THEN
         ALLOCATE (HELD(262144 * (15 + 2 * MOD(ME, 2))))
      END IF
      END

      RECURSIVE SUBROUTINE DESCEN(N)
      INTEGER FRAME(1000)
      AUTOMATIC FRAME
      FRAME(1) = N + 1
      IF (N .GE. 0) CALL DESCEN(FRAME(1))
      END
