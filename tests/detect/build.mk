$(eval $(call unit_test,tests/detect/test_tokens.c,detect/tokens.c))
