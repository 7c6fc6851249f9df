c     Node n converges in its iteration 5 + n.
      program bindings
      include 'fcube.h'
      integer d, truth, tokens, k, round, bytes, room, diam
      integer total, wrong, sent, out(64), in(64), chain(0:3)
      logical quiet, done
      double precision delay, start
      data chain /0, 0, 1, 2/

      call detect_create(d, 'Practical  ', 2, -1d0)
      call detect_truth_create(truth)
      do round = 1, 3
         k = 0
         done = .false.
         do while (.not. done)
            k = k + 1
            quiet = k .ge. 5 + mynode()
            call detect_truth_note(truth, quiet)
            call detect_step(d, quiet, done)
         end do
         call detect_truth_stop(truth)
      end do
      call detect_messages(d, sent)
      call detect_truth_judge(truth, total, wrong, delay)
      call detect_truth_destroy(truth)
      call detect_destroy(d)
      if (mynode() .eq. 0) print '(2i2,2l2)', total, wrong,
     &   delay .gt. 0, sent .ge. 3

c     Node 3's claim takes three hops, and each adds 10 ms to the wait.
      call detect_create_tree(d, 'forwarded', 1, -1d0, 1d-2, chain)
      start = dclock()
      done = .false.
      do while (.not. done)
         call detect_step(d, .true., done)
      end do
      if (mynode() .eq. 0) print '(i3)', int(100 * (dclock() - start))
      call detect_destroy(d)

      call detect_tokens_create(tokens, 'window', -1, room)
      if (room .gt. 256) stop 1
      k = 0
      done = .false.
      do while (.not. done)
         k = k + 1
         call detect_tokens_write(tokens, out, bytes)
         call csend(k, out, bytes, mod(mynode() + 1, numnodes()), 0)
         call crecv(k, in, 256)
         call detect_tokens_read(tokens, in)
         call detect_tokens_step(tokens, k .ge. 5 + mynode(), done)
      end do
      call detect_tokens_diameter(tokens, diam)
      call detect_tokens_destroy(tokens)
      if (mynode() .eq. 0) print '(2i3)', diam, k
      end
