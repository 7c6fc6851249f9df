C     A controlling process in Fortran, with the Paragon's other calls.
      PROGRAM CONTRL
      IMPLICIT NONE
      INCLUDE 'fnx.h'
      INTEGER N, PIDS(8), SEED, SUM, WORK, ROWS, COLS, GOT, SEEN
      INTEGER A(2), B(2), C(2), Q, ECMP, CUBEINFO, LIST(*)
      POINTER (WHERE, LIST)
      CHARACTER TEXT*12, CUBE(6)*16
      COMMON /HEARD/ SEEN
      EXTERNAL NOTE
      READ *, SEED
      OPEN (9, FILE = 'log')
      WRITE (9, '(A)') 'before'
      Q = NX_INITVE_RECT(' ', -1, 2, 4, ' ', 0, 0)
      N = NX_INITVE(' ', 3, ' ', 0, 0)
      PRINT '(A, 2I2)', 'nodes', Q, N
      IF (NX_NFORK(0, -1, 0, PIDS) .EQ. 0) THEN
         SUM = SEED + MYNODE()
         CALL GISUM(SUM, 1, WORK)
         IF (MYNODE() .EQ. 1) THEN
            CALL HSENDX(5, SUM, 4, MYHOST(), 0, NOTE, 8)
            CALL SLEEP(1)
            PRINT '(I1)', SEEN
         END IF
         STOP
      END IF
      CALL HRECVX(5, GOT, 4, 1, -1, NOTE, -42)
      Q = NX_WAITALL()
      PRINT '(2I4)', GOT, SEEN
      Q = NX_APP_RECT(ROWS, COLS) + NX_APP_NODES(0, WHERE, N)
      PRINT '(5I2)', Q, ROWS, COLS, N, LIST(N)
      PRINT '(I1, 1X, A1)', CUBEINFO(CUBE, 1, 0), CUBE(5)
      CALL STOE('3000000000  ', A)
      CALL EMUL(A, 3, B)
      CALL ESUB(B, A, C)
      CALL EADD(C, C, B)
      CALL ETOS(B, TEXT)
      CALL EDIV(B, 7000, Q)
      CALL EMOD(B, 7000, N)
      PRINT '(A, 3I8)', TEXT, Q, N, ECMP(A, B)
      CALL STOE('0', A)
      CALL ESEEK(9, A, 2, B)
      CALL ESIZE(9, A, 2, C)
      PRINT '(4I2)', B, C
      PIDS(1) = 2
      Q = NX_LOAD(PIDS, 1, 4, PIDS(2), 'whoami ')
      PIDS(1) = 0
      Q = NX_LOADVE(PIDS, 1, 6, PIDS(2), 'whoami ', 0, 0)
      END

      SUBROUTINE NOTE(TYPE, COUNT, NODE, PTYPE, HPARAM)
      INTEGER TYPE, HPARAM, SEEN
      COMMON /HEARD/ SEEN
      SEEN = HPARAM
      END
