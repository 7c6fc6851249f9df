c     Node i gives i integers, each i, and adds up what it is told of.
      program gather
      include 'fcube.h'
      integer all(100), total, plan
      common /shared/ all, total, plan
      integer bytes(0:7), at, i
      external add
      call gossip_create(plan, 'exchange')
      if (plan .ne. 0) stop 1
      call gossip_create(plan, 'auto  ')
      do 10 i = 0, numnodes() - 1
         bytes(i) = 4 * i
   10 continue
      call gossip_set_work(plan, 1d-7)
      call gossip_set_costs(plan, 75d-6, 136d-6, 4d-7, 11d-6, 100, 0)
      call gossip_set_lengths(plan, bytes)
      call gossip_offset(plan, mynode(), at)
      do 20 i = 1, mynode()
         all(at / 4 + i) = mynode()
   20 continue
      total = 0
      call gossip_run_with(plan, all, add)
      call gossip_run(plan, all)
      call gossip_destroy(plan)
      write (*, '(i3, 1x, 10i1)') total, (all(i), i = 1, 10)
      end

      subroutine add(first, count)
      integer first, count, from, to, i
      integer all(100), total, plan
      common /shared/ all, total, plan
      call gossip_offset(plan, first, from)
      call gossip_offset(plan, first + count, to)
      do 10 i = from / 4 + 1, to / 4
         total = total + all(i)
   10 continue
      end
