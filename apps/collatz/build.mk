$(eval $(call node_program,collatz,apps/collatz/main.c,adaptive program))
