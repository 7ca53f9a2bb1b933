bin_SCRIPTS += bin/adrbatch
EXTRA_DIST += %D%/adrbatch.sh

bin/adrbatch: %D%/adrbatch.sh Makefile
	$(AM_V_GEN){ $(SCRIPT); } <'$(srcdir)/%D%/adrbatch.sh'
