C     mistakes SCENE wrong|right: the classic mistakes in Fortran. A
C     comment marks each line that a report should name.
      PROGRAM MISTAK
      INCLUDE 'fcube.h'
      CHARACTER*20 SCENE, HOW
      LOGICAL WRONG
      DOUBLE PRECISION A(200), B(200), WORK(200), X
      COMMON /NOTE/ ITAG, IDATA(9)
      CALL GETARG(1, SCENE)
      CALL GETARG(2, HOW)
      WRONG = HOW .EQ. 'wrong'
      ME = MYNODE()
      MATE = IEOR(ME, 1)
      MORE = 0
      IF (WRONG) MORE = 1
      DO 10 I = 1, 200
   10 B(I) = I

      IF (SCENE .EQ. 'read_in_loop' .OR. SCENE .EQ. 'write_element'
     &    .OR. SCENE .EQ. 'read_by_print') THEN
         ID = IRECV(1, A, 1600) ! irecv
         CALL CSEND(1, B, 1600, MATE, 0)
         IF (.NOT. WRONG) CALL MSGWAIT(ID)
         CALL USE(SCENE, A, WORK, 200)
         IF (WRONG) CALL MSGWAIT(ID)
      ELSE IF (SCENE .EQ. 'read_scalar') THEN
         CALL FETCH(X, MATE, WRONG)
      ELSE IF (SCENE .EQ. 'change_in_loop') THEN
         IDR = IRECV(1, A, 1600)
         ID = ISEND(1, B, 1600, MATE, 0) ! isend
         IF (.NOT. WRONG) CALL MSGWAIT(ID)
         DO 20 I = 1, 200
            B(I) = 0 ! change_in_loop
   20    CONTINUE
         IF (WRONG) CALL MSGWAIT(ID)
         CALL MSGWAIT(IDR)
      ELSE IF (SCENE .EQ. 'change_member') THEN
         ID = ISEND(1, ITAG, 40, MATE, 0) ! isend of structure
         IF (.NOT. WRONG) CALL MSGWAIT(ID)
         ITAG = 7 ! change_member
         IF (WRONG) CALL MSGWAIT(ID)
         CALL CRECV(1, A, 40)
      ELSE IF (SCENE .EQ. 'forget_send') THEN
         ID = ISEND(1, B, 8, MATE, 0) ! forget_send
         CALL CRECV(1, A, 8)
         IF (.NOT. WRONG) CALL MSGWAIT(ID)
      ELSE IF (SCENE .EQ. 'wait_twice') THEN
         ID = ISEND(1, B, 8, MATE, 0)
         CALL MSGWAIT(ID) ! first wait
         IDR = IRECV(1, A, 8)
         IF (WRONG) IDR = ID
         CALL MSGWAIT(IDR) ! wait_twice
      ELSE IF (SCENE .EQ. 'unreceived') THEN
         CALL CSEND(5, B, 8, MATE, 0) ! unreceived
         IF (.NOT. WRONG .OR. ME .NE. 1) CALL CRECV(5, A, 8)
      ELSE IF (SCENE .EQ. 'cut_short') THEN
         CALL CSEND(1, B, MAX(8, 80 - 80*ME), MATE, 0)
         CALL CRECV(1, A, 80 - 40*MORE) ! cut_short
      ELSE IF (SCENE .EQ. 'lose_forced') THEN
         IF (ME .EQ. 1 .AND. .NOT. WRONG) ID = IRECV(2**30, A, 8)
         CALL GSYNC
         IF (ME .EQ. 0) CALL CSEND(2**30, B, 8, 1, 0) ! lose_forced
         CALL GSYNC
         IF (ME .EQ. 1 .AND. .NOT. WRONG) CALL MSGWAIT(ID)
      ELSE IF (SCENE .EQ. 'beyond_static') THEN
         CALL CSEND(1, ITAG, 40 + MORE, MATE, 0) ! pass_on
         CALL CRECV(1, A, 1600)
      ELSE IF (SCENE .EQ. 'beyond_local') THEN
         CALL CSEND(1, B, 8, MATE, 0)
         CALL TAKE(40 + MORE)
      ELSE IF (SCENE .EQ. 'other_operation') THEN
         IF (ME .EQ. 3) CALL SLEEP(1)
         IF (ME .EQ. 3 .AND. WRONG) THEN
            CALL GDHIGH(B, 2, WORK) ! other_operation
         ELSE
            CALL GDSUM(B, 2, WORK) ! usual operation
         END IF
      ELSE IF (SCENE .EQ. 'head_to_head') THEN
         IF (.NOT. WRONG) ID = IRECV(1, A, 1600)
         CALL CSEND(1, B, 1600, MATE, 0) ! head_to_head
         IF (WRONG) CALL CRECV(1, A, 1600)
         IF (.NOT. WRONG) CALL MSGWAIT(ID)
      ELSE
         STOP 2
      END IF
      PRINT '(F15.12)', DCLOCK()
      END

      SUBROUTINE USE(SCENE, A, WORK, N)
      CHARACTER*(*) SCENE
      DOUBLE PRECISION A(N), WORK(N)
      IF (SCENE .EQ. 'write_element') A(N) = 0 ! write_element
      IF (SCENE .EQ. 'read_by_print') PRINT *, A(2) ! read_by_print
      IF (SCENE .NE. 'read_in_loop') RETURN
      DO 10 I = 2, N
         WORK(I) = WORK(I) + 1
         WORK(I) = WORK(I) * A(I) ! read_in_loop
   10 CONTINUE
      END

      SUBROUTINE FETCH(X, MATE, WRONG)
      DOUBLE PRECISION X, Y
      LOGICAL WRONG
      ID = IRECV(1, X, 8) ! irecv of scalar
      CALL CSEND(1, 2D0, 8, MATE, 0)
      IF (.NOT. WRONG) CALL MSGWAIT(ID)
      Y = 2 * X ! read_scalar
      IF (WRONG) CALL MSGWAIT(ID)
      PRINT *, Y
      END

      RECURSIVE SUBROUTINE TAKE(LENGTH)
      INTEGER LOCAL(12)
      CALL CRECV(1, LOCAL(3), LENGTH) ! beyond_local
      END
