C     Old Fortran. The argument picks the habit.
      PROGRAM HABITS
      CHARACTER*12 WHICH
      CALL GETARG(1, WHICH)
      IF (WHICH .EQ. 'dialect') CALL DIALEC
      IF (WHICH .EQ. 'clocks') CALL CLOCKS
      IF (WHICH .EQ. 'leave') CALL LEAVE
      IF (WHICH .EQ. 'counter') CALL COUNTR
      IF (WHICH .EQ. 'serve') CALL SERVE
      IF (WHICH .EQ. 'ask') CALL ASK
      IF (WHICH .EQ. 'units') CALL UNITS
      IF (WHICH .EQ. 'swap') CALL SWAP
      IF (WHICH .EQ. 'spin') CALL SPIN
      IF (WHICH .EQ. 'oddities') CALL ODDITY
      IF (WHICH .EQ. 'chatter') CALL CHATTR
      IF (WHICH .EQ. 'random') CALL RANDOM
      IF (WHICH .EQ. 'fail') CALL FAIL
      END

      SUBROUTINE DIALEC
      DOUBLE PRECISION D, V(2, 2)
      COMMON /PACKED/ I, D, J
      INTEGER*2 H(2)
      DATA MASK /'0F'X/
      IF (MYNODE() .EQ. 0) THEN
         I = 1
         D = 2.5D0
         J = 3
         V(2, 2) = 4.5D0
         H(2) = 5
      END IF
      CALL SHARE(I, 16)
      CALL SHARE(V, 32)
      CALL SHARE(H, 4)
      CALL COUNT(N)
      CALL COUNT(N)
      CALL BUMP(41)
      IF (MYNODE() .EQ. 1) WRITE (6, 10) I, D, J, V(2, 2), H(2), N,
     &   29 .AND. MASK, 8 .OR. 1, 5 .XOR. 1
   10 FORMAT (6Hcommon, I2, F4.1, I2, ' ranks', F4.1, I2, ' kept', I2,
     &   ' bits', 3I3)
      END

      SUBROUTINE SHARE(X, NBYTES)
      REAL X(1)
      IF (MYNODE() .EQ. 0) CALL CSEND(1, X, NBYTES, -1, 0)
      IF (MYNODE() .NE. 0) CALL CRECV(1, X, NBYTES)
      END

      SUBROUTINE COUNT(N)
      KEPT = KEPT + 1
      N = KEPT
      END

      SUBROUTINE BUMP(N)
      CALL GISUM(N, 1, 0)
      END

C     Each clock is read around a sleep of 100 virtual seconds.
      SUBROUTINE CLOCKS
      REAL TIMES(2)
      INTEGER NOW(8), LATER(8)
      M = MCLOCK()
      E = ETIME(TIMES)
      S = SECOND()
      D = DTIME(TIMES)
      CALL CPU_TIME(C)
      CALL SYSTEM_CLOCK(K, KRATE)
      IT = TIME()
      X = EXTERN()
      CALL DATE_AND_TIME(VALUES=NOW)
      CALL SLEEP(100)
      CALL CPU_TIME(C2)
      CALL SYSTEM_CLOCK(K2)
      CALL DATE_AND_TIME(VALUES=LATER)
      WRITE (6, '(9I4)') NINT((MCLOCK() - M) / 1000.), NINT(C2 - C),
     &   NINT(ETIME(TIMES) - E), NINT(SECOND() - S), NINT(DTIME(TIMES)),
     &   NINT(REAL(K2 - K) / KRATE), TIME() - IT, NINT(EXTERN() - X),
     &   MOD(60 * (60 + LATER(6) - NOW(6)) + LATER(7) - NOW(7), 3600)
      END

      FUNCTION EXTERN()
      EXTERNAL ETIME, MCLOCK
      REAL TIMES(2)
      EXTERN = (ETIME(TIMES) + MCLOCK() / 1000.) / 2
      END

      SUBROUTINE LEAVE
      ME = MYNODE()
      CALL SLEEP(ME)
      WRITE (6, '(A, I2, A)') 'node', ME, ' leaves'
      IF (ME .EQ. 0) STOP
      IF (ME .EQ. 1) CALL EXIT(0)
      IF (ME .EQ. 2) STOP 'done'
      END

C     A function in an I/O list needs its own node's handler, as TCGMSG's NXTVAL does.
      SUBROUTINE COUNTR
      EXTERNAL ANSWER
      DO 10 I = 1, 4
         CALL HRECV(8, N, 4, ANSWER)
   10 WRITE (6, '(I2)') NEXT(I)
      END

      FUNCTION NEXT(MANNER)
      CALL CSEND(8, MANNER, 4, MYNODE(), 0)
      IF (MANNER .EQ. 1) CALL CPROBE(9)
   10 IF (MANNER .EQ. 2 .AND. IPROBE(9) .EQ. 0) GO TO 10
      ID = IRECV(9, NEXT, 4)
      IF (MANNER .LT. 4) THEN
         CALL MSGWAIT(ID)
      ELSE
   20    IF (MSGDONE(ID) .EQ. 0) GO TO 20
      END IF
      END

      SUBROUTINE ANSWER(ITYPE, ICOUNT, NODE, IPID)
      KEPT = KEPT + 1
      CALL CSEND(9, KEPT, 4, NODE, 0)
      END

C     Node 0 only computes while node 1 asks it a question.
      SUBROUTINE SERVE
      INCLUDE 'fcube.h'
      DOUBLE PRECISION START, TOTAL
      EXTERNAL ANSWER
      IF (MYNODE() .EQ. 0) THEN
         CALL HRECV(8, N, 4, ANSWER)
         DO 10 I = 1, 4000000
   10    TOTAL = TOTAL + I * 0.5D0
         PRINT *, TOTAL
      ELSE
         CALL SLEEP(1)
         START = DCLOCK()
         NBYTES = CSENDRECV(8, N, 4, 0, 0, 9, I, 4)
         PRINT '(F5.1)', 1D6 * (DCLOCK() - START)
      END IF
      END

      SUBROUTINE ASK
      ME = MYNODE()
      IF (ME .EQ. 0) WRITE (6, '(A, $)') 'How many? '
      CALL SLEEP(ME)
      READ (5, *, END=10) N
      WRITE (6, '(A, I2, A, I3)') 'node', ME, ' read', N
      RETURN
   10 WRITE (6, '(A, I2, A)') 'node', ME, ' is at the end'
      END

C     Units 5, 6 and 10 are each node's own, and the last file is left open.
      SUBROUTINE UNITS
      CHARACTER*8 NAME, FOUND
      ME = MYNODE()
      WRITE (NAME, '(A, I1)') 'part', ME
      OPEN (10, FILE=NAME, STATUS='UNKNOWN')
      CALL GSYNC
      WRITE (10, *) 100 + ME
      INQUIRE (10, NAME=FOUND)
      CLOSE (10)
      CALL GSYNC
      WRITE (NAME, '(A, I1)') 'part', MOD(ME + 1, NUMNODES())
      OPEN (5, FILE=NAME, STATUS='OLD')
      READ (5, *) N
      WRITE (NAME, '(A, I1)') 'log', ME
      IF (ME .NE. 0) OPEN (6, FILE=NAME, STATUS='UNKNOWN')
      CALL GSYNC
      WRITE (6, '(A, I4)') FOUND, N
      END

      SUBROUTINE SWAP
      DIMENSION OUT(50000), BACK(50000)
      OUT(50000) = MYNODE()
      CALL CSEND(1, OUT, 200000, 1 - MYNODE(), 0)
      CALL CRECV(1, BACK, 200000)
      IF (MYNODE() .EQ. 0) PRINT '(F3.1, I7)', BACK(50000), INFOCOUNT()
      END

      SUBROUTINE SPIN
      INCLUDE 'fcube.h'
      EXTERNAL RAISE
      COMMON /FLAG/ IFLAG
      IF (MYNODE() .EQ. 1) THEN
         DO 10 I = 1, 3
            CALL SLEEP(1)
   10    CALL CSEND(I, I, 4, 0, 0)
         RETURN
      END IF
   20 IF (IPROBE(1) .EQ. 0) GO TO 20
      PRINT '(A, F5.2)', 'iprobe', DCLOCK()
      ID = IRECV(2, N, 4)
   30 IF (MSGDONE(ID) .EQ. 0) GO TO 30
      PRINT '(A, F5.2)', 'msgdone', DCLOCK()
      CALL HRECV(3, N, 4, RAISE)
   40 IF (IFLAG .EQ. 0) GO TO 40
      PRINT '(A, F5.2)', 'flag', DCLOCK()
   50 IF (MCLOCK() .LT. 4000) GO TO 50
      PRINT '(A, F5.2)', 'mclock', DCLOCK()
      END

      SUBROUTINE RAISE(ITYPE, ICOUNT, NODE, IPID)
      COMMON /FLAG/ IFLAG
      IFLAG = ITYPE
      END

      SUBROUTINE ODDITY
      INCLUDE 'fcube.h'
      DIMENSION X(1250)
      DATA MASK /'80000007'X/
      IF (MYNODE() .EQ. 0) THEN
         CALL CSEND(7, 0, 0, 1, 0)
         CALL CSEND(2, X, 8, 1, 0)
         CALL GSYNC
         CALL CSEND(FORCE_TYPE + 5, X, 5000, 1, 0)
      ELSE
         ID = IRECV(FORCE_TYPE + 5, X, 5000)
         CALL GSYNC
         CALL MSGWAIT(ID)
         PRINT '(A, I5)', 'force', INFOCOUNT()
         CALL CRECV(MASK, X, 8)
         PRINT '(A, I2)', 'mask', INFOTYPE()
         CALL CRECV(-1, 0, 0)
         PRINT '(A, 2I2)', 'empty', INFOTYPE(), INFOCOUNT()
      END IF
      END

C     A message arrives in the middle of a WRITE, and its handler writes to the same unit.
      SUBROUTINE CHATTR
      EXTERNAL HEARD
      IF (MYNODE() .EQ. 1) THEN
         CALL SLEEP(1)
         CALL CSEND(4, N, 4, 0, 0)
      ELSE
         CALL HRECV(4, N, 4, HEARD)
         WRITE (6, '(3I2)') (LATE(I), I = 1, 3)
      END IF
      END

      FUNCTION LATE(I)
      CALL SLEEP(1)
      LATE = I
      END

      SUBROUTINE HEARD(ITYPE, ICOUNT, NODE, IPID)
      WRITE (6, '(A, 3I2)') 'heard', ITYPE, ICOUNT, NODE
      END

C     Every node draws the same numbers, whatever the others draw meanwhile.
      SUBROUTINE RANDOM
      DIMENSION LOW(4), X(4), Y(4), WORK(4), ISEED(64)
      DATA ISEED /64*7/
      CALL RANDOM_NUMBER(X(1))
      CALL RANDOM_SEED(PUT=ISEED)
      CALL SRAND(5)
      CALL GSYNC
      CALL RANDOM_NUMBER(X(2))
      X(3) = RAND()
      CALL GSYNC
      CALL RANDOM_NUMBER(X(4))
      Y = X
      CALL GSLOW(X, 4, WORK)
      CALL GSHIGH(Y, 4, WORK)
      IF (MYNODE() .EQ. 0) PRINT '(3L2)', (X(I) .EQ. Y(I), I = 2, 4)
      IF (MYNODE() .EQ. 0) PRINT *, X(1)
      END

      SUBROUTINE FAIL
      WRITE (6, '(A, I2)') 'before', MYNODE()
      CALL GSYNC
      IF (MYNODE() .EQ. 1) OPEN (3, FILE='absent', STATUS='OLD')
      END
