bin_SCRIPTS += bin/adrablate
EXTRA_DIST += %D%/adrablate.sh

bin/adrablate: %D%/adrablate.sh Makefile
	$(AM_V_GEN){ $(SCRIPT); } <'$(srcdir)/%D%/adrablate.sh'
