C     Heat spreads over a square plate from its left edge:
C     heat relay|together
C
C     Each node has a strip of columns, and a copy of the column on
C     either side of it. The argument picks how those are renewed.
      INCLUDE 'fcube.h'
      PARAMETER (N = 128, NSTEPS = 50)
      DOUBLE PRECISION PLATES(0:N+1, 0:N+1, 0:1), HEAT, WORK
      CHARACTER*10 HOW
      DATA PLATES /33800 * 0D0/
      CALL GETARG(1, HOW)
      IF (MOD(N, NUMNODES()) .NE. 0 .OR.
     &    HOW .NE. 'relay' .AND. HOW .NE. 'together') STOP 2
      M = N / NUMNODES()
      IF (MYNODE() .EQ. 0) PLATES(1:N, 0, :) = 100
      DO K = 0, NSTEPS - 1
         NOW = MOD(K, 2)
         IF (HOW .EQ. 'relay') THEN
            CALL RELAY(PLATES(0, 0, NOW), N, M)
         ELSE
            CALL TOGETH(PLATES(0, 0, NOW), N, M)
         END IF
         CALL RELAX(PLATES(0, 0, NOW), PLATES(0, 0, 1 - NOW), N, M)
      END DO
      HEAT = SUM(PLATES(1:N, 1:M, MOD(NSTEPS, 2)))
      CALL GDSUM(HEAT, 1, WORK)
      IF (MYNODE() .EQ. 0) PRINT '(A, F8.6)', 'mean temperature ',
     &   HEAT / N ** 2
      END

      SUBROUTINE RELAY(STRIP, N, M)
      INCLUDE 'fcube.h'
      DOUBLE PRECISION STRIP(0:N+1, 0:M+1)
      ME = MYNODE()
      LAST = NUMNODES() - 1
      LEN = 8 * (N + 2)
      IF (ME .GT. 0) CALL CRECV(1, STRIP(0, 0), LEN)
      IF (ME .LT. LAST) CALL CSEND(1, STRIP(0, M), LEN, ME + 1, 0)
      IF (ME .LT. LAST) CALL CRECV(2, STRIP(0, M + 1), LEN)
      IF (ME .GT. 0) CALL CSEND(2, STRIP(0, 1), LEN, ME - 1, 0)
      END

      SUBROUTINE TOGETH(STRIP, N, M)
      INCLUDE 'fcube.h'
      DOUBLE PRECISION STRIP(0:N+1, 0:M+1)
      ME = MYNODE()
      LAST = NUMNODES() - 1
      LEN = 8 * (N + 2)
      IF (ME .GT. 0) ID1 = IRECV(1, STRIP(0, 0), LEN)
      IF (ME .LT. LAST) ID2 = IRECV(2, STRIP(0, M + 1), LEN)
      IF (ME .LT. LAST) CALL CSEND(1, STRIP(0, M), LEN, ME + 1, 0)
      IF (ME .GT. 0) CALL CSEND(2, STRIP(0, 1), LEN, ME - 1, 0)
      IF (ME .GT. 0) CALL MSGWAIT(ID1)
      IF (ME .LT. LAST) CALL MSGWAIT(ID2)
      END

      SUBROUTINE RELAX(OLD, NEXT, N, M)
      DOUBLE PRECISION OLD(0:N+1, 0:M+1), NEXT(0:N+1, 0:M+1)
      DO J = 1, M
         DO I = 1, N
            NEXT(I, J) = 0.25D0 * (OLD(I, J - 1) + OLD(I, J + 1)
     &         + OLD(I - 1, J) + OLD(I + 1, J))
         END DO
      END DO
      END
